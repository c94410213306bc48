#pragma once

#include <vector>

#include "osier/core/math.hpp"

namespace osier::bench {

inline constexpr int pile_ticks = 240;

/// Unit cubes of 1 kg, over a floor of 200 by 200 whose top is at 0.
[[nodiscard]] std::vector<Transform3D> pile_of_boxes();

struct PileRun {
    double seconds = 0;
    double mean_height = 0;  ///< At the end.
};
[[nodiscard]] PileRun bare_jolt_pile();

}  // namespace osier::bench
