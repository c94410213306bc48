#pragma once

#include "osier/anim/nodes.hpp"

namespace osier {

/// How a cursor runs over a clip. A boomerang's cursor covers the way out and the way back.
class Timeline {
public:
    Timeline(const Clip& clip, Playback playback) : clip_(clip), playback_(playback) {}

    /// Any cursor, brought into the first cycle.
    [[nodiscard]] double wrapped(double cursor) const;
    /// The time in the clip that a wrapped cursor shows.
    [[nodiscard]] double clip_time(double cursor) const;
    /// Whether going on at this speed would change nothing.
    [[nodiscard]] bool is_stopped(double cursor, double speed) const;

    struct Hit {
        double distance;  ///< From the start of the move.
        std::size_t event;
    };
    /// Appends, in the order met, the events reached in going from `from` (wrapped, and excluded) to `to` (not
    /// wrapped, and included). It stops soon after `most`.
    void find_events(double from, double to, std::size_t most, std::vector<Hit>& hits) const;
    /// Appends the events of the frame that a wrapped cursor shows.
    void find_events_at(double cursor, std::vector<Hit>& hits) const;

private:
    [[nodiscard]] double period() const { return playback_ == Playback::boomerang ? 2 * clip_.end : clip_.cycle; }

    const Clip& clip_;
    Playback playback_;
};

}  // namespace osier
