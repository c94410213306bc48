#pragma once

#include "osier/audio/audio.hpp"
#include "osier/audio/mixer.hpp"
#include "physics/bodies.hpp"
#include "support/scripted.hpp"
#include "support/sound.hpp"

namespace osier::testing {

inline std::vector<float> samples_of(double seconds, const std::function<double(double)>& wave, int rate = 48'000) {
    std::vector<float> samples(static_cast<std::size_t>(std::lround(seconds * rate)));
    for (std::size_t i = 0; i < samples.size(); ++i)
        samples[i] = static_cast<float>(wave(static_cast<double>(i) / rate));
    return samples;
}

/// Of level 0.4 / √2.
inline std::function<double(double)> sine(double hertz) {
    return [=](double t) { return 0.4 * std::sin(2 * std::numbers::pi * hertz * t); };
}
constexpr double sine_level = 0.2828;

inline Handle<Sound> sound_of(const std::vector<float>& samples, std::uint32_t rate = 48'000,
                              std::uint32_t channels = 1) {
    return {make_sound(samples, rate, channels).value(), Value{}};
}

/// What a mixer has made.
struct Heard {
    /// The limiter looks this many frames ahead.
    static constexpr std::size_t latency = 48;

    std::vector<float> left, right;

    [[nodiscard]] Heard between(double from, double to) const {
        const auto at = [](double seconds) { return std::lround(seconds * audio::mix_rate); };
        EXPECT_LE(at(to), std::ssize(left));
        return {{left.begin() + at(from), left.begin() + at(to)}, {right.begin() + at(from), right.begin() + at(to)}};
    }
    static double level_of(const std::vector<float>& samples) {
        return std::sqrt(std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0) /
                         static_cast<double>(samples.size()));
    }
    [[nodiscard]] double level() const { return std::hypot(level_of(left), level_of(right)) / std::numbers::sqrt2; }
    [[nodiscard]] double balance() const { return level_of(left) / level_of(right); }
    /// The level of one frequency on the left.
    [[nodiscard]] double level_at(double hertz) const { return amplitude_at(hertz, left) / std::numbers::sqrt2; }
    [[nodiscard]] double hertz() const {
        std::vector<double> rises;
        for (std::size_t i = 1; i < left.size(); ++i)
            if (left[i - 1] < 0 && left[i] >= 0)
                rises.push_back(static_cast<double>(i) - left[i] / (left[i] - left[i - 1]));
        return rises.size() < 2 ? 0
                                : static_cast<double>(rises.size() - 1) * audio::mix_rate / (rises.back() - rises[0]);
    }
    [[nodiscard]] double largest_step() const {
        float largest = 0;
        for (std::size_t i = 1; i < left.size(); ++i) largest = std::max(largest, std::abs(left[i] - left[i - 1]));
        return largest;
    }
    /// The frames at which single samples stand out, less the latency.
    [[nodiscard]] std::vector<std::size_t> clicks() const {
        std::vector<std::size_t> frames;
        for (std::size_t i = 0; i < left.size(); ++i)
            if (left[i] > 0.1f) frames.push_back(i - latency);
        return frames;
    }
};

/// A scripted game with a mixer, a camera at the origin, and the three-second tones `a.wav` (440 Hz) and `b.wav` (1
/// kHz).
struct Sounding : Scripted {
    explicit Sounding(std::string_view body = "", std::string_view nodes = "", FileMap files = {},
                      ProjectSettings settings = {})
        : Scripted(body, nodes.contains("Camera") ? std::string(nodes) : with_camera(nodes),
                   with_tones(std::move(files)), std::move(settings)) {}

    /// Only mixes, as a device does during a slow frame.
    void mix(std::size_t frames) {
        std::vector<float> samples(2 * frames);
        mixer->render(samples);
        for (std::size_t frame = 0; frame < frames; ++frame) {
            heard.left.push_back(samples[2 * frame]);
            heard.right.push_back(samples[2 * frame + 1]);
        }
    }
    /// Returns all that has been heard.
    const Heard& run(double seconds, double dt = tick) {
        for (long frame = 0; frame < std::lround(seconds / dt); ++frame) {
            step(dt);
            mix(mixer->frames_due());
        }
        return heard;
    }

    std::shared_ptr<audio::Mixer> mixer = audio::open_mixer(world).value();
    Heard heard;

private:
    static std::string with_camera(std::string_view nodes) {
        return formatted("{}\n[Eye] [Camera3D] active = true [/Camera3D] [/Eye]", nodes);
    }
    static FileMap with_tones(FileMap files) {
        static const FileMap tones{{"a.wav", wav_file(samples_of(3, sine(440)))},
                                   {"b.wav", wav_file(samples_of(3, sine(1000)))},
                                   {"click.wav", wav_file(samples_of(0.1, [](double t) { return t == 0 ? 0.5 : 0; }))}};
        files.insert(tones.begin(), tones.end());
        return files;
    }
};

}  // namespace osier::testing
