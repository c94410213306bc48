#pragma once

#include <sndfile.h>

#include "assets/project.hpp"
#include "osier/assets/sound.hpp"
#include "support/ffmpeg.hpp"
#include "support/scratch_folder.hpp"
#include "support/sound.hpp"

namespace osier::testing {

/// A 16-bit or compressed file, in the format that goes with an extension. `map` places a WAV file's channels.
inline std::string sound_file(const std::string& extension, std::span<const float> samples, std::uint32_t rate = 48'000,
                              std::uint16_t channels = 1, std::vector<int> map = {}) {
#ifdef OSIER_HAS_FFMPEG
    // Noise that stands in for a band would differ after each seek.
    if (extension == "m4a" || extension == "aac")
        return converted_by_ffmpeg(wav_file(samples, rate, channels), "-aac_pns 0 -aac_coder fast", extension);
#endif
    const std::map<std::string, int> formats{
        {"wav", (map.empty() ? +SF_FORMAT_WAV : +SF_FORMAT_WAVEX) | SF_FORMAT_PCM_16},
        {"flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16},
        {"ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS},
        {"opus", SF_FORMAT_OGG | SF_FORMAT_OPUS},
        {"mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III}};
    const ScratchFolder folder;
    SF_INFO info{.samplerate = static_cast<int>(rate), .channels = channels, .format = formats.at(extension)};
    SNDFILE* file = sf_open((folder / "sound").c_str(), SFM_WRITE, &info);
    EXPECT_NE(file, nullptr) << sf_strerror(nullptr);
    if (!map.empty())
        sf_command(file, SFC_SET_CHANNEL_MAP_INFO, map.data(), static_cast<int>(map.size() * sizeof(int)));
    // In parts, since the Vorbis encoder puts what it is given on the stack.
    for (const auto part : std::views::chunk(samples, 4096z * channels))
        sf_write_float(file, part.data(), std::ssize(part));
    sf_close(file);
    return os::read_file(folder / "sound").value();
}

inline Result<Handle<Sound>> sound_in(const std::string& name, std::string bytes) {
    return Project({{name, std::move(bytes)}}).assets.load<Sound>(name);
}

/// Up to `frames` of them, from where the reader is.
inline std::vector<float> next_samples(SoundReader& reader, std::size_t frames, std::size_t channels) {
    std::vector<float> samples(frames * channels);
    samples.resize(reader.read(samples) * channels);
    return samples;
}

/// Asks for more than the sound says it has.
inline std::vector<float> all_samples(const Sound& sound) {
    return next_samples(*sound.open().value(), sound.frames + 100, sound.channels);
}

/// Over the length of the shorter.
inline float largest_difference(std::span<const float> a, std::span<const float> b) {
    float largest = 0;
    for (std::size_t index = 0; index < a.size() && index < b.size(); ++index)
        largest = std::max(largest, std::abs(a[index] - b[index]));
    return largest;
}

/// A rising tone, in which no two places are alike, and a shift by one frame shows. Odd channels are upside down.
inline std::vector<float> sweep(std::size_t frames, std::size_t channels = 1) {
    std::vector<float> samples(frames * channels);
    for (std::size_t index = 0; index < samples.size(); ++index) {
        const std::size_t frame = index / channels;
        const auto at = static_cast<double>(frame);
        samples[index] = static_cast<float>(std::sin(at * (0.2 + 0.1 * at / static_cast<double>(frames)))) *
                         (index % channels % 2 == 0 ? 0.5f : -0.5f);
    }
    return samples;
}

}  // namespace osier::testing
