#include "effects/module.hpp"
#include "effects/water/links.hpp"
#include "effects/water/pool.hpp"
#include "osier/visual/canvas_nodes.hpp"
#include "osier/visual/nodes.hpp"

namespace osier {
namespace {

using water::Basin;

/// Moves each body of water on with the physics ticks, floats what is in it, and shows it.
class Waters final : public System {
public:
    explicit Waters(World& world) : world_(world), shown_(draw_list(world).waters) {
        world.watch<WaterBody2D>(state_.edited, Change::edited);
        world.watch<WaterBody3D>(state_.edited, Change::edited);
        paint_nodes(world, slot_of<WaterBody2D>(),
                    [](World& in, NodeId id, draw::CanvasItem& item) { in.system<Waters>().paint(id, item); });
    }

    void run(Phase phase, double dt) override {
        if (phase == Phase::fixed) tick(dt);
        if (phase == Phase::draw) show();
        if (phase != Phase::pose) return;
        take_edits();
        for (const NodeId id : std::views::keys(state_.bodies))
            if (!world_.is_3d(id)) repaint(world_, id);
    }

    [[nodiscard]] std::any save() const override { return state_; }
    void restore(const std::any& saved) override { state_ = std::any_cast<State>(saved); }
    void hash(Hasher& hasher) const override {
        for (const auto& [id, body] : state_.bodies) hasher.add(id), hasher.add(body.tide);
    }

    [[nodiscard]] std::optional<float> height(NodeId id, Vec3 point) {
        take_edits();
        survey(0);
        const Basin& basin = *std::ranges::find(basins_, id, &Basin::id);
        const Vec2 place = basin.place_of(point);
        if (!(water::inside(basin.sheet, place) >= 0)) return std::nullopt;
        return water::height_of(links_.of(basin), place) * basin.per_metre;
    }

private:
    struct Body {
        water::Tide tide;
        // These affect only what is drawn.
        std::vector<draw::Ripple> ripples;
        std::vector<float> shores;
    };
    struct State {
        ChangeList edited;
        std::map<NodeId, Body> bodies;
        std::uint64_t ticks = 0;
    };

    void take_edits() {
        state_.edited.drain([&](NodeId id) {
            if (world_.valid(id))
                state_.bodies[id];
            else
                state_.bodies.erase(id);
        });
    }

    /// Works out each basin, `lead` seconds after the last tick.
    void survey(double lead) {
        basins_.clear();
        for (const auto& [id, body] : state_.bodies) {
            if (!world_.valid(id)) continue;
            const Basin now(world_, id, body.tide);
            basins_.push_back(lead > 0 && !now.is_suspended ? Basin(world_, id, now.later(body.tide, lead)) : now);
        }
        links_.arrange(basins_);
    }

    void tick(double dt) {
        take_edits();
        survey(0);
        ++state_.ticks;
        for (const Basin& basin : basins_) {
            if (basin.is_suspended) continue;
            Body& body = state_.bodies.at(basin.id);
            water::Pool pool(links_.of(basin), body.ripples, state_.ticks);
            pool.age(static_cast<float>(dt));
            physics::immerse(world_, pool, static_cast<float>(dt));
            for (const physics::Stir& stir : physics::stirs(world_)) pool.stir(stir);
            body.tide = basin.later(body.tide, dt);
            body.shores.clear();
            if (basin.is_flat && !pool.bounds.empty())
                physics::find_shores(world_, pool.collider, {pool.bounds.low.x, basin.sheet.level * basin.per_metre},
                                     pool.bounds.high.x - pool.bounds.low.x, body.shores);
        }
    }

    draw::Slot slot_for(NodeId id) {
        if (!slots_.contains(id)) slots_.emplace(id, shown_.add());
        return slots_.at(id);
    }

    void show() {
        std::erase_if(slots_, [&](const auto& entry) {
            const bool is_gone = !world_.get<WaterBody2D>(entry.first) && !world_.get<WaterBody3D>(entry.first);
            if (is_gone) shown_.remove(entry.second);
            return is_gone;
        });
        const double lead = world_.clock().unticked;
        survey(lead);
        for (const Basin& basin : basins_) {
            draw::Water& water = shown_.edit(slot_for(basin.id));
            show_look(basin, water);
            show_surface(basin, basin.is_suspended ? 0 : lead, water);
        }
    }

    void show_look(const Basin& basin, draw::Water& water) const {
        const WaterBody& node = *basin.node;
        water.scope = basin.scope.index;
        water.layers = world_.render_layers(basin.id);
        water.visible = world_.visible_in_tree(basin.id) && !basin.bounds().empty();
        water.is_flat = basin.is_flat;
        water.debug = node.debug;
        water.quality = std::to_underlying(node.quality);
        water.color = to_linear(world_.effective_color(basin.id));
        water.look = node;
        water.units_per_metre = basin.per_metre;
        if (node.shallow_depth < 0)
            water.look.shallow_depth = basin.is_flat ? world_.get<WaterBody2D>(basin.id)->depth
                                                     : std::min((basin.sheet.level - basin.sheet.floor) / 2, 6.0f);
    }

    void show_surface(const Basin& basin, double lead, draw::Water& water) {
        const Body& body = state_.bodies.at(basin.id);
        const water::Tide tide = basin.later(body.tide, lead);
        water.drift = {static_cast<float>(tide.drift[0]), static_cast<float>(tide.drift[1])};
        water.seconds = static_cast<float>(tide.seconds);
        water.shores.clear();
        for (const float shore : std::views::take(body.shores, draw::Water::most_shores))
            water.shores.push_back(shore / basin.per_metre);
        water.sheets.clear();
        water.ripples.clear();
        water.ripples.reserve(body.ripples.capacity());
        water.rank = 0;
        for (const Basin* linked : links_.of(basin)) {
            if (linked != &basin && !(world_.visible_in_tree(linked->id) && basin.is_level_with(*linked))) continue;
            water.sheets.push_back(linked->sheet);
            water.rank += linked->id < basin.id ? 1 : 0;
            for (draw::Ripple ripple : state_.bodies.at(linked->id).ripples) {
                ripple.age += static_cast<float>(lead);
                ripple.strength *= linked == &basin ? 1 : linked->sheet.wave_transfer;
                water.ripples.push_back(ripple);
            }
        }
    }

    /// A level quad that holds all of it, however its node is turned.
    void paint(NodeId id, draw::CanvasItem& item) {
        constexpr float room_for_wakes = 1;  // Metres.
        const Basin basin(world_, id, {});
        const Bounds bounds = basin.bounds();
        item.water = slot_for(id);
        if (bounds.empty()) return;
        const Rect place{{bounds.low.x, bounds.low.y},
                         {bounds.high.x, bounds.high.y + room_for_wakes * basin.per_metre}};
        const Affine3 from_world = inverse(world_.world_matrix(id));
        for (Vec2& corner : item.pieces.emplace_back(draw::box_piece({place})).corners) {
            const Vec3 own = from_world.point({corner.x, corner.y, 0});
            corner = {own.x, own.y};
        }
    }

    World& world_;
    draw::Slots<draw::Water>& shown_;
    State state_;
    std::map<NodeId, draw::Slot> slots_;
    std::vector<Basin> basins_;
    water::Links links_;
};

}  // namespace

Result<std::optional<float>> water_height(World& world, NodeId water, physics::Point point) {
    if (world.get<WaterBody2D>(water) || world.get<WaterBody3D>(water))
        return world.system<Waters>().height(water, point.xyz);
    return fail(ErrorCode::bad_value, formatted("'{}' is no body of water", world.name(water)));
}

void add_water_system(Registry& registry) { registry.add_system<Waters>(); }

}  // namespace osier
