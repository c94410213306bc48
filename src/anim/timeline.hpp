#pragma once

#include "osier/anim/nodes.hpp"

namespace osier {

/// How a cursor runs over a clip. A boomerang's cursor covers the way out and the way back.
class Timeline {
public:
    Timeline(const Clip& clip, Playback playback) : clip_(clip), playback_(playback) {}

    /// Any cursor, brought into the first cycle.
    [[nodiscard]] double wrapped(double cursor) const {
        return is_inside(cursor) ? cursor : wrapped_from_outside(cursor);
    }
    /// The time in the clip that a wrapped cursor shows.
    [[nodiscard]] double clip_time(double cursor) const {
        return playback_ == Playback::boomerang && cursor > clip_.end ? period() - cursor : cursor;
    }
    /// Whether going on at this speed would change nothing.
    [[nodiscard]] bool is_stopped(double cursor, double speed) const {
        return speed == 0 || period() <= 0 ||
               (playback_ == Playback::once && (speed > 0 ? cursor >= clip_.end : cursor <= 0));
    }
    [[nodiscard]] bool loops() const { return playback_ != Playback::once; }
    [[nodiscard]] Playback playback() const { return playback_; }
    /// How far the cursor goes before it stops or starts again.
    [[nodiscard]] double period() const {
        return playback_ == Playback::boomerang ? 2 * clip_.end : loops() ? clip_.cycle : clip_.end;
    }
    /// How often, up to `most`, a cursor comes to its end in going from `from` (wrapped) to `to` (not wrapped).
    [[nodiscard]] std::size_t ends_passed(double from, double to, std::size_t most) const {
        return is_inside(to) ? 0 : count_ends(from, to, most);
    }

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
    /// Clear of both ends, as a cursor is in most frames.
    [[nodiscard]] bool is_inside(double cursor) const { return cursor > time_slack && cursor < period() - time_slack; }
    [[nodiscard]] double wrapped_from_outside(double cursor) const;
    [[nodiscard]] std::size_t count_ends(double from, double to, std::size_t most) const;

    const Clip& clip_;
    Playback playback_;
};

}  // namespace osier
