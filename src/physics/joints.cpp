#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>

#include "osier/scene/dimensions.hpp"
#include "physics/simulation.hpp"

namespace osier::physics {
namespace {

/// A joint node of any type.
struct Design : BasicJoint<Node3D> {
    enum class Kind : std::uint8_t { point, fixed, distance, hinge } kind = Kind::point;
    Swivel swivel;
    Vec3 axis{0, 0, 1};
    Vec2 distances;
};

template <class T>
void read(const World& world, NodeId id, Design::Kind kind, Design& design) {
    const T* node = world.get<T>(id);
    if (!node) return;
    design = {{node->body_a, node->body_b, in_space(node->anchor_a), in_space(node->anchor_b), node->enabled,
               node->collide_connected},
              kind};
    if constexpr (std::derived_from<T, Swivel>) design.swivel = *node;
    if constexpr (requires { node->axis; }) design.axis = node->axis;
    if constexpr (requires { node->max_distance; }) design.distances = {node->min_distance, node->max_distance};
}

Design design_of(const World& world, NodeId id) {
    using enum Design::Kind;
    Design design;
    read<PinJoint2D>(world, id, hinge, design);
    read<FixedJoint2D>(world, id, fixed, design);
    read<DistanceJoint2D>(world, id, distance, design);
    read<BallJoint3D>(world, id, point, design);
    read<FixedJoint3D>(world, id, fixed, design);
    read<DistanceJoint3D>(world, id, distance, design);
    read<HingeJoint3D>(world, id, hinge, design);
    return design;
}

template <class Settings>
Settings* between(JPH::Vec3Arg first, JPH::Vec3Arg second) {
    auto* settings = new Settings();
    settings->mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
    settings->mPoint1 = first;
    settings->mPoint2 = second;
    return settings;
}

JPH::TwoBodyConstraintSettings* settings_for(const Design& design, Units units, const Body& a, const Body& b,
                                             Quat relative) {
    const auto anchor = [&](const Body& body, Vec3 point) {
        return units.in(body.stretch.point(point)) - body.shape->GetCenterOfMass();
    };
    const JPH::Vec3 first = anchor(a, design.anchor_a), second = anchor(b, design.anchor_b);
    const JPH::Quat into_b = to_jolt(conjugate(relative));
    switch (design.kind) {
        case Design::Kind::point: return between<JPH::PointConstraintSettings>(first, second);
        case Design::Kind::fixed: {
            auto* weld = between<JPH::FixedConstraintSettings>(first, second);
            weld->mAxisX2 = into_b * weld->mAxisX1;
            weld->mAxisY2 = into_b * weld->mAxisY1;
            return weld;
        }
        case Design::Kind::distance: {
            auto* rope = between<JPH::DistanceConstraintSettings>(first, second);
            rope->mMaxDistance = std::max(design.distances.y, 0.0f) / units.per_metre;
            rope->mMinDistance = std::clamp(design.distances.x / units.per_metre, 0.0f, rope->mMaxDistance);
            return rope;
        }
        default: break;
    }
    auto* hinge = between<JPH::HingeConstraintSettings>(first, second);
    // An axis of turning is the other way round in a mirror.
    const Vec3 axis = a.stretch.direction(design.axis) * (a.stretch.determinant() < 0 ? -1.0f : 1.0f);
    hinge->mHingeAxis1 = to_jolt(normalize(axis)).NormalizedOr(JPH::Vec3::sAxisY());
    hinge->mNormalAxis1 = hinge->mHingeAxis1.GetNormalizedPerpendicular();
    hinge->mHingeAxis2 = into_b * hinge->mHingeAxis1;
    hinge->mNormalAxis2 = into_b * hinge->mNormalAxis1;
    const Vec2 limits = design.swivel.limits_deg.value_or({-180, 180});
    hinge->mLimitsMin = std::clamp(to_radians(limits.x), -pi, 0.0f);
    hinge->mLimitsMax = std::clamp(to_radians(limits.y), 0.0f, pi);
    hinge->mMotorSettings.SetTorqueLimit(std::max(design.swivel.motor_torque, 0.0f));
    return hinge;
}

}  // namespace

void Simulation::add_constraint(const Joint& joint) {
    Space& own = *space(joint.is_2d);
    JPH::TwoBodyConstraint* constraint = joint.settings->Create(jolt_of(*find(joint.a)), jolt_of(*find(joint.b)));
    own.constraints.emplace_back(constraint);
    own.system.AddConstraint(constraint);
    if (!(joint.swivel.motor_torque > 0)) return;
    auto& hinge = static_cast<JPH::HingeConstraint&>(*constraint);
    hinge.SetMotorState(JPH::EMotorState::Velocity);
    hinge.SetTargetAngularVelocity(joint.swivel.motor_speed);
}

void Simulation::attach(Joint& joint) {
    add_constraint(joint);
    state_.ledgers[joint.is_2d ? 1 : 0].joints.push_back(joint.id);
    for (const auto& [one, other] : {std::pair(joint.a, joint.b), {joint.b, joint.a}}) {
        Body& body = *find(one);
        if (joint.separates) body.joined.push_back(other);
        unsettle(body);
        if (body.traits.is_free()) space(joint.is_2d)->bodies().ActivateBody(body.handle);
    }
}

void Simulation::detach(Joint& joint) {
    if (!std::exchange(joint.settings, {})) return;
    // Jolt fills the gap with its last, and so do these.
    Space& own = *space(joint.is_2d);
    std::vector<NodeId>& order = state_.ledgers[joint.is_2d ? 1 : 0].joints;
    const auto index = static_cast<std::size_t>(std::ranges::find(order, joint.id) - order.begin());
    own.system.RemoveConstraint(own.constraints[index]);
    own.constraints[index] = own.constraints.back();
    order[index] = order.back();
    own.constraints.pop_back();
    order.pop_back();
    for (const auto& [one, other] : {std::pair(joint.a, joint.b), {joint.b, joint.a}}) {
        Body& body = *find(one);
        if (joint.separates) body.joined.erase(std::ranges::find(body.joined, other));
        unsettle(body);
        if (body.traits.is_free()) own.bodies().ActivateBody(body.handle);
    }
}

void Simulation::wake_joined(const Body& body) {
    for (const NodeId id : body.joints)
        if (const Joint& joint = *state_.joints.find(id.index); joint.settings)
            if (const Body& other = *find(joint.a == body.id ? joint.b : joint.a); other.traits.is_free())
                space(body.is_2d)->bodies().ActivateBody(other.handle);
}

void Simulation::refresh_joint(NodeId id) {
    Joint& joint = state_.joints[id.index];
    detach(joint);
    for (const NodeId end : {joint.a, joint.b})
        if (Body* body = find(end)) std::erase(body->joints, id);
    if (!world.valid(id)) return state_.joints.erase(id.index);

    const Design design = design_of(world, id);
    if (const Vec2 limits = design.swivel.limits_deg.value_or({}); limits.x > 0 || limits.y < 0)
        world.warn(id, "'limits_deg' has to take in 0, which is the angle that the joint begins at");
    if (design.distances.x > design.distances.y)
        world.warn(id, "'min_distance' is over 'max_distance', which counts for both");
    const bool is_on = design.enabled && !world.is_suspended(id),
               is_same = joint.a == design.body_a && joint.b == design.body_b;
    Body *a = find(design.body_a), *b = find(design.body_b);
    const auto fits = [&](const Body* body) {
        return body && body->is_2d != world.is_3d(id) && !body->traits.is_sensor();
    };
    if (!fits(a) || !fits(b) || a == b) {
        // It is no mistake that a body has been destroyed since.
        if (is_same && joint.a) return;
        joint = {.id = id, .is_2d = !world.is_3d(id)};
        if (is_on) state_.doubtful.push_back(id);
        return;
    }
    joint = {id,
             a->id,
             b->id,
             a->is_2d,
             !design.collide_connected,
             is_same && design.enabled ? joint.relative : std::nullopt,
             {},
             design.swivel};
    a->joints.push_back(id);
    b->joints.push_back(id);
    if (!is_on || !a->takes_part() || !b->takes_part() || (!a->traits.is_free() && !b->traits.is_free())) return;
    const Quat relative = joint.relative.value_or(normalize(conjugate(a->pose.rotation) * b->pose.rotation));
    joint.relative = relative;
    joint.settings = settings_for(design, units(joint.is_2d), *a, *b, relative);
    attach(joint);
}

}  // namespace osier::physics
