#pragma once

#include "osier/physics/nodes.hpp"
#include "osier/visual/canvas_nodes.hpp"

namespace osier {

/// A `.ptileset` file.
struct TileSet {
    struct Tile {
        std::vector<Vec4> frames;  ///< Regions of the texture: one, unless it is animated.
        float fps = 8;
        Value data;
        bool collides = false, is_one_way = false;
        std::optional<physics::Shape> shape;  ///< None for the whole cell.
        Vec2 shape_offset;
    };

    Handle<Image> texture;
    Vec2 tile_size;
    std::map<int, Tile> tiles;
};

/// What a cell holds. In `TileMap2D::tiles`, each flag is a bit of the number.
struct Tile {
    static constexpr int flip_x_bit = 1 << 28, flip_y_bit = 1 << 29, transpose_bit = 1 << 30,
                         highest_id = flip_x_bit - 1;

    int id = 0;
    bool flip_x = false, flip_y = false;
    bool transpose = false;  ///< Swaps x and y, before any flip. With `flip_x`, that is a quarter turn clockwise.
    bool operator==(const Tile&) const = default;
};

/// From the top left.
struct Cell {
    int column = 0, row = 0;
    bool operator==(const Cell&) const = default;
};

struct TileCells {
    std::vector<int> numbers;  ///< Row by row. Cells beyond its end are empty.
};

/// A Node2D that draws a grid of tiles. Its first cell is centred on the node, and rows go down.
struct TileMap2D {
    Handle<TileSet> tileset;
    int width = 0, height = 0;
    int empty_tile = -1;
    TileCells tiles;
    draw::Blend blend_mode = draw::Blend::mix;
    bool collision_enabled = false;
    BitMask collision_layers = BitMask::all(), collision_mask;
    float friction = 0.7f, restitution = 0;
    CanvasLook look;

    [[nodiscard]] bool has(Cell cell) const {
        return cell.column >= 0 && cell.column < width && cell.row >= 0 && cell.row < height;
    }
    /// Nothing for a cell that is empty, or outside.
    [[nodiscard]] std::optional<Tile> at(Cell cell) const;
    /// Null if the cell is empty, or its tile is not in the set.
    [[nodiscard]] const TileSet::Tile* kind_at(Cell cell) const;
    /// Fails, with nothing changed, for a cell outside or a bad id.
    Result<void> set(Cell cell, const std::optional<Tile>& tile);
};

/// The cell that a point of the world is in, which may be outside the map. Nothing without a tile set.
[[nodiscard]] std::optional<Cell> cell_at(const World& world, NodeId map, Vec2 point);
/// In the world.
[[nodiscard]] std::optional<Vec2> cell_centre(const World& world, NodeId map, Cell cell);

}  // namespace osier
