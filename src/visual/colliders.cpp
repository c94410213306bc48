#include "osier/physics/physics.hpp"
#include "osier/visual/debug.hpp"
#include "osier/visual/nodes.hpp"
#include "osier/visual/tile_map.hpp"
#include "visual/module.hpp"
#include "visual/tiles/shape_place.hpp"

namespace osier {
namespace {

using physics::Piece;

Solid solid_of_map(const World& world, NodeId id) {
    const TileMap2D& map = *world.get<TileMap2D>(id);
    return {{map.collision_enabled, map.collision_layers, map.collision_mask}, map.friction, map.restitution};
}

/// Whole cells are joined along rows, so that a floor is one box, and then with the same runs of the rows above.
void gather_tiles(const World& world, NodeId id, std::vector<Piece>& pieces) {
    const TileMap2D& map = *world.get<TileMap2D>(id);
    if (!map.tileset || map.width <= 0) return;
    const Vec2 size = map.tileset->tile_size;
    const auto at = [&](float column, float row) { return Vec3{column * size.x, -row * size.y, 0}; };
    const auto is_whole = [](const TileSet::Tile* kind) { return kind && kind->collides && !kind->shape; };
    std::map<std::pair<int, int>, std::size_t> above, current;  // Pieces, by their first and last columns.
    const auto rows = std::min<std::ptrdiff_t>(map.height, (std::ssize(map.tiles.numbers) + map.width - 1) / map.width);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < map.width; ++column) {
            const std::optional<Tile> tile = map.at({column, row});
            const TileSet::Tile* kind = map.kind_at({column, row});
            if (!tile || !kind || !kind->collides) continue;
            if (kind->shape) {
                pieces.push_back({*kind->shape, shape_place_of(*tile, *kind, {column, row}, size), kind->is_one_way});
                continue;
            }
            const int first = column;
            while (is_whole(map.kind_at({column + 1, row})) &&
                   map.kind_at({column + 1, row})->is_one_way == kind->is_one_way)
                ++column;
            if (const auto joined = above.find({first, column}); joined != above.end() && !kind->is_one_way) {
                Piece& piece = pieces[current[{first, column}] = joined->second];
                piece.shape.size.y += size.y;
                piece.place.rows[1].w -= size.y / 2;
                continue;
            }
            if (!kind->is_one_way) current[{first, column}] = pieces.size();
            pieces.push_back({physics::Shape::box({static_cast<float>(column - first + 1) * size.x, size.y, 1}),
                              Transform3D{at(static_cast<float>(first + column) / 2, static_cast<float>(row))}.matrix(),
                              kind->is_one_way});
        }
        above = std::exchange(current, {});
    }
}

void gather_mesh(const World& world, NodeId id, std::vector<Piece>& pieces) {
    const MeshInstance3D& node = *world.get<MeshInstance3D>(id);
    if (node.mesh)
        pieces.push_back(
            {{.kind = physics::Shape::Kind::mesh, .mesh = node.mesh},
             Affine3::scaling({node.flip_x ? -1.0f : 1.0f, node.flip_y ? -1.0f : 1.0f, node.flip_z ? -1.0f : 1.0f})});
}

/// Lets tile maps and meshes collide, and draws the outlines of shapes.
struct Colliders final : StatelessSystem {
    explicit Colliders(World& in) : world(in) {
        physics::add_static_type(world, slot_of<TileMap2D>(), solid_of_map, gather_tiles);
        physics::add_mesh_type(world, slot_of<MeshInstance3D>(), gather_mesh);
    }

    void run(Phase phase, double) override {
        // By Edge::Of.
        static constexpr std::array<Color, 6> colors{{{0.3f, 0.6f, 1, 1},
                                                      {0.3f, 1, 0.3f, 1},
                                                      {0.6f, 0.6f, 0.6f, 1},
                                                      {1, 0.85f, 0.2f, 1},
                                                      {0.9f, 0.4f, 1, 1},
                                                      {1, 0.2f, 0.2f, 1}}};
        if (phase != Phase::draw) return;
        physics::trace_edges(world, shows_all, [this](const physics::Edge& edge) {
            const debug::Look look{colors[std::to_underlying(edge.of)]};
            if (edge.is_2d)
                debug::line(world, Vec2{edge.from.x, edge.from.y}, Vec2{edge.to.x, edge.to.y}, look);
            else
                debug::line(world, edge.from, edge.to, look);
        });
    }

    World& world;
    bool shows_all = false;
};

}  // namespace

void register_colliders(Registry& registry) { registry.add_system<Colliders>(); }
void debug::show_physics(World& world, bool is_shown) { world.system<Colliders>().shows_all = is_shown; }

}  // namespace osier
