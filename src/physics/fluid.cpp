#include "osier/physics/fluid.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>

#include "physics/simulation.hpp"

namespace osier::physics {
namespace {

/// The share of what a body displaces that moves with it. So nothing rises faster than twice gravity.
constexpr float added_mass = 0.5f;

/// Returns the share of it that is under the surface.
float lift(Space& space, JPH::Body& own, const Body& body, const Fluid::Sample& sample, float dt) {
    const JPH::Vec3 centre = own.GetCenterOfMassPosition();
    float whole = 0, under = 0;
    JPH::Vec3 lever = JPH::Vec3::sZero();
    own.GetSubmergedVolume({centre.GetX(), sample.level / space.units.per_metre, centre.GetZ()}, to_jolt(sample.normal),
                           whole, under, lever);
    if (!(whole > 0 && under > 0)) return 0;
    const float share = std::min(under / whole, 1.0f), density = std::max(body.traits.density, 1e-3f);
    const float buoyancy = sample.density / density;
    // What floats stays awake, or it would hang in the air if the water went.
    if (buoyancy > 1) {
        space.bodies().ActivateBody(own.GetID());
        own.ResetSleepTimer();
    }
    const JPH::MotionProperties& motion = *own.GetMotionProperties();
    if (!own.IsActive() || !(motion.GetInverseMass() > 0)) return share;

    const float displaced = std::min(buoyancy * share, 1e6f);  // In its own masses.
    const JPH::Vec3 gravity = space.system.GetGravity() * motion.GetGravityFactor();
    const JPH::Vec3 gain = gravity * (((1 - displaced) / (1 + added_mass * displaced) - 1) * dt);
    own.AddImpulse(gain / motion.GetInverseMass(), centre + to_jolt(space.units.flattened(from_jolt(lever))));

    const JPH::Vec3 flow = space.units.in(sample.flow), through = own.GetLinearVelocity() - flow;
    const float grip = sample.drag * std::min(std::max(displaced, share / density), 6.0f) * dt;
    own.SetLinearVelocityClamped(flow + through / (1 + grip * (2 + 0.6f * through.Length())));
    own.SetAngularVelocityClamped(own.GetAngularVelocity() / (1 + 3 * grip));
    return share;
}

}  // namespace

void immerse(World& world, Fluid& fluid, float dt) {
    Simulation& simulation = simulation_of(world);
    Space* space = simulation.space(fluid.is_2d);
    if (!space || fluid.bounds.empty()) return;
    const Units units = space->units;
    const JPH::AABox box(units.in(fluid.bounds.low), units.in(fluid.bounds.high));
    for (const std::uint32_t index : space->near(box, {Layer::moving})) {
        const Body& body = simulation.at(index);
        if (!body.traits.meets(fluid.collider)) continue;
        JPH::Body& own = simulation.jolt_of(body);
        const Vec3 centre = units.out(own.GetCenterOfMassPosition());
        const Vec3 half = units.out(own.GetWorldSpaceBounds().GetExtent());
        const float radius = std::max(half.x, half.z);
        const std::optional<Fluid::Sample> sample = fluid.sample(body.traits, centre, radius);
        if (!sample) continue;
        const float share = body.traits.is_free() ? lift(*space, own, body, *sample, dt)
                                                  : (sample->level - centre.y + half.y) / (2 * half.y);
        const Vec3 velocity = (body.to.position - body.from.position) * (1 / dt);
        if (share > 0 && share < 1) fluid.meet({body.id, centre, radius, length(velocity - sample->flow)});
    }
}

void find_shores(World& world, const Collider& collider, Vec2 from, float length, std::vector<float>& shores) {
    const Simulation& simulation = simulation_of(world);
    const Space* space = simulation.space(true);
    if (!space) return;
    for (const auto& [start, travel] : {std::pair(from.x, length), {from.x + length, -length}}) {
        const auto note = [&](const JPH::RayCastResult& hit) {
            if (hit.mFraction > 0) shores.push_back(start + travel * hit.mFraction);
        };
        EachHit<JPH::CastRayCollector, decltype(note)> each(note);
        space->system.GetNarrowPhaseQueryNoLock().CastRay(
            {space->units.in({start, from.y, 0}), space->units.in({travel, 0, 0})}, {}, each, Layers{Layer::fixed}, {},
            BodiesThat([&](std::uint32_t index) { return simulation.at(index).traits.meets(collider); }));
    }
}

}  // namespace osier::physics
