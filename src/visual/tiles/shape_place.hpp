#pragma once

#include "osier/visual/tile_map.hpp"

namespace osier {

/// From a tile's own collision shape to its map.
[[nodiscard]] inline Affine3 shape_place_of(const Tile& tile, const TileSet::Tile& kind, Cell cell, Vec2 tile_size) {
    const Vec3 x{tile.flip_x ? -1.0f : 1.0f, 0, 0}, y{0, tile.flip_y ? -1.0f : 1.0f, 0};
    const Vec3 centre{static_cast<float>(cell.column) * tile_size.x, static_cast<float>(-cell.row) * tile_size.y, 0};
    return Affine3::from_columns(tile.transpose ? -y : x, tile.transpose ? -x : y, {0, 0, 1}, centre) *
           Transform2D{kind.shape_offset}.matrix();
}

}  // namespace osier
