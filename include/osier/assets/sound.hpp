#pragma once

#include <memory>
#include <span>

#include "osier/core/result.hpp"

namespace osier {

class Assets;

/// One place in a sound. It keeps what it reads alive, and may move to another thread.
class SoundReader {
public:
    virtual ~SoundReader() = default;
    /// Writes whole frames of interleaved, finite samples, and returns how many. Fewer than fit means the end, or
    /// damage.
    virtual std::size_t read(std::span<float> samples) = 0;
    /// Exact to the frame.
    virtual void seek(std::uint64_t frame) = 0;
};

/// A short sound is decoded once, and a long one is read from its file as it plays.
class Sound {
public:
    virtual ~Sound() = default;
    [[nodiscard]] virtual Result<std::unique_ptr<SoundReader>> open() const = 0;
    [[nodiscard]] double duration() const { return static_cast<double>(frames) / rate; }

    std::uint32_t rate = 48'000;  ///< Frames a second.
    std::uint32_t channels = 1;   ///< 1 or 2: more are mixed down to stereo.
    std::uint64_t frames = 0;     ///< At least 1.
};

/// From interleaved samples, for a sound made in code.
[[nodiscard]] Result<std::shared_ptr<const Sound>> make_sound(std::span<const float> samples, std::uint32_t rate,
                                                              std::uint32_t channels = 1);

[[nodiscard]] Result<std::shared_ptr<const Sound>> load_sound(Assets& assets, const std::string& path);

}  // namespace osier
