#pragma once

#include "osier/scene/physics_settings.hpp"
#include "physics/jolt.hpp"

namespace osier::physics {

/// Both Jolt's object layers and its broad phase's. Only what is `moving` is simulated, against itself and `fixed`.
enum class Layer : std::uint8_t { fixed, moving, area, bones, sound };

/// A set of them, as Jolt's queries take it.
class Layers final : public JPH::BroadPhaseLayerFilter {
public:
    Layers(std::initializer_list<Layer> layers) {
        for (const Layer layer : layers) bits_ |= 1u << std::to_underlying(layer);
    }
    [[nodiscard]] bool ShouldCollide(JPH::BroadPhaseLayer layer) const override {
        return (bits_ >> layer.GetValue() & 1) != 0;
    }

private:
    unsigned bits_ = 0;
};

/// Lets through the bodies, given by their nodes' indices, that a function takes.
template <class Takes>
class BodiesThat final : public JPH::BodyFilter {
public:
    explicit BodiesThat(Takes takes) : takes_(std::move(takes)) {}
    [[nodiscard]] bool ShouldCollideLocked(const JPH::Body& body) const override {
        return takes_(static_cast<std::uint32_t>(body.GetUserData()));
    }

private:
    Takes takes_;
};

/// Hands each hit to a function.
template <class Base, class Visit>
struct EachHit final : Base {
    explicit EachHit(Visit given) : visit(std::move(given)) {}
    void AddHit(const typename Base::ResultType& hit) override { visit(hit); }

    Visit visit;
};

/// Jolt's world for one dimension. A body's user data is its node's index.
class Space {
public:
    /// The listener must outlive it.
    Space(Units given, const PhysicsSettings& settings, JPH::ContactListener& listener);
    Space(const Space&) = delete;
    Space& operator=(const Space&) = delete;
    ~Space();

    [[nodiscard]] JPH::BodyInterface& bodies() { return system.GetBodyInterfaceNoLock(); }
    [[nodiscard]] JPH::Body* find(JPH::BodyID id) const { return system.GetBodyLockInterfaceNoLock().TryGetBody(id); }

    void add(JPH::BodyID id, const JPH::BodyCreationSettings& settings, bool is_awake);
    void remove(JPH::BodyID id);
    void wake_around(const JPH::AABox& bounds);
    /// False if contacts were lost for want of room.
    bool step(float dt, unsigned threads);

    /// The node indices of the bodies whose bounds meet the box, in order. It lasts until the next call.
    [[nodiscard]] std::span<const std::uint32_t> near(const JPH::AABox& box, const Layers& layers) const;

    [[nodiscard]] std::string save() const;
    /// Once it has the same bodies and constraints again.
    void restore(const std::string& saved);

    const Units units;
    JPH::PhysicsSystem system;
    std::vector<JPH::Ref<JPH::Constraint>> constraints;  ///< In Jolt's own order.

private:
    struct Workers;

    std::unique_ptr<Workers> workers_;
    std::size_t added_since_step_ = 0;
    mutable std::vector<std::uint32_t> near_;
};

[[nodiscard]] inline JPH::AABox grown(JPH::AABox box, float margin) {
    box.ExpandBy(JPH::Vec3::sReplicate(margin));
    return box;
}

/// Finds where two shapes overlap, or are within `gap` metres. The axis of a hit points from the first into the second.
void collide(const JPH::TransformedShape& first, const JPH::TransformedShape& second, float gap,
             JPH::CollideShapeCollector& collector);
template <std::invocable<const JPH::CollideShapeResult&> Visit>
void collide(const JPH::TransformedShape& first, const JPH::TransformedShape& second, float gap, Visit visit) {
    EachHit<JPH::CollideShapeCollector, Visit> each(std::move(visit));
    collide(first, second, gap, each);
}
[[nodiscard]] bool are_within(const JPH::TransformedShape& first, const JPH::TransformedShape& second, float gap);
[[nodiscard]] std::optional<JPH::CollideShapeResult> deepest(const JPH::TransformedShape& first,
                                                             const JPH::TransformedShape& second, float gap);
[[nodiscard]] JPH::TransformedShape placed(const JPH::Shape& shape, JPH::Vec3Arg position, JPH::QuatArg rotation);

}  // namespace osier::physics
