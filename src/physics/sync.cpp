#include <Jolt/Physics/Collision/Shape/EmptyShape.h>

#include "physics/simulation.hpp"

namespace osier::physics {
namespace {

bool is_body(Role role) { return role >= Role::fixed; }

bool is_within_reach(const Affine3& map) {
    return length(map.origin()) + length(map.x_axis()) + length(map.y_axis()) + length(map.z_axis()) < 1e12f;
}

/// `place`, and then the node's local transform if it is of that dimension.
Affine3 with_local(const World& world, const Affine3& place, NodeId id, bool is_3d) {
    if (const auto* deep = world.get<Node3D>(id); deep && is_3d) return place * deep->matrix();
    if (const auto* flat = world.get<Node2D>(id); flat && !is_3d) return place * flat->matrix();
    return place;
}

/// Of a node in the own space of one above it. It is `place`, the product of the local transforms, where that agrees,
/// since those are exact.
Affine3 place_under(const World& world, NodeId id, NodeId above, const Affine3& place) {
    const Affine3 outer = world.world_matrix(above), own = world.world_matrix(id);
    return nearly_equal(outer * place, own, length(own.origin())) ? place : inverse(outer) * own;
}

void mark(std::set<NodeId>& members, NodeId id, bool is_member) {
    if (is_member)
        members.insert(id);
    else
        members.erase(id);
}

}  // namespace

const TypeRole& Simulation::role_of(NodeId id) const {
    static constexpr TypeRole none;
    const TypeInfo* type = world.type_of(id);
    return type ? roles_[type->index] : none;
}

Simulation::BodiesAbove Simulation::bodies_above(NodeId id) {
    return bodies_above_.of(
        world.parent(id), [&](NodeId here) { return world.parent(here); },
        [&](BodiesAbove above, NodeId here) {
            return is_body(role_of(here).role) ? BodiesAbove{here, above.count + 1} : above;
        });
}

NodeId Simulation::owner_of(NodeId id) {
    const NodeId above = bodies_above(id).nearest;
    return above && world.is_3d(above) == world.is_3d(id) ? above : NodeId{};
}

void Simulation::sync() {
    if (state_.mesh_takers.empty()) state_.meshes_edited.drain([](NodeId) {});
    if (state_.bodies.empty() && state_.edited.empty()) return state_.regrouped.drain([](NodeId) {});
    world.update_transforms();
    if (state_.edited.empty() && state_.moved.empty() && state_.regrouped.empty() && state_.meshes_edited.empty())
        return;

    bodies_above_.forget();
    const bool was_blended = state_.is_blended;
    unblend();
    world.update_transforms();
    state_.edited.drain([&](NodeId id) { take_change(id, true); });
    state_.meshes_edited.drain([&](NodeId id) { take_change(id, true); });
    state_.moved.drain([&](NodeId id) { take_change(id, false); });
    state_.regrouped.drain([&](NodeId top) {
        if (!world.valid(top)) return;
        for (const NodeId id : tree::family(world.hierarchy(), top)) {
            take_change(id, false);
            if (is_body(role_of(id).role)) stale_.add(id);
        }
    });
    misshapen_.drain([&](NodeId id) { refresh(id, true); });
    stale_.drain([&](NodeId id) { refresh(id, false); });
    stale_joints_.drain([&](NodeId id) { refresh_joint(id); });
    if (was_blended) blend();
}

void Simulation::take_change(NodeId id, bool was_edited) {
    const TypeRole& type = role_of(id);
    if (is_body(type.role)) {
        const Body* body = find(id);
        if (!body || (was_edited && type.gather))
            misshapen_.add(id);
        else if (was_edited || world.world_matrix(id) != body->seen || world.is_suspended(id) == body->takes_part())
            stale_.add(id);
    } else if (type.role == Role::joint) {
        stale_joints_.add(id);
    } else if (Body* gone = find(id)) {
        forget(*gone);
    } else if (const Joint* joint = state_.joints.find(id.index); joint && joint->id == id) {
        refresh_joint(id);
    } else {
        check_source(id, was_edited);
    }
}

void Simulation::check_source(NodeId id, bool was_edited) {
    const Source* known = state_.sources.find(id.index);
    if (known && known->id != id) known = nullptr;
    const Role role = role_of(id).role;
    NodeId owner = role == Role::none ? NodeId{} : owner_of(id);
    if (role == Role::mesh && !state_.mesh_takers.contains(owner)) owner = {};
    if (known && owner == known->owner && !was_edited) {
        const Affine3 now = world.world_matrix(id);
        if (nearly_equal(world.world_matrix(owner) * known->place, now, length(now.origin()))) return;
    }
    if (owner) misshapen_.add(owner);
    if (!owner && role == Role::shape && was_edited) state_.doubtful.push_back(id);
    if (!known) return;
    if (world.valid(known->owner)) misshapen_.add(known->owner);
    state_.sources.erase(id.index);
}

void Simulation::reshape(Body& body) {
    start_jolt();
    const bool walks = body.traits.role == Role::character;
    ShapeBuilder builder(units(body.is_2d), body.traits.is_free() || walks, shapes, walks ? skin : 0);
    body.has_outlines = body.has_one_way = body.has_pieces = false;
    std::vector<Piece> pieces;
    std::vector<NodeId> givers;
    std::vector<std::pair<NodeId, Affine3>> waiting{{body.id, {}}};  // With the product of the locals down to each.
    while (!waiting.empty()) {
        const auto [id, locals] = waiting.back();
        waiting.pop_back();
        for (NodeId child = world.hierarchy().links(id).last_child; child;
             child = world.hierarchy().links(child).previous)
            if (!is_body(role_of(child).role))
                waiting.emplace_back(child, with_local(world, locals, child, !body.is_2d));
        const TypeRole& type = role_of(id);
        const bool is_own = id == body.id;
        if (!type.gather || world.is_3d(id) == body.is_2d || (type.role == Role::mesh && !body.traits.takes_meshes))
            continue;
        const Affine3 place = place_under(world, id, body.id, locals);
        if (!is_own) state_.sources[id.index] = {id, body.id, place};
        type.gather(world, id, pieces);
        body.has_pieces = true;
        for (Piece& piece : std::span(pieces).subspan(givers.size())) {
            piece.place = body.stretch * place * piece.place;
            builder.make_room_for(piece);
        }
        givers.resize(pieces.size(), id);
    }
    for (const auto& [piece, id] : std::views::zip(pieces, givers)) {
        body.has_outlines |= piece.is_outlined;
        body.has_one_way |= piece.is_one_way;
        if (const char* problem = builder.add(piece))
            world.warn(id, formatted("the shape of '{}' {}", world.name(id), problem));
    }
    body.shape = builder.finish();
    if (!body.shape) body.shape = new JPH::EmptyShape();
    if (!body.has_pieces && role_of(body.id).needs_shapes) state_.doubtful.push_back(body.id);
}

void Simulation::refresh(NodeId id, bool reshapes) {
    const TypeRole& type = role_of(id);
    const Affine3 matrix = world.world_matrix(id);
    Traits traits = type.traits ? type.traits(world, id) : Traits{type.solid(world, id), type.role};
    if (!is_within_reach(matrix))
        world.warn(id, formatted("'{}' is too far away or too large to be a body", world.name(id)));
    traits.enabled &= !world.is_suspended(id) && is_within_reach(matrix) && !processor_problem();
    if (processor_problem()) world.warn(id, processor_problem());

    Body& body = state_.bodies[id.index];
    const bool is_new = std::exchange(body.id, id) != id;
    body.is_2d = !world.is_3d(id);
    body.depth = bodies_above(id).count;

    const Traits old = std::exchange(body.traits, traits);
    reshapes |=
        traits.takes_meshes != old.takes_meshes || traits.is_free() != old.is_free() || traits.enabled != old.enabled;
    bool remakes = traits != old;
    if (std::exchange(body.seen, matrix) != matrix || is_new || !old.enabled) {
        const Split split(matrix);
        if (is_new || !nearly_equal(split.stretch, body.stretch))
            std::tie(body.stretch, reshapes) = std::pair(split.stretch, true);
        remakes |= place(body, split.pose);
    }
    if (remakes || reshapes) {
        leave(body);
        if (traits.enabled && reshapes) reshape(body);
        if (traits.enabled) enter(body);
        mark(state_.characters, id, body.takes_part() && traits.role == Role::character);
        mark(state_.areas, id, body.takes_part() && traits.role == Role::area);
        mark(state_.outlined, id, body.takes_part() && body.has_outlines);
        mark(state_.mesh_takers, id, traits.takes_meshes);
    }
    if (body.takes_part() && traits.is_free()) read_velocity(body);
}

void Simulation::forget(Body& body) {
    const NodeId id = body.id;
    leave(body);
    for (const Touch& touch : body.touches)
        std::erase_if(find(touch.other)->touches, [&](const Touch& other) { return other.other == id; });
    for (const Overlap& overlap : body.overlaps)
        std::erase_if(find(overlap.other)->overlaps, [&](const Overlap& other) { return other.other == id; });
    for (auto* members : {&state_.characters, &state_.areas, &state_.driven, &state_.outlined, &state_.mesh_takers})
        members->erase(id);
    state_.bodies.erase(id.index);
}

void Simulation::warn_of_doubts() {
    bodies_above_.forget();
    for (const NodeId id : state_.doubtful) {
        if (role_of(id).role == Role::shape && !owner_of(id) && (world.is_3d(id) || !allows_bare_2d_shapes))
            world.warn(id, formatted("the shape '{}' is under no body or area of its dimension", world.name(id)));
        if (const Body* body = find(id); body && body->traits.enabled && !body->has_pieces)
            world.warn(
                id, formatted("'{}' has no CollisionShape{} under it, so {}", world.name(id), body->is_2d ? "2D" : "3D",
                              body->traits.role == Role::sound ? "no sound meets it" : "nothing collides with it"));
        if (const Joint* joint = state_.joints.find(id.index); joint && joint->id == id && !joint->a)
            world.warn(id, formatted("the joint '{}' needs two different {} bodies, as 'body_a' and 'body_b'",
                                     world.name(id), joint->is_2d ? "2D" : "3D"));
    }
    state_.doubtful.clear();
}

}  // namespace osier::physics
