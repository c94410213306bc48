#pragma once

#include "osier/effects/water.hpp"

// The shape of water, as water.wgsl also works it out. Lengths are in metres, and places are as in draw/water.hpp.
namespace osier::water {

using draw::WaterSheet;

/// How far one body's waves have got.
struct Tide {
    std::array<double, WaterSheet::wave_count> phases{};
    std::array<double, 2> drift{};
    double seconds = 0;
};

/// One body as it is now.
struct Basin {
    /// It takes a WaterBody2D or a WaterBody3D.
    Basin(const World& world, NodeId node_id, const Tide& tide);

    /// Where the tide will be after `dt` seconds.
    [[nodiscard]] Tide later(Tide tide, double dt) const;
    [[nodiscard]] bool links_with(const Basin& other) const;
    /// Whether their surfaces are near enough to be one. Else one is a current or a cave in the other.
    [[nodiscard]] bool is_level_with(const Basin& other) const {
        return std::abs(sheet.level - other.sheet.level) <= std::min(sheet.blend_width, other.sheet.blend_width) / 2;
    }
    [[nodiscard]] Collider collider() const { return {true, node->collision_layers, node->collision_mask}; }
    /// In its node's units, and with room for its waves.
    [[nodiscard]] Bounds bounds() const;
    [[nodiscard]] Vec2 place_of(Vec3 point) const { return Vec2{point.x, is_flat ? 0 : point.z} * (1 / per_metre); }

    NodeId id, scope;
    const WaterBody* node;
    bool is_flat, is_suspended;
    float per_metre = 1;
    WaterSheet sheet;
    Vec2 flow;       ///< Along the surface.
    float rise = 0;  ///< In 2D, the flow along y.
};

/// How far a place is inside its edge; below 0 outside.
[[nodiscard]] float inside(const WaterSheet& sheet, Vec2 place);
/// From 0 at its edge to 1 well within.
[[nodiscard]] float presence(const WaterSheet& sheet, Vec2 place);
/// Of one surface alone.
[[nodiscard]] float height_of(const WaterSheet& sheet, Vec2 place);
/// Of the first, and of those linked to it that are level with it.
[[nodiscard]] float height_of(std::span<const Basin* const> linked, Vec2 place);

}  // namespace osier::water
