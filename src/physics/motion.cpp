#include "osier/scene/dimensions.hpp"
#include "physics/simulation.hpp"

namespace osier::physics {
namespace {

bool can_move(const Body& body) { return body.traits.is_free() || body.traits.role == Role::character; }

Result<void> check_size(Point vector) {
    if (length(vector.xyz) < 1e15f) return {};
    return fail(ErrorCode::bad_value, "the vector is too large");
}

Result<Body*> mover_of(Simulation& simulation, NodeId id, Point vector) {
    if (Body* body = simulation.find(id); body && can_move(*body))
        return check_size(vector).transform([&] { return body; });
    return fail(ErrorCode::unsupported,
                formatted("'{}' is {}", simulation.world.name(id),
                          simulation.find(id) ? "anchored, so physics can't move it" : "no rigid body or character"));
}

Result<Body*> character_of(World& world, NodeId id) {
    if (Body* body = simulation_of(world).find(id); body && body->traits.role == Role::character) return body;
    return fail(ErrorCode::unsupported, formatted("'{}' is no character body", world.name(id)));
}

/// Sets a node's velocity to `kept` times what it was, and `added`.
void change_velocity(World& world, const Body& body, float kept, Vec3 added) {
    const Vec2 flat{added.x, added.y};
    const auto change = [&](auto& velocity, auto more) { velocity = velocity * kept + more; };
    if (body.traits.role == Role::character)
        body.is_2d ? change(world.edit<CharacterBody2D>(body.id)->velocity, flat)
                   : change(world.edit<CharacterBody3D>(body.id)->velocity, added);
    else
        body.is_2d ? change(world.edit<RigidBody2D>(body.id)->linear_velocity, flat)
                   : change(world.edit<RigidBody3D>(body.id)->linear_velocity, added);
}

}  // namespace

Result<void> impulse(World& world, NodeId body, Point amount, std::optional<Point> at) {
    Simulation& simulation = simulation_of(world);
    if (const Result<void> sound = check_size(at.value_or(amount)); !sound) return sound;
    return mover_of(simulation, body, amount).transform([&](Body* found) {
        const Vec3 push = amount.xyz * simulation.settings().coefficient;
        if (found->traits.role == Role::character) {
            change_velocity(world, *found, 1, push);
            const Vec3 level = simulation.units(found->is_2d).flattened({push.x, 0, push.z});
            found->walk.shove = found->walk.shove + level;
            with_either<BasicCharacterBody>(world, body,
                                            [&](const auto& node) { found->velocity = in_space(node.velocity); });
            return;
        }
        if (!found->takes_part()) return;
        Space& space = *simulation.space(found->is_2d);
        space.bodies().AddImpulse(found->handle, space.units.in(push),
                                  at ? space.units.in(at->xyz) : simulation.jolt_of(*found).GetCenterOfMassPosition());
        space.bodies().ActivateBody(found->handle);
        simulation.write_velocity(*found);
        simulation.unsettle(*found);
    });
}

Result<void> launch(World& world, NodeId body, Point velocity) {
    return mover_of(simulation_of(world), body, velocity).transform([&](const Body* found) {
        change_velocity(world, *found, 0, velocity.xyz);
    });
}

Result<std::vector<NodeId>> explode(World& world, Point centre, float radius, float strength, const Filter& filter) {
    Result<std::vector<NodeId>> reached = overlap(world, Shape::sphere(radius), centre, filter);
    if (!reached) return reached;
    for (const NodeId id : *reached) {
        const Body& body = *world.system<Simulation>().find(id);
        const Vec3 offset = body.pose.position - centre.xyz;
        const float share = 1 - length(offset) / radius;
        if (!can_move(body) || share <= 0) continue;
        const Vec3 way = normalize(offset) == Vec3{} ? Vec3{0, 1, 0} : normalize(offset);
        if (const Result<void> pushed = impulse(world, id, way * (strength * share)); !pushed) return fail(pushed);
    }
    return reached;
}

Result<void> teleport(World& world, NodeId node, Point position) {
    simulation_of(world).let_leap(node);
    if (world.set_world_position(node, position.xyz)) return {};
    return fail(ErrorCode::unsupported, formatted("'{}' has no transform", world.name(node)));
}

Result<Footing> footing(World& world, NodeId character) {
    return character_of(world, character).transform([](const Body* body) { return body->walk.footing; });
}

Result<void> move(World& world, NodeId character, Point displacement) {
    return character_of(world, character).and_then([&](Body* body) {
        return check_size(displacement).transform([&] {
            if (body->takes_part()) body->walk.asked = body->walk.asked + Point(displacement.xyz, body->is_2d).xyz;
        });
    });
}

Result<void> drop_through(World& world, NodeId character) {
    return character_of(world, character).transform([](Body* body) { body->walk.dropping = body->pose.position.y; });
}

}  // namespace osier::physics
