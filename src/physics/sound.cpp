#include "osier/physics/sound.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollidePointResult.h>
#include <Jolt/Physics/Collision/RayCast.h>

#include "physics/simulation.hpp"

namespace osier::physics {
namespace {

/// Metres. Shapes of one node that are nearer to each other along a line are one wall.
constexpr float widest_seam = 1e-3f;

/// Jolt reports the way into a convex shape and then, unless the line ends first, the way out.
class CrossingCollector final : public JPH::CastRayCollector {
public:
    CrossingCollector(const Simulation& simulation, const Space& space, const JPH::RRayCast& ray,
                      std::vector<Crossing>& found)
        : simulation_(simulation),
          space_(space),
          ray_(ray),
          length_(ray.mDirection.Length() * space.units.per_metre),
          found_(found) {}

    void AddHit(const JPH::RayCastResult& hit) override {
        const JPH::TransformedShape& solid = *GetContext();
        const JPH::Vec3 outward = solid.GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, ray_.GetPointOnRay(hit.mFraction));
        const bool is_front = outward.Dot(ray_.mDirection) < 0;
        const Vec3 normal = space_.units.direction(is_front ? outward : -outward);
        const float distance = hit.mFraction * length_;
        const NodeId node = simulation_.at(space_.find(solid.mBodyID)->GetUserData()).id;

        JPH::SubShapeID rest;
        if (solid.mShape->GetLeafShape(hit.mSubShapeID2, rest)->GetType() == JPH::EShapeType::Mesh) {
            found_.push_back({node, distance, distance, normal, normal, false, false, is_front});
            entered_.reset();
        } else if (const std::pair piece(node, hit.mSubShapeID2.GetValue()); entered_ == piece) {
            Crossing& crossing = found_.back();
            std::tie(crossing.exit, crossing.exit_normal, crossing.holds_end) = std::tuple(distance, normal, false);
        } else {
            found_.push_back({node, distance, length_, normal, normal, hit.mFraction <= 0, true});
            entered_ = piece;
        }
    }

private:
    const Simulation& simulation_;
    const Space& space_;
    JPH::RRayCast ray_;
    float length_;
    std::vector<Crossing>& found_;
    std::optional<std::pair<NodeId, std::uint32_t>> entered_;  ///< The shape of the last of `found_`.
};

/// Joins the stretches of one node that touch, and each front of a trimesh to the back that follows it.
void join_crossings(std::vector<Crossing>& found, float seam) {
    std::ranges::sort(found, {}, [](const Crossing& own) {
        return std::tuple(own.node, own.entry, own.exit, own.entry_normal.x, own.entry_normal.y, own.entry_normal.z);
    });
    std::size_t count = 0;
    for (const Crossing& next : found) {
        Crossing* last = count > 0 && found[count - 1].node == next.node ? &found[count - 1] : nullptr;
        const bool closes = last && last->is_open && !next.is_open && next.entry == next.exit;
        if (!last || !(closes || next.entry <= last->exit + seam)) {
            found[count++] = next;
        } else if (next.exit >= last->exit) {
            std::tie(last->exit, last->exit_normal, last->holds_end, last->is_open) =
                std::tuple(next.exit, next.exit_normal, next.holds_end, next.is_open);
        }
    }
    found.resize(count);
    std::ranges::sort(found, {}, [](const Crossing& own) { return std::pair(own.entry, own.node); });
}

}  // namespace

void add_sound_type(World& world, TypeSlot type, Solid (*solid_of)(const World&, NodeId), bool needs_shapes) {
    world.system<Simulation>().add_type(type, {.role = Role::sound, .solid = solid_of, .needs_shapes = needs_shapes});
}

bool has_geometry(const World& world, bool is_2d) {
    const Space* space = world.system<Simulation>().space(is_2d);
    return space && space->system.GetNumBodies() > 0;
}

Bounds bounds_of(const World& world, NodeId node) {
    const Simulation& simulation = world.system<Simulation>();
    const Body* body = simulation.find(node);
    if (!body || !body->takes_part() || !body->has_pieces) return {};
    const JPH::AABox box = simulation.jolt_of(*body).GetWorldSpaceBounds();
    const Units units = simulation.units(body->is_2d);
    return {units.out(box.mMin), units.out(box.mMax)};
}

void find_crossings(const World& world, Point from, Point to, std::vector<Crossing>& found) {
    found.clear();
    const Simulation& simulation = world.system<Simulation>();
    const Space* space = simulation.space(from.is_2d);
    if (!space || !(length(from.xyz) + length(to.xyz) < 1e12f) || !(length(to.xyz - from.xyz) > 1e-6f)) return;
    const JPH::RRayCast ray{space->units.in(from.xyz), space->units.in(to.xyz - from.xyz)};
    JPH::RayCastSettings settings;
    settings.SetBackFaceMode(JPH::EBackFaceMode::CollideWithBackFaces);
    CrossingCollector collector(simulation, *space, ray, found);
    space->system.GetNarrowPhaseQueryNoLock().CastRay(ray, settings, collector,
                                                      Layers{Layer::fixed, Layer::moving, Layer::area, Layer::sound});
    if (found.size() > 1) join_crossings(found, widest_seam * space->units.per_metre);
}

void find_sound_nodes_at(const World& world, Point point, std::vector<NodeId>& found) {
    found.clear();
    const Simulation& simulation = world.system<Simulation>();
    const Space* space = simulation.space(point.is_2d);
    if (!space || !(length(point.xyz) < 1e12f)) return;
    const auto list = [&](const JPH::CollidePointResult& hit) {
        const NodeId node = simulation.at(space->find(hit.mBodyID)->GetUserData()).id;
        if (!std::ranges::contains(found, node)) found.push_back(node);
    };
    EachHit<JPH::CollidePointCollector, decltype(list)> each(list);
    space->system.GetNarrowPhaseQueryNoLock().CollidePoint(space->units.in(point.xyz), each, Layers{Layer::sound});
    std::ranges::sort(found);
}

}  // namespace osier::physics
