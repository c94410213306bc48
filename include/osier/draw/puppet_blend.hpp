#pragma once

#include <cstdint>

namespace osier::draw {

/// Inochi2D's blend modes.
enum class PuppetBlend : std::uint8_t {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    color_dodge,
    linear_dodge,
    add_glow,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    subtract,
    inverse,
    destination_in,
    clip_to_lower,
    slice_from_lower,
};

}  // namespace osier::draw
