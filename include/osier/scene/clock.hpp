#pragma once

#include <cstddef>

namespace osier {

/// A deadline this near, in seconds, counts as reached, so that the way time is cut into frames doesn't matter.
inline constexpr double time_slack = 1e-9;

/// How time passes for a node and all under it.
struct Pace {
    double time_scale = 1;  ///< Multiplies down the tree.
    bool ignore_pause = false;
    bool suspended = false;  ///< Stops it altogether, scripts included.
    bool held = false;       ///< The same, but by its parent, such as a hidden sub-view. It ends when it leaves that.

    [[nodiscard]] bool is_stopped() const { return suspended || held; }
    [[nodiscard]] Pace let_go() const { return {time_scale, ignore_pause, suspended}; }
    bool operator==(const Pace&) const = default;
};

/// The scene's clock, which every node's own is relative to.
struct SceneClock {
    static constexpr std::size_t most_ticks = 8;  ///< In a frame. Time for more than these is dropped.

    double scale = 1;
    bool paused = false;
    double tick = 1.0 / 60;  ///< The length of a fixed tick, in seconds.
    double unticked = 0;     ///< Time that no tick has covered yet.

    [[nodiscard]] double rate() const { return paused ? 0 : scale; }
    /// How many fixed ticks a frame of `dt` real seconds brings.
    std::size_t take_ticks(double dt);
};

}  // namespace osier
