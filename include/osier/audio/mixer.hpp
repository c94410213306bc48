#pragma once

#include "osier/scene/world.hpp"

namespace osier::audio {

inline constexpr std::uint32_t mix_rate = 48'000;  ///< Frames a second, each a left and a right sample.

/// Turns a world's voices into samples. One thread at a time may call it, and that need not be the world's.
class Mixer {
public:
    virtual ~Mixer() = default;

    /// Writes the next frames, from -1 to 1. Voices play on as they were last told, however late the world's frame is.
    virtual void render(std::span<float> samples) = 0;
    /// How many frames bring it level with the world, for a host that mixes after each step.
    [[nodiscard]] virtual std::size_t frames_due() const = 0;
};

/// The world feeds it from its next frame on, in place of any other, for as long as both last.
[[nodiscard]] Result<std::shared_ptr<Mixer>> open_mixer(World& world);

/// What starts a 16-bit WAV file of so many of a mixer's frames.
[[nodiscard]] std::string wav_header(std::uint32_t frames);
/// Adds samples to such a file.
void append_pcm(std::string& bytes, std::span<const float> samples);

}  // namespace osier::audio
