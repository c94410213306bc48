#include "osier/visual/nodes.hpp"
#include "osier/visual/puppet_item.hpp"
#include "puppet/module.hpp"

namespace osier::puppet {
namespace {

/// What the new puppet has no place for is dropped without a word.
struct QuietDecoder final : Decoder {
    using Decoder::Decoder;
    void complain(Position, std::string) override {}
};

/// Gives the node a state for its puppet, with what was set in the last.
State* fitted_state(const World& world, NodeId id) {
    Puppet2D* node = const_cast<World&>(world).owned<Puppet2D>(id);
    if (!node || !node->puppet) return nullptr;
    if (node->state.rig.get() != node->puppet.get()) {
        const State old = std::exchange(node->state, State(node->puppet.shared()));
        QuietDecoder decoder(world.assets());
        if (old.rig) read_parameters(parameters_as_value(old), decoder, node->state);
        if (old.rig) read_parts(parts_as_value(old), decoder, node->state);
    }
    if (std::exchange(node->state.has_physics, node->physics) != node->physics) node->state.stir();
    return &node->state;
}

Result<std::shared_ptr<const Rig>> load_rig(Assets& assets, const std::string& path) {
    return load_puppet(assets, path).and_then(compile);
}

void paint_instance(World& world, NodeId id, draw::CanvasItem& item);

class Puppets final : public System {
public:
    struct Instance {
        std::unique_ptr<Pose> pose;
        draw::Slot slot = draw::no_slot;
        bool is_awake = false;
        bool is_stale = false;  ///< Its state has been written to since its pose was made.
        bool is_shown = false;  ///< The draw list has its pose.
    };

    explicit Puppets(World& world) : world_(world), pictures_(draw_list(world).puppets) {
        world.assets().add_loader<Rig>(load_rig);
        world.watch<Puppet2D>(edited_, Change::edited);
        world.watch<Puppet2D>(moved_, Change::moved);
        world.watch<Puppet2D>(unshown_, Change::edited | Change::restyled);
        paint_nodes(world, slot_of<Puppet2D>(), paint_instance);
        animation::add_provider(world, puppet_animations);
    }

    void run(Phase phase, double dt) override {
        if (phase == Phase::finish) update_all(dt);
        if (phase != Phase::draw) return;
        take_edits();
        unshown_.drain([&](NodeId id) { show(id); });
    }

    /// Null for a node with no puppet.
    Instance* instance_of(NodeId id) {
        take_edits();
        const auto found = instances_.find(id);
        if (found == instances_.end()) return nullptr;
        Instance& instance = found->second;
        if (std::exchange(instance.is_stale, false)) instance.pose->show(*fitted_state(world_, id));
        return &instance;
    }

    [[nodiscard]] std::any save() const override { return places_; }

    void restore(const std::any& saved) override {
        places_ = std::any_cast<std::map<NodeId, Affine3>>(saved);
        for (const Instance& instance : std::views::values(instances_)) pictures_.remove(instance.slot);
        instances_.clear();
        awake_.clear();
        for (ChangeList* list : {&edited_, &moved_, &unshown_}) {
            *list = {};
            world_.list_all(*list);
        }
    }

    /// Its fields cover the parameters and parts.
    void hash(Hasher& hasher) const override {
        for (const NodeId id : world_.query({.base = "Puppet2D"})) {
            const State* state = state_of(world_, id);
            if (!state) continue;
            hasher.add(std::array{state->time, state->calm_time});
            for (const Bob& bob : state->bobs) hasher.add(std::array{bob.x, bob.y, bob.speed_x, bob.speed_y});
        }
    }

    std::uint64_t updates = 0;
    ChangeList posed;

private:
    struct Due {
        NodeId id;
        Instance* instance;
        State* state;
        double dt;
        bool is_visible;
    };

    void take_edits() {
        edited_.drain([&](NodeId id) {
            const State* state = fitted_state(world_, id);
            if (!state) return forget(id);
            Instance& instance = instances_[id];
            if (instance.slot == draw::no_slot) instance.slot = pictures_.add();
            const bool is_new = !instance.pose || instance.pose->rig() != state->rig;
            if (is_new) instance.pose = std::make_unique<Pose>(*state);
            instance.is_stale = !is_new && state->is_stirred;
            instance.is_shown &= !is_new && !state->is_stirred;
            if (is_new && !state->has_begun) posed.add(id);
            if (world_.get<Puppet2D>(id)->inertia > 0)
                places_.try_emplace(id, world_.world_matrix(id));
            else
                places_.erase(id);
            wake(id, instance);
        });
    }

    void forget(NodeId id) {
        if (const auto instance = instances_.extract(id)) pictures_.remove(instance.mapped().slot);
        places_.erase(id);
        std::erase(awake_, id);
    }

    void wake(NodeId id, Instance& instance) {
        if (!std::exchange(instance.is_awake, true)) awake_.push_back(id);
    }

    void take_moves() {
        if (!places_.empty()) world_.update_transforms();
        moved_.drain([&](NodeId id) {
            const auto place = places_.find(id);
            if (place == places_.end() || !instances_.contains(id)) return;
            const Affine3 now = world_.world_matrix(id), before = std::exchange(place->second, now);
            State& state = *fitted_state(world_, id);
            if (now == before || !state.has_begun || !state.has_physics) return;
            Instance& instance = instances_.at(id);
            instance.pose->show(state);
            instance.pose->swing(state, flip_y * inverse(now) * before * flip_y, world_.get<Puppet2D>(id)->inertia);
            wake(id, instance);
        });
    }

    void update_all(double dt) {
        take_edits();
        take_moves();
        due_.clear();
        std::erase_if(awake_, [&](NodeId id) {
            Instance& instance = instances_.at(id);
            State* state = fitted_state(world_, id);
            instance.is_awake = !state->is_at_rest();
            const double own_dt = dt * world_.rate(id);
            if (instance.is_awake && (own_dt > 0 || state->is_stirred))
                due_.emplace_back(id, &instance, state, own_dt, world_.visible_in_tree(id));
            return !instance.is_awake;
        });
        world_.tasks().for_chunks(due_.size(), 1, [&](std::size_t first, std::size_t last, unsigned) {
            for (const Due& due : std::span(due_).subspan(first, last - first)) {
                due.instance->pose->update(*due.state, due.dt);
                if (due.is_visible) std::ignore = due.instance->pose->picture();
            }
        });
        for (const Due& due : due_) {
            due.instance->is_stale = due.instance->is_shown = false;
            unshown_.add(due.id);
            posed.add(due.id);
        }
        updates += due_.size();
    }

    void show(NodeId id) {
        Instance* instance = world_.valid(id) && world_.visible_in_tree(id) ? instance_of(id) : nullptr;
        if (!instance || std::exchange(instance->is_shown, true)) return;
        pictures_.edit(instance->slot) = instance->pose->picture();
        repaint_now(world_, id);
    }

    World& world_;
    draw::Slots<draw::Puppet>& pictures_;
    ChangeList edited_, moved_, unshown_;
    std::map<NodeId, Instance> instances_;
    std::map<NodeId, Affine3> places_;  ///< Where those with inertia last were.
    std::vector<NodeId> awake_;
    std::vector<Due> due_;
};

void paint_instance(World& world, NodeId id, draw::CanvasItem& item) {
    const Puppets::Instance* instance = world.system<Puppets>().instance_of(id);
    const Puppet2D& node = *world.get<Puppet2D>(id);
    node.look.apply(item);
    paint_puppet(world, instance ? instance->slot : draw::no_slot, item);
    if (instance || node.puppet.source().is_null()) return;
    static const Handle<Image> placeholder(placeholder_image());
    item.image = placeholder;
    item.pieces.push_back(draw::image_piece(Rect::around({}, {128, 128}), draw::region_in(*placeholder, {})));
}

}  // namespace

const State* state_of(const World& world, NodeId node) { return fitted_state(world, node); }

State* edit_state(World& world, NodeId node) {
    State* state = fitted_state(world, node);
    if (!state) return nullptr;
    state->stir();
    world.notify(node, Change::edited);
    return state;
}

Pose* pose_of(const World& world, NodeId node) {
    Puppets::Instance* instance = world.system<Puppets>().instance_of(node);
    return instance ? instance->pose.get() : nullptr;
}

Result<const Rig*> rig_of(const World& world, NodeId node) {
    if (const State* state = state_of(world, node)) return state->rig.get();
    if (!world.valid(node)) return fail(ErrorCode::stale_node, "the node no longer exists");
    return fail(ErrorCode::not_found,
                formatted("'{}' {}", world.name(node), world.get<Puppet2D>(node) ? "has no puppet" : "is no Puppet2D"));
}

std::uint64_t updates_run(const World& world) { return world.system<Puppets>().updates; }

ChangeList& posed_puppets(World& world) { return world.system<Puppets>().posed; }

void add_puppet_systems(Registry& registry) { registry.add_system<Puppets>(); }

}  // namespace osier::puppet
