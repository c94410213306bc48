#pragma once

#include "osier/puppet/motion.hpp"

namespace osier::puppet {

/// The cells of a parameter's grid that count at one value, and how much.
struct Stencil {
    struct Tap {
        std::uint32_t cell = 0;
        float weight = 0;
    };

    void place(const Parameter& parameter, Vec2 value, Interpolation interpolation);
    [[nodiscard]] std::span<const Tap> taps() const { return std::span(all).first(count); }

    std::size_t count = 0;
    std::array<Tap, 16> all;
};

[[nodiscard]] float sample(const Lane& lane, float frame);
[[nodiscard]] float sample(const Automation& sine, Vec2 range, double time);

}  // namespace osier::puppet
