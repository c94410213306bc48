#include "physics/space.hpp"

#include <cstring>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/StateRecorderImpl.h>
#include <Jolt/RegisterTypes.h>

#include "osier/physics/physics.hpp"

namespace osier::physics {
namespace {

// ThreadSanitizer can't see the atomics inside Jolt's library.
#if __has_feature(thread_sanitizer)
constexpr bool may_use_threads = false;
#else
constexpr bool may_use_threads = true;
#endif

/// With fewer awake, waking other threads costs more than it saves.
constexpr std::size_t bodies_worth_threads = 128;

bool meet(unsigned first, unsigned second) {
    constexpr unsigned moving = std::to_underlying(Layer::moving);
    return std::max(first, second) == moving;
}

struct Rules final : JPH::BroadPhaseLayerInterface, JPH::ObjectVsBroadPhaseLayerFilter, JPH::ObjectLayerPairFilter {
    [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return std::to_underlying(Layer::sound) + 1; }
    [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(static_cast<std::uint8_t>(layer));
    }
    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer first, JPH::BroadPhaseLayer second) const override {
        return meet(first, second.GetValue());
    }
    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer first, JPH::ObjectLayer second) const override {
        return meet(first, second);
    }
};

}  // namespace

const char* processor_problem() {
    __builtin_cpu_init();
    const bool runs =
        __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("popcnt");
    return runs ? nullptr : "this processor lacks AVX2, which Osier's physics library (Jolt) was built for";
}

void start_jolt() {
    [[maybe_unused]] static const bool has_started = [] {
        JPH::RegisterDefaultAllocator();
        // A host that uses Jolt itself may have done the rest.
        if (JPH::Factory::sInstance) return true;
        JPH::Factory::sInstance = new JPH::Factory();
        JPH::RegisterTypes();
        return true;
    }();
}

struct Space::Workers {
    Rules rules;
    JPH::TempAllocatorImplWithMallocFallback scratch{64u << 20};
    JPH::JobSystemSingleThreaded alone{JPH::cMaxPhysicsJobs};
    std::optional<JPH::JobSystemThreadPool> pool;
};

Space::Space(Units given, const PhysicsSettings& settings, JPH::ContactListener& listener)
    : units(given), workers_(std::make_unique<Workers>()) {
    const Rules& rules = workers_->rules;
    system.Init(settings.max_bodies, 0, settings.max_body_pairs, settings.max_contacts, rules, rules, rules);
    system.SetContactListener(&listener);
    system.SetGravity(to_jolt(units.flattened(settings.gravity * settings.coefficient)));
    // Jolt's own 2 cm would show as two pixels, and its 1 m/s would keep a slow ball from bouncing.
    system.SetPhysicsSettings({.mPenetrationSlop = 0.005f, .mMinVelocityForRestitution = 0.25f});
}

Space::~Space() = default;

void Space::add(JPH::BodyID id, const JPH::BodyCreationSettings& settings, bool is_awake) {
    bodies().CreateBodyWithID(id, settings);
    bodies().AddBody(id, is_awake ? JPH::EActivation::Activate : JPH::EActivation::DontActivate);
    // Only a step rebuilds the trees, and a paused game could else use up their nodes.
    if (++added_since_step_ < 64 + system.GetNumBodies() / 4) return;
    system.OptimizeBroadPhase();
    added_since_step_ = 0;
}

void Space::remove(JPH::BodyID id) {
    bodies().RemoveBody(id);
    bodies().DestroyBody(id);
}

void Space::wake_around(const JPH::AABox& bounds) {
    const JPH::AABox box = grown(bounds, system.GetPhysicsSettings().mSpeculativeContactDistance);
    // The broad phase's own bounds depend on when it was last rebuilt.
    const auto wake = [&](JPH::BodyID id) {
        if (const JPH::Body& body = *find(id); body.IsDynamic() && body.GetWorldSpaceBounds().Overlaps(box))
            bodies().ActivateBody(id);
    };
    EachHit<JPH::CollideShapeBodyCollector, decltype(wake)> each(wake);
    system.GetBroadPhaseQuery().CollideAABox(box, each, Layers{Layer::moving});
}

bool Space::step(float dt, unsigned threads) {
    const bool is_shared =
        may_use_threads && threads > 1 && system.GetNumActiveBodies(JPH::EBodyType::RigidBody) >= bodies_worth_threads;
    if (is_shared && !workers_->pool)
        workers_->pool.emplace(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers,
                               static_cast<int>(std::min(threads, 32u)) - 1);
    JPH::JobSystem* jobs = &workers_->alone;
    if (is_shared && workers_->pool) jobs = &*workers_->pool;
    return system.Update(dt, 1, &workers_->scratch, jobs) == JPH::EPhysicsUpdateError::None;
}

std::span<const std::uint32_t> Space::near(const JPH::AABox& box, const Layers& layers) const {
    near_.clear();
    const auto list = [&](JPH::BodyID id) { near_.push_back(static_cast<std::uint32_t>(find(id)->GetUserData())); };
    EachHit<JPH::CollideShapeBodyCollector, decltype(list)> each(list);
    system.GetBroadPhaseQuery().CollideAABox(box, each, layers);
    std::ranges::sort(near_);
    return near_;
}

std::string Space::save() const {
    /// Jolt's own goes through a stream, which takes far longer than its many small writes do.
    struct Recorder final : JPH::StateRecorder {
        void WriteBytes(const void* data, std::size_t count) override {
            if (size + count > bytes.size()) bytes.resize(2 * (size + count));
            std::memcpy(&bytes[std::exchange(size, size + count)], data, count);
        }
        void ReadBytes(void*, std::size_t) override {}
        [[nodiscard]] bool IsEOF() const override { return true; }
        [[nodiscard]] bool IsFailed() const override { return false; }

        std::string bytes;
        std::size_t size = 0;
    } recorder;
    recorder.bytes.resize(128 * std::size_t{system.GetNumBodies()});
    system.SaveState(recorder);
    recorder.bytes.resize(recorder.size);
    return std::move(recorder.bytes);
}

void Space::restore(const std::string& saved) {
    JPH::StateRecorderImpl recorder;
    recorder.WriteBytes(saved.data(), saved.size());
    system.RestoreState(recorder);
}

void collide(const JPH::TransformedShape& first, const JPH::TransformedShape& second, float gap,
             JPH::CollideShapeCollector& collector) {
    JPH::CollideShapeSettings settings;
    settings.mMaxSeparationDistance = gap;
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    JPH::CollisionDispatch::sCollideShapeVsShape(first.mShape, second.mShape, first.GetShapeScale(),
                                                 second.GetShapeScale(), first.GetCenterOfMassTransform(),
                                                 second.GetCenterOfMassTransform(), {}, {}, settings, collector);
}

bool are_within(const JPH::TransformedShape& first, const JPH::TransformedShape& second, float gap) {
    JPH::AnyHitCollisionCollector<JPH::CollideShapeCollector> found;
    collide(first, second, gap, found);
    return found.HadHit();
}

std::optional<JPH::CollideShapeResult> deepest(const JPH::TransformedShape& first, const JPH::TransformedShape& second,
                                               float gap) {
    JPH::ClosestHitCollisionCollector<JPH::CollideShapeCollector> found;
    collide(first, second, gap, found);
    return found.HadHit() ? std::optional(found.mHit) : std::nullopt;
}

JPH::TransformedShape placed(const JPH::Shape& shape, JPH::Vec3Arg position, JPH::QuatArg rotation) {
    return {position + rotation * shape.GetCenterOfMass(), rotation, &shape, JPH::BodyID()};
}

}  // namespace osier::physics
