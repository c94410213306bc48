#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>
#include <string>
#include <vector>

/// Makes and measures sounds. Samples are interleaved.
namespace osier::testing {

/// A sine wave, the same in every channel.
inline std::vector<float> tone(double hertz, std::size_t frames, std::uint32_t rate = 48'000, float amplitude = 0.5f,
                               std::size_t channels = 1) {
    std::vector<float> samples(frames * channels);
    for (std::size_t frame = 0; frame < frames; ++frame) {
        const double angle = 2 * std::numbers::pi * hertz * static_cast<double>(frame) / rate;
        std::fill_n(&samples[frame * channels], channels, amplitude * static_cast<float>(std::sin(angle)));
    }
    return samples;
}

/// The amplitude of one frequency in one channel.
inline double amplitude_at(double hertz, std::span<const float> samples, std::uint32_t rate = 48'000,
                           std::size_t channels = 1, std::size_t channel = 0) {
    const std::size_t frames = samples.size() / channels;
    double along = 0, across = 0;
    for (std::size_t frame = 0; frame < frames; ++frame) {
        const double angle = 2 * std::numbers::pi * hertz * static_cast<double>(frame) / rate;
        along += samples[frame * channels + channel] * std::sin(angle);
        across += samples[frame * channels + channel] * std::cos(angle);
    }
    return 2 * std::hypot(along, across) / static_cast<double>(frames);
}

/// A WAV file of 32-bit floats, which read back exactly.
inline std::string wav_file(std::span<const float> samples, std::uint32_t rate = 48'000, std::uint16_t channels = 1) {
    const auto bytes_of = [](auto value) { return std::string(reinterpret_cast<const char*>(&value), sizeof value); };
    const auto size = static_cast<std::uint32_t>(samples.size_bytes());
    const auto frame_bytes = static_cast<std::uint16_t>(channels * sizeof(float));
    constexpr std::uint16_t float_format = 3, bits = 32;
    return "RIFF" + bytes_of(size + 36) + "WAVEfmt " + bytes_of(std::uint32_t{16}) + bytes_of(float_format) +
           bytes_of(channels) + bytes_of(rate) + bytes_of(rate * frame_bytes) + bytes_of(frame_bytes) + bytes_of(bits) +
           "data" + bytes_of(size) + std::string(reinterpret_cast<const char*>(samples.data()), size);
}

}  // namespace osier::testing
