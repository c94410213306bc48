#pragma once

#include "osier/draw/water.hpp"

namespace osier::render {

/// Matches water.wgsl.
struct WaterUniforms {
    explicit WaterUniforms(const draw::Water& water)
        : look(water.look),
          color(water.color),
          drift(water.drift),
          seconds(water.seconds),
          units_per_metre(water.units_per_metre),
          sheet_count(static_cast<std::uint32_t>(std::min(water.sheets.size(), sheets.size()))),
          rank(water.rank),
          debug(water.debug) {
        std::copy_n(water.sheets.begin(), sheet_count, sheets.begin());
    }

    draw::WaterLook look;
    alignas(16) std::array<draw::WaterSheet, draw::Water::most_sheets> sheets;
    Color color;
    Vec2 drift;
    float seconds, units_per_metre;
    std::uint32_t sheet_count, rank, debug;
};

}  // namespace osier::render
