#pragma once

#include "osier/actions/ease.hpp"

namespace osier {

/// Sixteen tweens of a vector, component by component, as vector instructions want them.
struct alignas(64) TweenBlock {
    static constexpr std::size_t tweens = 16;
    using Floats = std::array<float, tweens>;

    std::array<double, tweens> remaining;  ///< Seconds; infinite in a place that is not used.
    Floats rates{};                        ///< Progress a second.
    std::array<Floats, 3> start{}, change{};

    TweenBlock() { remaining.fill(std::numeric_limits<double>::infinity()); }
};

/// Lets time pass for tweens that share a curve, and computes their values. Each returns whether the time of any is up.
/// `run` uses the best instruction set; `run_scalar` is its plain twin.
struct TweenJob {
    Ease curve = Ease::linear;
    double dt = 0;
    std::span<TweenBlock> blocks;
    std::span<Vec3> values;  ///< Sixteen for each block.

    bool run() const;
    bool run_scalar() const;
};

}  // namespace osier
