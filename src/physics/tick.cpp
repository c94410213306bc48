#include "osier/scene/dimensions.hpp"
#include "physics/simulation.hpp"

namespace osier::physics {
namespace {

void sort_once_each(std::vector<NodeId>& ids) {
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
}

Transform3D local_of(const World& world, const Body& body) {
    if (!body.is_2d) return *world.get<Node3D>(body.id);
    const Node2D& flat = *world.get<Node2D>(body.id);
    return {in_space(flat.position), in_space(flat.rotation), in_space(flat.scale, 1)};
}

bool turns(const Body& body) { return body.traits.is_free() && !body.traits.dynamics.lock_rotation; }

/// The local position and rotation that give a body this pose, with the scale that it has.
Pose under(const Affine3& parent, const Body& body, const Pose& pose, Vec3 scale) {
    const bool is_plain =
        parent.x_axis() == Vec3{1, 0, 0} && parent.y_axis() == Vec3{0, 1, 0} && parent.z_axis() == Vec3{0, 0, 1};
    if (is_plain && std::min({scale.x, scale.y, scale.z}) > 0) return {pose.position - parent.origin(), pose.rotation};
    const auto sign = [](float size) { return std::copysign(1.0f, size); };
    return Split(inverse(parent) * pose.matrix() * body.stretch *
                 Affine3::scaling({sign(scale.x), sign(scale.y), sign(scale.z)}))
        .pose;
}

}  // namespace

void Simulation::drive(float dt) {
    std::erase_if(state_.driven, [&](NodeId id) {
        Body& body = *find(id);

        if (!body.takes_part() || !body.traits.is_anchored()) return true;
        // It takes as long over its way as the game did, so its speed is steady however frames and ticks fall.
        body.from = body.to;
        body.to = mix(body.from, body.pose, body.lag > dt * 1.001f && body.from != body.pose ? dt / body.lag : 1);
        body.lag = std::max(body.lag - dt, 0.0f);
        put(body, body.from);
        JPH::BodyInterface& all = space(body.is_2d)->bodies();
        if (body.from == body.to) {
            all.SetLinearAndAngularVelocity(body.handle, JPH::Vec3::sZero(), JPH::Vec3::sZero());
            return true;
        }
        all.MoveKinematic(body.handle, units(body.is_2d).in(body.to.position), to_jolt(body.to.rotation), dt);
        all.ActivateBody(body.handle);
        state_.unsettled.push_back(id);
        return false;
    });
}

void Simulation::step_space(Space& space, float dt) {
    if (!space.step(dt, world.tasks().thread_count()))
        world.warn({},
                   "contacts were lost, so bodies may pass through each other; raise [physics] max_contacts and "
                   "max_body_pairs");
    take_reports(space);
    const std::span active(space.system.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody),
                           space.system.GetNumActiveBodies(JPH::EBodyType::RigidBody));
    for (const JPH::BodyID handle : active)
        if (const JPH::Body& body = *space.find(handle); body.IsDynamic())
            state_.awake.push_back(at(body.GetUserData()).id);
}

void Simulation::tick(float dt) {
    ticks_left_ -= ticks_left_ > 0 ? 1 : 0;
    sync();
    if (!spaces_[0] && !spaces_[1]) return;
    tick_length_ = dt;
    std::vector<NodeId>& stepped = state_.stepped;
    for (const NodeId id : stepped)
        if (Body* body = find(id)) body->from = body->to;
    for (const NodeId id : state_.unsettled)
        if (const Body* body = find(id); body && body->takes_part())
            space(body->is_2d)->bodies().InvalidateContactCache(body->handle);
    drive(dt);

    // Those that fall asleep in this step have still moved in it.
    stepped.swap(state_.awake);
    state_.awake.clear();
    for (const auto& space : spaces_)
        if (space) step_space(*space, dt);
    std::ranges::sort(state_.awake);
    if (stepped != state_.awake) {
        // Two sorted halves are a worst case of the sort, so only the few that have just woken are added.
        sort_once_each(stepped);
        const std::size_t known = stepped.size();
        for (const NodeId id : state_.awake)
            if (!std::ranges::binary_search(std::span(stepped).first(known), id)) stepped.push_back(id);
        if (stepped.size() != known) sort_once_each(stepped);
    }
    std::erase_if(stepped, [&](NodeId id) {
        Body* body = find(id);
        if (!body || !body->takes_part() || !body->traits.is_free()) return true;
        const JPH::Body& own = jolt_of(*body);
        body->from = body->pose;
        body->pose = body->to = {units(body->is_2d).out(own.GetPosition()), from_jolt(own.GetRotation())};
        write_velocity(*body);
        return false;
    });
    for (const NodeId id : state_.characters) {
        Body& body = *find(id);
        walk(body, dt);
        if (body.from != body.to) stepped.push_back(id);
    }
    ++state_.ticks;
    write_poses(stepped);
    // Areas and bodies under those that moved have moved too. Shapes have kept their places in their bodies.
    state_.moved.drain([&](NodeId id) {
        if (const Body* body = find(id); body && body->seen != world.world_matrix(id)) state_.moved.add(id);
    });
    sync();

    sort_once_each(state_.unsettled);
    for (const auto* ids : {&stepped, &state_.unsettled}) {
        for (const NodeId id : *ids) {
            Body* body = find(id);
            if (body) check_touches(*body);
            if (body && (!state_.areas.empty() || !body->overlaps.empty())) check_overlaps(*body);
        }
    }
    state_.unsettled.clear();
    tell(ticks_left_ == 0);
}

void Simulation::for_local_poses(std::span<const NodeId> ids, const auto& pose_of, const auto& write) {
    const auto visit = [&](const Body& body, const Affine3& parent) {
        const Transform3D local = local_of(world, body);
        if (std::isnormal(parent.determinant())) write(body, local, under(parent, body, pose_of(body), local.scale));
    };
    // Reading a matrix after each write would bring the transforms up to date each time.
    parents_.assign_range(std::views::transform(ids, [&](NodeId id) { return world.parent_matrix(id); }));
    nested_.clear();
    for (const auto& [id, parent] : std::views::zip(ids, parents_)) {
        if (const Body& body = *find(id); body.depth == 0)
            visit(body, parent);
        else
            nested_.push_back(id);
    }
    std::ranges::sort(nested_, {}, [&](NodeId id) { return std::pair(find(id)->depth, id); });
    for (const NodeId id : nested_) visit(*find(id), world.parent_matrix(id));
}

void Simulation::write_poses(std::span<const NodeId> ids) {
    for_local_poses(
        ids, [](const Body& body) { return body.pose; },
        [&](const Body& body, const Transform3D& old, const Pose& pose) {
            if (!body.is_2d) {
                *world.edit<Node3D>(body.id) = {pose.position, turns(body) ? pose.rotation : old.rotation, old.scale};
                return;
            }
            const auto node = world.edit<Node2D>(body.id);
            node->position = {pose.position.x, pose.position.y};
            if (turns(body)) node->rotation = angle_in_plane(pose.rotation);
        });
    for (const NodeId id : ids) find(id)->seen = world.world_matrix(id);
}

void Simulation::blend() {
    const auto lead_of = [&](const Body& body) {
        // A platform is drawn where it was last put, which the ticks have yet to catch up with.
        const Body* floor = find(body.walk.footing.floor);
        if (!floor || !state_.driven.contains(floor->id)) return Vec3{};
        return floor->pose.position - mix(floor->from.position, floor->to.position, state_.blend);
    };
    std::vector<NodeId>& ids = state_.blended;
    for (const NodeId id : state_.blend < 1 ? std::span(state_.stepped) : std::span<NodeId>())
        if (const Body* body = find(id);
            body && body->takes_part() && body->from != body->to && !body->traits.is_anchored())
            ids.push_back(id);
    for (const NodeId id : state_.characters)
        if (const Body& body = *find(id); (state_.blend == 1 || body.from == body.to) && lead_of(body) != Vec3{})
            ids.push_back(id);
    state_.is_blended = true;
    if (ids.empty()) return;

    for_local_poses(
        ids,
        [&](const Body& body) {
            const Pose between = mix(body.from, body.to, state_.blend);
            return Pose{between.position + lead_of(body), between.rotation};
        },
        [&](const Body& body, const Transform3D& local, const Pose& pose) {
            world.set_offset(body.id,
                             Transform3D{pose.position - local.position,
                                         turns(body) ? conjugate(normalize(local.rotation)) * pose.rotation : Quat{}});
        });
    pass_over_moves();
}

void Simulation::pass_over_moves() {
    world.update_transforms();
    state_.moved.drain([](NodeId) {});
}

void Simulation::unblend() {
    for (const NodeId id : state_.blended) world.set_offset(id, std::nullopt);
    state_.blended.clear();
    state_.is_blended = false;
}

}  // namespace osier::physics
