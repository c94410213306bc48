#pragma once

#include "osier/assets/handle.hpp"
#include "osier/assets/sound.hpp"

namespace osier::audio {

/// A sound, how it is played, and how far it has got. Times are in seconds.
struct Playback {
    /// In the sound's frames. `end` is the first that is left out.
    struct Loop {
        std::uint64_t start = 0, end = 0;
    };

    Handle<Sound> source;
    float volume = 1;  ///< Multiplies the samples.
    float pitch = 1;   ///< Multiplies the speed too.
    bool playing = true, loop = false;
    double loop_start = 0, loop_end = 0;  ///< An end that is not after the start is the sound's own.
    double time = 0;                      ///< Into the sound.
    double delay = 0;                     ///< Still to wait, on its clock.
    std::string bus = "master";
    BitMask audio_layer = BitMask::all();
    /// Where a sound with a place has half its level, in the units of its position; 0 for a metre.
    float half_distance = 0;

    /// Nothing unless it loops. It needs a source.
    [[nodiscard]] std::optional<Loop> loop_frames() const;
    /// Returns whether that brought it to its end, where it is no longer playing.
    bool advance(double dt);
    /// The first thing that is out of range.
    [[nodiscard]] Result<void> check() const;
};

/// A pitch is above 0: lower ones count as this.
inline constexpr float least_pitch = 1e-4f;

}  // namespace osier::audio
