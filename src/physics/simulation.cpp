#include "physics/simulation.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>

#include "osier/physics/outline.hpp"
#include "physics/module.hpp"

namespace osier::physics {
namespace {

struct Ticker final : StatelessSystem {
    explicit Ticker(World& world) : simulation(world.system<Simulation>()) {}
    void run(Phase phase, double dt) override {
        if (phase == Phase::fixed) simulation.tick(static_cast<float>(dt));
    }

    Simulation& simulation;
};

}  // namespace

Simulation::Simulation(World& in) : world(in), roles_(in.registry().types().size()) {
    for (const auto& [slot, role] : own_roles()) add_type(slot, role);
    world.watch<Node>(state_.regrouped, Change::reparented);
}

void Simulation::add_type(TypeSlot slot, const TypeRole& role) {
    for (const TypeInfo& type : world.registry().types())
        if (type.is_a(*world.registry().find_type(slot))) roles_[type.index] = role;
    world.watch(slot, role.role == Role::mesh ? state_.meshes_edited : state_.edited, Change::edited);
    if (role.role != Role::mesh && role.role != Role::joint)
        world.watch(slot, state_.moved, Change::moved | Change::paced);
    if (role.role == Role::joint) world.watch(slot, state_.edited, Change::paced);
}

void Simulation::run(Phase phase, double dt) {
    if (phase == Phase::fixed) is_ticking_ = true;
    if (phase == Phase::animate) is_ticking_ = false;
    if (phase == Phase::input) {
        sync();
        const bool had_offsets = !state_.blended.empty();
        unblend();
        if (had_offsets) pass_over_moves();
    } else if (phase == Phase::pose) {
        sync();
        warn_of_doubts();
        if (!state_.is_blended) blend();
    }
    if (phase != Phase::input) return;

    SceneClock after = world.clock();
    ticks_left_ = after.take_ticks(dt);
    if (!(dt * after.rate() > 0)) return;
    // While frames are whole ticks there is nothing between them to show, and so no need to be a tick behind.
    const bool is_in_step = std::max(world.clock().unticked, after.unticked) <= time_slack && ticks_left_ > 0;
    state_.blend = is_in_step ? 1 : static_cast<float>(std::clamp(after.unticked / after.tick, 0.0, 1.0));
}

void Simulation::set_gravity(Vec3 gravity) {
    state_.settings.gravity = gravity;
    for (const auto& space : spaces_)
        if (space) space->system.SetGravity(to_jolt(space->units.flattened(gravity * state_.settings.coefficient)));
    for (const Body& body : bodies())
        if (body.takes_part() && body.traits.is_free()) space(body.is_2d)->bodies().ActivateBody(body.handle);
}

std::any Simulation::save() const {
    const auto saved = [&](bool is_2d) { return space(is_2d) ? space(is_2d)->save() : std::string(); };
    return std::pair(state_, std::array{saved(false), saved(true)});
}

void Simulation::restore(const std::any& saved) {
    const auto& [state, spaces] = std::any_cast<const std::pair<State, std::array<std::string, 2>>&>(saved);
    spaces_ = {};
    state_ = state;
    // Jolt's own state says neither which bodies and constraints there are, nor what they are like.
    for (const bool is_2d : {false, true}) {
        if (spaces[is_2d ? 1 : 0].empty()) continue;
        Space& space = open_space(is_2d);
        std::map<std::uint32_t, const Body*> by_slot;
        for (const Body& body : bodies())
            if (body.takes_part() && body.is_2d == is_2d) by_slot[body.handle.GetIndex()] = &body;
        for (const Body* body : std::views::values(by_slot)) space.add(body->handle, settings_of(*body), false);
        for (const NodeId joint : state_.ledgers[is_2d ? 1 : 0].joints)
            add_constraint(*state_.joints.find(joint.index));
        space.restore(spaces[is_2d ? 1 : 0]);
    }
}

void Simulation::hash(Hasher& hasher) const {
    hasher.add(state_.settings.gravity);
    for (const Body& body : bodies()) {
        hasher.add(body.id);
        hasher.add(std::array{body.pose, body.from, body.to});
        hasher.add(
            std::array{body.takes_part() && jolt_of(body).IsActive(), body.is_driven, body.walk.footing.on_floor});
        hasher.add(std::array{body.walk.asked, body.walk.drift, body.walk.shove,
                              Vec3{body.walk.dropping.value_or(0), body.walk.footing.air_time, body.lag}});
        for (const Touch& touch : body.touches) hasher.add(touch.other);
        for (const Overlap& overlap : body.overlaps) hasher.add(overlap.other);
    }
    for (const Joint& joint : state_.joints.values()) hasher.add(joint.relative.value_or(Quat{}));
}

Simulation& simulation_of(World& world) {
    auto& simulation = world.system<Simulation>();
    simulation.sync();
    return simulation;
}

void register_nodes(Registry& registry) {
    add_node_types(registry);
    add_api(registry.api());
    registry.add_system<Simulation>();
}

void register_tick(Registry& registry) {
    add_emitter_system(registry);
    registry.add_system<Ticker>();
}

void configure(World& world, const PhysicsSettings& settings) { world.system<Simulation>().settings() = settings; }
const PhysicsSettings& settings(const World& world) { return world.system<Simulation>().settings(); }
void set_gravity(World& world, Vec3 gravity) { simulation_of(world).set_gravity(gravity); }
void allow_bare_shapes(World& world) { world.system<Simulation>().allows_bare_2d_shapes = true; }
bool is_ticking(const World& world) { return world.system<Simulation>().is_ticking(); }

void add_static_type(World& world, TypeSlot type, Solid (*solid_of)(const World&, NodeId), Gather gather) {
    world.system<Simulation>().add_type(type, {.role = Role::fixed, .solid = solid_of, .gather = gather});
}

void add_mesh_type(World& world, TypeSlot type, Gather gather) {
    world.system<Simulation>().add_type(type, {.role = Role::mesh, .gather = gather});
}

}  // namespace osier::physics
