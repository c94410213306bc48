#pragma once

#include <cstdint>

namespace osier {

/// Repeatable random numbers (SplitMix64), the same on every system. Its whole state is one word.
struct Random {
    std::uint64_t state = 0;  ///< Any seed will do.

    std::uint64_t next() {
        std::uint64_t mixed = state += 0x9E3779B97F4A7C15;
        mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
        mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
        return mixed ^ (mixed >> 31);
    }

    /// From 0 up to, but never reaching, 1.
    double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }

    /// From `low` to `high`, both included and all equally likely.
    std::int64_t between(std::int64_t low, std::int64_t high) {
        const std::uint64_t count = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
        std::uint64_t drawn = next();
        while (count != 0 && drawn < -count % count) drawn = next();
        return static_cast<std::int64_t>(static_cast<std::uint64_t>(low) + (count != 0 ? drawn % count : drawn));
    }
};

}  // namespace osier
