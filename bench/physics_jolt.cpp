// clang-format off
#include <Jolt/Jolt.h>
// clang-format on
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include "harness.hpp"
#include "physics.hpp"

namespace osier::bench {

// Osier's side has run first, and set Jolt up. The bodies are as its nodes' defaults make them.
PileRun bare_jolt_pile() {
    constexpr JPH::ObjectLayer fixed = 0, moving = 1;
    JPH::ObjectLayerPairFilterTable pairs(2);
    JPH::BroadPhaseLayerInterfaceTable layers(2, 2);
    for (const JPH::ObjectLayer layer : {fixed, moving}) {
        pairs.EnableCollision(moving, layer);
        layers.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(static_cast<std::uint8_t>(layer)));
    }
    const JPH::ObjectVsBroadPhaseLayerFilterTable trees(layers, 2, pairs, 2);
    JPH::TempAllocatorImpl scratch(64u << 20);
    JPH::JobSystemSingleThreaded jobs(JPH::cMaxPhysicsJobs);
    JPH::PhysicsSystem system;
    system.Init(65'536, 0, 65'536, 32'768, layers, trees, pairs);
    system.SetPhysicsSettings({.mPenetrationSlop = 0.005f, .mMinVelocityForRestitution = 0.25f});

    JPH::BodyInterface& bodies = system.GetBodyInterfaceNoLock();
    JPH::BodyCreationSettings floor(new JPH::BoxShape({100, 0.5f, 100}, 0), {0, -0.5f, 0}, JPH::Quat::sIdentity(),
                                    JPH::EMotionType::Static, fixed);
    auto* shape = new JPH::BoxShape(JPH::Vec3::sReplicate(0.5f));
    shape->SetDensity(1);
    JPH::BodyCreationSettings cube(shape, JPH::RVec3::sZero(), JPH::Quat::sIdentity(), JPH::EMotionType::Dynamic,
                                   moving);
    floor.mFriction = cube.mFriction = 0.7f;
    cube.mLinearDamping = cube.mAngularDamping = 0;
    cube.mMaxAngularVelocity = 400;
    cube.mMotionQuality = JPH::EMotionQuality::LinearCast;
    cube.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    cube.mMassPropertiesOverride.mMass = 1;
    bodies.CreateAndAddBody(floor, JPH::EActivation::DontActivate);
    std::vector<JPH::BodyID> ids;
    for (const auto& [position, rotation, scale] : pile_of_boxes()) {
        cube.mPosition = {position.x, position.y, position.z};
        cube.mRotation = {rotation.x, rotation.y, rotation.z, rotation.w};
        ids.push_back(bodies.CreateAndAddBody(cube, JPH::EActivation::Activate));
    }
    system.OptimizeBroadPhase();

    PileRun run{seconds_of([&] {
        for (int tick = 0; tick < pile_ticks; ++tick) system.Update(1.0f / 60, 1, &scratch, &jobs);
    })};
    for (const JPH::BodyID id : ids) run.mean_height += bodies.GetPosition(id).GetY() / static_cast<double>(ids.size());
    return run;
}

}  // namespace osier::bench
