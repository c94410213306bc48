#include "osier/scene/node_type.hpp"
#include "visual/module.hpp"
#include "visual/tiles/tiles.hpp"

namespace osier {

template <>
struct Codec<Handle<TileSet>> {
    static std::string name() { return "tileset"; }
    static bool decode(const Value& value, Decoder& decoder, Handle<TileSet>& output) {
        return decode_asset(value, decoder, output);
    }
    static Value encode(const Handle<TileSet>& input) { return input.source(); }
};

template <>
struct Codec<TileCells> {
    static std::string name() { return "int[]"; }
    static bool decode(const Value& value, Decoder& decoder, TileCells& output) {
        if (!value.as<List>() || value.as<List>()->size() <= limits::tile_cells)
            return osier::decode(value, decoder, output.numbers);
        decoder.complain(value.position,
                         formatted("a tile map has at most {} cells", with_thousands(limits::tile_cells)));
        return false;
    }
    static Value encode(const TileCells& input) { return osier::encode(input.numbers); }
    static void hash(Hasher& hasher, const TileCells& input) {
        hasher.add_bytes(std::as_bytes(std::span(input.numbers)));
    }
};

static std::size_t index_of(const TileMap2D& map, Cell cell) {
    return static_cast<std::size_t>(cell.row) * static_cast<std::size_t>(map.width) +
           static_cast<std::size_t>(cell.column);
}

std::optional<Tile> TileMap2D::at(Cell cell) const {
    if (!has(cell) || index_of(*this, cell) >= tiles.numbers.size()) return std::nullopt;
    const int number = tiles.numbers[index_of(*this, cell)];
    if (number == empty_tile || number < 0) return std::nullopt;
    return Tile{number & Tile::highest_id, (number & Tile::flip_x_bit) != 0, (number & Tile::flip_y_bit) != 0,
                (number & Tile::transpose_bit) != 0};
}

const TileSet::Tile* TileMap2D::kind_at(Cell cell) const {
    const std::optional<Tile> tile = at(cell);
    if (!tile || !tileset) return nullptr;
    const auto found = tileset->tiles.find(tile->id);
    return found == tileset->tiles.end() ? nullptr : &found->second;
}

Result<void> TileMap2D::set(Cell cell, const std::optional<Tile>& tile) {
    if (!has(cell))
        return fail(ErrorCode::bad_value, formatted("the cell ({}, {}) is outside the map, which is {}x{}", cell.column,
                                                    cell.row, width, height));
    if (tile && (tile->id < 0 || tile->id > Tile::highest_id))
        return fail(ErrorCode::bad_value,
                    formatted("'tile' takes an id from 0 to {}", with_thousands(Tile::highest_id)));
    const std::size_t index = index_of(*this, cell);
    if (index >= limits::tile_cells)
        return fail(ErrorCode::over_limit,
                    formatted("a tile map has at most {} cells", with_thousands(limits::tile_cells)));
    if (index >= tiles.numbers.size()) tiles.numbers.resize(index + 1, empty_tile);
    tiles.numbers[index] = !tile ? empty_tile
                                 : tile->id | (tile->flip_x ? Tile::flip_x_bit : 0) |
                                       (tile->flip_y ? Tile::flip_y_bit : 0) |
                                       (tile->transpose ? Tile::transpose_bit : 0);
    return {};
}

Cell cell_around(Vec2 point, Vec2 tile_size) {
    const auto whole = [](float cells) {
        return static_cast<int>(cells > -1e9f ? std::min(std::floor(cells + 0.5f), 1e9f) : -1e9f);
    };
    return {whole(point.x / tile_size.x), whole(-point.y / tile_size.y)};
}

std::optional<Cell> cell_at(const World& world, NodeId map, Vec2 point) {
    const Vec3 local = inverse(world.world_matrix(map)).point({point.x, point.y, 0});
    const auto* node = world.get<TileMap2D>(map);
    return node && node->tileset ? std::optional(cell_around({local.x, local.y}, node->tileset->tile_size))
                                 : std::nullopt;
}

std::optional<Vec2> cell_centre(const World& world, NodeId map, Cell cell) {
    const auto* node = world.get<TileMap2D>(map);
    if (!node || !node->tileset) return std::nullopt;
    const Vec2 local = node->tileset->tile_size * Vec2{static_cast<float>(cell.column), -static_cast<float>(cell.row)};
    const Vec3 point = world.world_matrix(map).point({local.x, local.y, 0});
    return Vec2{point.x, point.y};
}

static void describe(NodeType<TileMap2D>& type) {
    using T = TileMap2D;
    type.base<Node2D>()
        .doc("A grid of tiles. Its first cell is centred on the node, and rows go down.")
        .field("tileset", &T::tileset, "A .ptileset file.")
        .field("width", &T::width, "In cells.", {.range = {0, limits::tile_cells}})
        .field("height", &T::height, "In cells.", {.range = {0, limits::tile_cells}})
        .field("empty_tile", &T::empty_tile, "The id that means no tile, as any negative one does.")
        .field("tiles", &T::tiles,
               "Ids, row by row. Add 2^28 to flip one in x, 2^29 in y, and 2^30 to swap its x and y.")
        .field("blend_mode", &T::blend_mode, "How it is laid on what is behind it.")
        .field("collision_enabled", &T::collision_enabled,
               "Makes it a static body, of the tiles that have `collision`.", {.aliases = {"collision"}})
        .field("collision_layers", &T::collision_layers, "The layers that it is on.")
        .field("collision_mask", &T::collision_mask, "The layers that it ignores.")
        .field("friction", &T::friction, "As a body's.", {.range = at_least(0)})
        .field("restitution", &T::restitution, "As a body's.", {.range = {0, 1}});
    describe_look(type);
}

void register_tile_maps(Registry& registry) {
    registry.add_type<TileMap2D>("TileMap2D");
    registry.add_asset_checker<TileSet>(".ptileset");
    add_tile_system(registry);
    add_tile_api(registry.api());
}

}  // namespace osier
