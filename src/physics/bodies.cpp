#include <Jolt/Physics/Body/BodyCreationSettings.h>

#include "osier/scene/dimensions.hpp"
#include "physics/simulation.hpp"

namespace osier::physics {
namespace {

constexpr float top_speed = 5000, top_spin = 400;  // Metres, and radians, a second.

/// An anchored body that goes further than this and its own size at once is taken to have been teleported.
constexpr float longest_stride = 2;

JPH::EAllowedDOFs freedoms_of(const Dynamics& own) {
    const std::array locks{own.lock_x,          own.lock_y,          own.lock_z,
                           own.lock_rotation_x, own.lock_rotation_y, own.lock_rotation_z};
    unsigned bits = 0;
    for (std::size_t axis = 0; axis < locks.size(); ++axis) bits |= locks[axis] ? 0 : 1u << axis;
    return static_cast<JPH::EAllowedDOFs>(bits);
}

Vec3 finite(Vec3 vector) { return length(vector) < 1e15f ? vector : Vec3{}; }

}  // namespace

Space& Simulation::open_space(bool is_2d) {
    start_jolt();
    std::unique_ptr<Space>& own = spaces_[is_2d ? 1 : 0];
    if (!own) own = std::make_unique<Space>(units(is_2d), state_.settings, static_cast<JPH::ContactListener&>(*this));
    return *own;
}

JPH::BodyCreationSettings Simulation::settings_of(const Body& body) const {
    const Traits& traits = body.traits;
    const bool moves = traits.is_free() || traits.role == Role::character || (traits.is_anchored() && body.is_driven);
    const Layer layer = traits.role == Role::area    ? Layer::area
                        : traits.role == Role::bones ? Layer::bones
                        : traits.role == Role::sound ? Layer::sound
                        : moves                      ? Layer::moving
                                                     : Layer::fixed;
    JPH::BodyCreationSettings made(body.shape, units(body.is_2d).in(body.pose.position), to_jolt(body.pose.rotation),
                                   traits.is_free() ? JPH::EMotionType::Dynamic
                                   : moves          ? JPH::EMotionType::Kinematic
                                                    : JPH::EMotionType::Static,
                                   std::to_underlying(layer));
    made.mUserData = body.id.index;
    made.mFriction = traits.friction;
    made.mRestitution = traits.restitution;
    made.mEnhancedInternalEdgeRemoval = traits.is_anchored() && body.shape->GetType() != JPH::EShapeType::Convex;
    made.mMaxLinearVelocity = top_speed;
    made.mMaxAngularVelocity = top_spin;
    made.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    JPH::MassProperties& mass = made.mMassPropertiesOverride;
    if (traits.is_free()) mass = body.shape->GetMassProperties();
    if (!std::isnormal(mass.mMass)) mass.SetMassAndInertiaOfSolidBox(JPH::Vec3::sOne(), 1);
    if (!traits.is_free()) return made;

    const Dynamics& own = traits.dynamics;
    mass.ScaleToMass(std::clamp(own.mass > 0 ? own.mass : mass.mMass * traits.density, 1e-6f, 1e12f));
    made.mAllowedDOFs = freedoms_of(own);
    // A body with no shape has no thickness by which to cut up its sweep.
    if (own.continuous_collision_detection && body.shape->GetInnerRadius() > 0)
        made.mMotionQuality = JPH::EMotionQuality::LinearCast;
    made.mAllowSleeping = own.can_sleep;
    made.mLinearDamping = own.linear_damping;
    made.mAngularDamping = own.angular_damping;
    made.mGravityFactor = own.gravity_scale;
    return made;
}

void Simulation::enter(Body& body) {
    Space& own = open_space(body.is_2d);
    Ledger& ledger = state_.ledgers[body.is_2d ? 1 : 0];
    if (ledger.free_slots.empty()) {
        if (ledger.uses.size() >= state_.settings.max_bodies)
            return world.warn({},
                              formatted("some bodies are left out, since there are over {}; see [physics] max_bodies",
                                        with_thousands(state_.settings.max_bodies)));
        ledger.free_slots.push_back(static_cast<std::uint32_t>(ledger.uses.size()));
        ledger.uses.push_back(0);
    }
    const std::uint32_t slot = ledger.free_slots.back();
    ledger.free_slots.pop_back();
    body.handle = JPH::BodyID(slot, ++ledger.uses[slot]);
    body.velocity = body.spin = {};
    own.add(body.handle, settings_of(body), body.traits.is_free());
    if (!body.traits.is_sensor() && !body.traits.is_free()) own.wake_around(jolt_of(body).GetWorldSpaceBounds());
    for (const NodeId joint : body.joints)
        if (world.valid(joint)) stale_joints_.add(joint);
    unsettle(body);

    if (!body.traits.is_free() || body.traits.dynamics.lock_rotation) return;
    const std::optional<Vec3> above = plain_scale(Split(world.parent_matrix(body.id)).stretch);
    if (!above || !nearly_equal(above->x, above->y) || (!body.is_2d && !nearly_equal(above->x, above->z)))
        world.warn(
            body.id,
            formatted("'{}' is under a node that is scaled unevenly, so it won't look as it collides once it turns",
                      world.name(body.id)));
}

void Simulation::leave(Body& body) {
    if (!body.takes_part()) return;
    for (const NodeId joint : body.joints) detach(*state_.joints.find(joint.index));
    const JPH::AABox bounds = jolt_of(body).GetWorldSpaceBounds();
    space(body.is_2d)->remove(body.handle);
    if (!body.traits.is_sensor()) space(body.is_2d)->wake_around(bounds);
    state_.ledgers[body.is_2d ? 1 : 0].free_slots.push_back(std::exchange(body.handle, {}).GetIndex());
    unsettle(body);
}

void Simulation::put(const Body& body, const Pose& pose) const {
    space(body.is_2d)
        ->bodies()
        .SetPositionAndRotation(body.handle, units(body.is_2d).in(pose.position), to_jolt(pose.rotation),
                                JPH::EActivation::DontActivate);
}

bool Simulation::place(Body& body, const Pose& pose) {
    const Pose old = std::exchange(body.pose, pose);
    if (!body.takes_part() || !body.traits.enabled) {
        body.from = body.to = pose;
        body.placed_at = state_.ticks;
        return false;
    }
    Space& own = *space(body.is_2d);
    const JPH::AABox before = jolt_of(body).GetWorldSpaceBounds();
    const float distance = own.units.in(pose.position - old.position).Length();
    put(body, pose);
    unsettle(body);
    if (body.traits.is_anchored() && body.placed_at != state_.ticks &&
        distance < longest_stride + 2 * body.shape->GetInnerRadius()) {
        state_.driven.insert(body.id);
        const SceneClock& clock = world.clock();
        if (is_ticking_)
            body.lag = std::max(body.lag, static_cast<float>(clock.tick));
        else if (std::exchange(body.moved_in, world.frame()) != world.frame())
            body.lag = static_cast<float>(
                std::min(body.lag + world.frame_length() * clock.rate(), clock.tick * SceneClock::most_ticks));
        return !std::exchange(body.is_driven, true);
    }

    // One that was only turned, as a character is to face its way, goes on being shown between its places.
    const bool has_leapt =
        body.placed_at == state_.ticks || distance > 1e-5f * (1 + own.units.in(old.position).Length());
    body.from = has_leapt ? pose : Pose{body.from.position, pose.rotation};
    body.to = pose;
    if (has_leapt) body.walk.footing.floor = {};
    if (body.traits.is_sensor()) return false;
    own.wake_around(before);
    own.wake_around(jolt_of(body).GetWorldSpaceBounds());
    wake_joined(body);
    return false;
}

void Simulation::let_leap(NodeId top) {
    if (!world.valid(top)) return;
    unblend();
    for (const NodeId id : tree::family(world.hierarchy(), top))
        if (Body* body = find(id)) body->placed_at = state_.ticks;
}

void Simulation::unsettle(Body& body) {
    for (Touch& touch : body.touches) touch.is_watched = false;
    std::vector<NodeId>& ids = state_.unsettled;
    ids.push_back(body.id);
    // In a pause no tick comes to empty it.
    if (ids.size() < 2 * state_.bodies.size() + 64) return;
    std::erase_if(ids, [&](NodeId id) { return !find(id); });
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
}

void Simulation::read_velocity(Body& body) {
    Vec3 velocity, spin;
    if (const auto* flat = world.get<RigidBody2D>(body.id))
        std::tie(velocity, spin) = std::pair(in_space(flat->linear_velocity), Vec3{0, 0, flat->angular_velocity});
    if (const auto* deep = world.get<RigidBody3D>(body.id))
        std::tie(velocity, spin) = std::pair(deep->linear_velocity, deep->angular_velocity);
    if (velocity == body.velocity && spin == body.spin) return;
    std::tie(body.velocity, body.spin) = std::pair(velocity, spin);
    space(body.is_2d)
        ->bodies()
        .SetLinearAndAngularVelocity(body.handle, units(body.is_2d).in(finite(velocity)), to_jolt(finite(spin)));
    space(body.is_2d)->bodies().ActivateBody(body.handle);
    unsettle(body);
}

void Simulation::write_velocity(Body& body) {
    const JPH::Body& own = jolt_of(body);
    body.velocity = units(body.is_2d).out(own.GetLinearVelocity());
    body.spin = from_jolt(own.GetAngularVelocity());
    if (body.is_2d) {
        RigidBody2D& node = *world.owned<RigidBody2D>(body.id);
        node.linear_velocity = {body.velocity.x, body.velocity.y};
        node.angular_velocity = body.spin.z;
    } else {
        RigidBody3D& node = *world.owned<RigidBody3D>(body.id);
        node.linear_velocity = body.velocity;
        node.angular_velocity = body.spin;
    }
}

}  // namespace osier::physics
