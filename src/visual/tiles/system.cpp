#include "osier/scene/shell.hpp"
#include "visual/tiles/tiles.hpp"

namespace osier {
namespace {

/// Paints the chunks of each map that are in view, again only when those, their cells or a tile's frame change.
class TileSystem final : public System {
public:
    explicit TileSystem(World& world) : world_(world) {
        world.assets().add_loader<TileSet>(load_tile_set);
        world.watch<TileMap2D>(state_.changed, Change::edited);
        paint_nodes(world, slot_of<TileMap2D>(),
                    [](World& in, NodeId id, draw::CanvasItem& item) { in.system<TileSystem>().paint(id, item); });
    }

    void run(Phase phase, double dt) override {
        if (phase != Phase::animate && phase != Phase::pose) return;
        state_.changed.drain([&](NodeId id) {
            if (const Shown* known = state_.maps.find(id.index); known && known->id == id && !world_.valid(id))
                state_.maps.erase(id.index);
            if (world_.valid(id)) state_.maps[id.index].id = id;
        });
        for (Shown& map : state_.maps.values()) {
            if (phase == Phase::animate)
                map.time += dt * world_.rate(map.id);
            else if (map.time >= map.next_frame || chunks_in_view(map.id) != map.painted)
                repaint(world_, map.id);
        }
    }

    [[nodiscard]] std::any save() const override { return state_; }
    void restore(const std::any& saved) override { state_ = std::any_cast<State>(saved); }
    /// Which frame a tile shows affects nothing else.
    void hash(Hasher&) const override {}

private:
    static constexpr int chunk_side = 16;

    /// Cells from the first, up to the second.
    using Range = std::pair<Cell, Cell>;
    struct Shown {
        NodeId id;
        double time = 0;
        double next_frame = 0;  ///< When a tile that is in view changes.
        Range painted;
    };
    struct State {
        ChangeList changed;
        SparseMap<Shown> maps;
    };

    [[nodiscard]] Range chunks_in_view(NodeId id) const {
        const Affine3 to_screen = plane_to_screen(world_) * world_.world_matrix(id);
        const TileMap2D& node = *world_.get<TileMap2D>(id);
        if (!node.tileset || !world_.visible_in_tree(id) || !std::isfinite(1 / to_screen.determinant())) return {};
        // A little more, for what snapping may move in.
        const CanvasFit fit = world_.system<Shell>().fit();
        const Vec3 half{fit.size.x / 2 + fit.scale, fit.size.y / 2 + fit.scale, 0};
        const Bounds seen = Bounds{-half, half}.mapped(inverse(to_screen));
        const Cell first = cell_around({seen.low.x, seen.high.y}, node.tileset->tile_size),
                   last = cell_around({seen.high.x, seen.low.y}, node.tileset->tile_size);
        const auto edge = [](int cell, int cells) {
            return std::min(std::max(cell, 0) / chunk_side * chunk_side, cells);
        };
        const int rows =
            node.width > 0 ? std::min(node.height,
                                      static_cast<int>((std::ssize(node.tiles.numbers) + node.width - 1) / node.width))
                           : 0;
        return {{edge(first.column, node.width), edge(first.row, rows)},
                {edge(last.column + chunk_side, node.width), edge(last.row + chunk_side, rows)}};
    }

    static draw::Piece piece_of(const Tile& tile, Cell cell, Vec2 size, Vec4 region) {
        // Neighbours work out their shared corners in the same way, so no seam can open between them.
        const auto corner = [&](int column, int row) {
            return size * Vec2{static_cast<float>(column) - 0.5f, 0.5f - static_cast<float>(row)};
        };
        draw::Piece piece =
            draw::image_piece({corner(cell.column, cell.row + 1), corner(cell.column + 1, cell.row)}, region, {},
                              tile.transpose ? tile.flip_y : tile.flip_x, tile.transpose ? tile.flip_x : tile.flip_y);
        if (tile.transpose) std::swap(piece.corners[1], piece.corners[2]);
        return piece;
    }

    void paint(NodeId id, draw::CanvasItem& item) {
        Shown& map = state_.maps[id.index];
        map = {id, map.id == id ? map.time : 0, std::numeric_limits<double>::infinity(), chunks_in_view(id)};
        const TileMap2D& node = *world_.get<TileMap2D>(id);
        item.blend = node.blend_mode;
        node.look.apply(item);
        item.image = node.tileset ? node.tileset->texture : Handle<Image>();
        if (!item.image) return;
        item.snap_point = node.tileset->tile_size * 0.5f;
        std::optional<int> unknown;
        const auto [first, end] = map.painted;
        for (Cell cell = first; cell.row < end.row; ++cell.row) {
            for (cell.column = first.column; cell.column < end.column; ++cell.column) {
                const std::optional<Tile> tile = node.at(cell);
                if (!tile) continue;
                const TileSet::Tile* kind = node.kind_at(cell);
                if (!kind) {
                    unknown = unknown.value_or(tile->id);
                    continue;
                }
                std::size_t frame = 0;
                if (kind->frames.size() > 1 && kind->fps > 0) {
                    const double passed = std::floor((map.time + time_slack) * kind->fps);
                    frame = static_cast<std::size_t>(std::fmod(passed, static_cast<double>(kind->frames.size())));
                    map.next_frame = std::min(map.next_frame, (passed + 1) / kind->fps - time_slack);
                }
                item.pieces.push_back(piece_of(*tile, cell, node.tileset->tile_size, kind->frames[frame]));
            }
        }
        if (unknown) world_.warn(id, formatted("the tile set has no tile {}", *unknown));
    }

    World& world_;
    State state_;
};

}  // namespace

void add_tile_system(Registry& registry) { registry.add_system<TileSystem>(); }

}  // namespace osier
