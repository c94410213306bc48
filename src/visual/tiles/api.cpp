#include "osier/scene/api.hpp"

#include "visual/tiles/tiles.hpp"

namespace osier {
namespace {

struct Flips {
    bool x = false, y = false, transpose = false;
};

void describe(RecordType<Flips>& record) {
    record.named("TileFlips")
        .member("flipX?", &Flips::x)
        .member("flipY?", &Flips::y)
        .member("transpose?", &Flips::transpose);
}

Result<const TileMap2D*> map_of(const Call& call, NodeId node) {
    if (const auto* map = call.world.get<TileMap2D>(node)) return map;
    return fail(ErrorCode::unsupported, formatted("'{}' is no TileMap2D", call.world.name(node)));
}

std::optional<Tile> tile_of(const TileMap2D& map, std::optional<int> id, Flips flips) {
    return id && *id != map.empty_tile ? std::optional(Tile{*id, flips.x, flips.y, flips.transpose}) : std::nullopt;
}

Result<void> fill_tiles(Call& call, NodeId node, int column, int row, int width, int height, std::optional<int> id,
                        Flips flips) {
    if (const auto found = map_of(call, node); !found) return fail(found);
    const auto map = call.world.edit<TileMap2D>(node);
    const auto last = [](int first, int count, int cells) {
        return static_cast<int>(std::clamp<std::int64_t>(std::int64_t{first} + count, 0, cells)) - 1;
    };
    // From the last cell, so that a fill beyond the limit fails before it has changed anything.
    for (int y = last(row, height, map->height); y >= std::max(row, 0); --y)
        for (int x = last(column, width, map->width); x >= std::max(column, 0); --x)
            if (Result<void> written = map->set({x, y}, tile_of(*map, id, flips)); !written) return written;
    return {};
}

}  // namespace

void add_tile_api(Api& api) {
    api.module("Node")
        .add("getTile(self, column, row)",
             "The id in a cell of a TileMap2D, counting from 0 at the top left. Nil if it is empty or outside.",
             [](Call& call, NodeId node, int column, int row) {
                 return map_of(call, node).transform([&](const TileMap2D* map) {
                     return map->at({column, row}).transform([](Tile tile) { return tile.id; });
                 });
             })
        .add("getTileFlips(self, column, row)", "Likewise.",
             [](Call& call, NodeId node, int column, int row) {
                 return map_of(call, node).transform([&](const TileMap2D* map) {
                     return map->at({column, row}).transform([](Tile tile) {
                         return Flips{tile.flip_x, tile.flip_y, tile.transpose};
                     });
                 });
             })
        .add("getTileData(self, column, row)", "A copy of the `data` that the tile set gives a cell's tile, or nil.",
             [](Call& call, NodeId node, int column, int row) {
                 return map_of(call, node).transform([&](const TileMap2D* map) {
                     const TileSet::Tile* kind = map->kind_at({column, row});
                     return kind ? kind->data : Value{};
                 });
             })
        .add("setTile(self, column, row, tile, flips = {})",
             "With no tile, empties the cell. One outside the map is an error.",
             [](Call& call, NodeId node, int column, int row, std::optional<int> id, Flips flips) {
                 return map_of(call, node).and_then([&](const TileMap2D* map) {
                     return call.world.edit<TileMap2D>(node)->set({column, row}, tile_of(*map, id, flips));
                 });
             })
        .add("fillTiles(self, column, row, width, height, tile, flips = {})",
             "The same for as much of a block as is in the map.", fill_tiles)
        .add("cellAt(self, point)",
             "The column and the row that a point of the world is in, which may be outside the map.",
             [](Call& call, NodeId node, Vector point) -> Result<Spread<int>> {
                 if (const std::optional<Cell> cell = cell_at(call.world, node, {point.xyz.x, point.xyz.y}))
                     return Spread<int>{{cell->column, cell->row}};
                 return fail(ErrorCode::unsupported, formatted("'{}' has no tile set", call.world.name(node)));
             })
        .add("cellPosition(self, column, row)", "Its centre in the world.",
             [](Call& call, NodeId node, int column, int row) -> Result<Vec2> {
                 if (const std::optional<Vec2> centre = cell_centre(call.world, node, {column, row})) return *centre;
                 return fail(ErrorCode::unsupported, formatted("'{}' has no tile set", call.world.name(node)));
             });
}

}  // namespace osier
