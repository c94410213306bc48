#pragma once

#include "osier/draw/draw_list.hpp"

namespace osier::render {

/// Matches clock.wgsl.
struct Clockwork {
    Clockwork() = default;
    /// The time starts again each hour, so that a float keeps it to a millisecond.
    explicit Clockwork(const draw::Moment& now)
        : seconds(static_cast<float>(std::fmod(now.seconds, 3600))),
          frame_length(now.frame_length),
          frame(static_cast<float>(now.frame)) {}

    float seconds = 0, frame_length = 0, frame = 0, unused = 0;
};

}  // namespace osier::render
