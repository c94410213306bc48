#include "osier/physics/outline.hpp"
#include "osier/visual/lights_2d.hpp"
#include "osier/visual/tile_map.hpp"
#include "visual/module.hpp"
#include "visual/tiles/shape_place.hpp"

namespace osier {
namespace {

using Edges = std::vector<draw::Occluder::Edge>;

void add_outline(Edges& edges, std::span<const Vec2> points, const Affine3& place) {
    const auto at = [&](std::size_t i) {
        const Vec3 point = place.point({points[i % points.size()].x, points[i % points.size()].y, 0});
        return Vec2{point.x, point.y};
    };
    const std::size_t mirrored = place.determinant() < 0 ? 1 : 0;
    for (std::size_t i = 0; i < points.size(); ++i) edges.emplace_back(at(i + mirrored), at(i + 1 - mirrored));
}

/// Where two tiles touch, their sides run along one line in opposite ways. Dropping those stretches makes them one
/// solid, which doesn't shade itself. `grain` is the distance within which things touch.
void weld(Edges& edges, float Vec2::* along, float Vec2::* across, float grain) {
    struct End {
        float line, place;
        int change;  ///< In how many edges run forward from here, less those that run back.
        auto operator<=>(const End&) const = default;
    };
    const auto rounded = [&](float length) { return std::round(length / grain) * grain; };
    std::vector<End> ends;
    std::erase_if(edges, [&](const draw::Occluder::Edge& edge) {
        const float line = rounded(edge.from.*across), from = rounded(edge.from.*along), to = rounded(edge.to.*along);
        if (line != rounded(edge.to.*across) || !std::isfinite(line + from + to)) return false;
        ends.insert(ends.end(), {{line, from, 1}, {line, to, -1}});
        return true;
    });
    std::ranges::sort(ends);
    int forward = 0;
    Vec2 start, here;
    for (const auto together : std::views::chunk_by(
             ends, [](const End& a, const End& b) { return a.line == b.line && a.place == b.place; })) {
        const int before = forward;
        for (const End& end : together) forward += end.change;
        if (forward == before) continue;
        here.*across = together.front().line;
        here.*along = together.front().place;
        if (before != 0) edges.emplace_back(before > 0 ? start : here, before > 0 ? here : start);
        start = here;
    }
}

/// Of whole cells, only the sides that face something else, joined along each row and column.
Edges edges_of(const TileMap2D& map) {
    Edges edges;
    if (!map.tileset || !map.collision_enabled || map.width <= 0) return edges;
    const Vec2 size = map.tileset->tile_size;
    const auto is_whole = [&](Cell cell) {
        const TileSet::Tile* kind = map.kind_at(cell);
        return kind && kind->collides && !kind->shape;
    };
    const auto corner = [&](Cell cell) {
        return size * Vec2{static_cast<float>(cell.column) - 0.5f, 0.5f - static_cast<float>(cell.row)};
    };
    const auto add_side = [&](Cell cell, Cell outward) {
        const Cell along{outward.row, -outward.column};
        const auto has_side = [&](Cell own) {
            return is_whole(own) && !is_whole({own.column + outward.column, own.row + outward.row});
        };
        if (!has_side(cell) || has_side({cell.column - along.column, cell.row - along.row})) return;
        const Cell start{cell.column + (outward.column - along.column > 0 ? 1 : 0),
                         cell.row + (outward.row - along.row > 0 ? 1 : 0)};
        int length = 1;
        while (has_side({cell.column + along.column * length, cell.row + along.row * length})) ++length;
        edges.emplace_back(corner(start),
                           corner({start.column + along.column * length, start.row + along.row * length}));
    };

    const auto rows = std::min<std::ptrdiff_t>(map.height, (std::ssize(map.tiles.numbers) + map.width - 1) / map.width);
    for (Cell cell; cell.row < rows; ++cell.row) {
        for (cell.column = 0; cell.column < map.width; ++cell.column) {
            const std::optional<Tile> tile = map.at(cell);
            const TileSet::Tile* kind = map.kind_at(cell);
            if (!tile || !kind || !kind->collides) continue;
            if (kind->shape)
                add_outline(edges, physics::outline_of(*kind->shape), shape_place_of(*tile, *kind, cell, size));
            else
                for (const Cell outward : {Cell{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) add_side(cell, outward);
        }
    }
    weld(edges, &Vec2::x, &Vec2::y, size.y / 1024);
    weld(edges, &Vec2::y, &Vec2::x, size.x / 1024);
    return edges;
}

Edges edges_of(const CollisionShape2D& node) {
    Edges edges;
    add_outline(edges, physics::outline_of(node.shape),
                Affine3::scaling({node.flip_x ? -1.0f : 1.0f, node.flip_y ? -1.0f : 1.0f, 1}));
    return edges;
}

/// Mirrors what casts 2D shadows in the draw list. It watches nothing until a light first asks for shadows.
class Occluders final : public StatelessSystem {
public:
    explicit Occluders(World& world) : world_(world), canvas_(draw_list(world).canvas) {
        for (const TypeSlot type : {slot_of<RayLight2D>(), slot_of<PointLight2D>(), slot_of<SpotLight2D>()})
            world.watch(type, lights_, Change::edited);
    }

    void run(Phase phase, double) override {
        if (phase != Phase::draw) return;
        if (!lights_.empty()) watch_if_needed();
        edited_.drain([&](NodeId id) { reshape(id); });
        moved_.drain([&](NodeId id) {
            if (const draw::Slot* slot = world_.valid(id) ? slots_.find(id.index) : nullptr)
                canvas_.occluders.edit(*slot).transform = world_.world_matrix(id);
        });
    }

    void restore(const std::any&) override {
        for (const draw::Slot slot : slots_.values()) canvas_.occluders.remove(slot);
        slots_ = {};
        edited_ = moved_ = lights_ = {};
        world_.list_all(is_watching_ ? edited_ : lights_);
    }

private:
    void watch_if_needed() {
        lights_.drain([](NodeId) {});
        if (is_watching_) return;
        canvas_.lights.for_each([&](draw::Slot, const draw::Light2D& light) { is_watching_ |= light.casts_shadows; });
        if (!is_watching_) return;
        for (const TypeSlot type : {slot_of<CollisionShape2D>(), slot_of<TileMap2D>()}) {
            world_.watch(type, edited_, Change::edited | Change::restyled);
            world_.watch(type, moved_, Change::moved);
        }
        world_.list_all(edited_);
    }

    void reshape(NodeId id) {
        if (const draw::Slot* slot = slots_.find(id.index)) {
            canvas_.occluders.remove(*slot);
            slots_.erase(id.index);
        }
        if (!world_.visible_in_tree(id)) return;
        const auto* shape = world_.get<CollisionShape2D>(id);
        Edges edges = shape ? edges_of(*shape) : edges_of(*world_.get<TileMap2D>(id));
        if (!edges.empty())
            slots_[id.index] =
                canvas_.occluders.add({world_.scope_of(id).index, world_.world_matrix(id), std::move(edges)});
    }

    World& world_;
    draw::Canvas& canvas_;
    ChangeList lights_, edited_, moved_;
    SparseMap<draw::Slot> slots_;
    bool is_watching_ = false;
};

}  // namespace

void register_occluders(Registry& registry) { registry.add_system<Occluders>(); }

}  // namespace osier
