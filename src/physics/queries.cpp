#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

#include "physics/module.hpp"
#include "physics/nearest.hpp"
#include "physics/simulation.hpp"

namespace osier::physics {
namespace {

constexpr float longest_cast = 1e5f;  // Metres.

bool passes(const Filter& filter, const Body& body) {
    const BitMask layers = body.traits.collision_layers;
    return (filter.layers == BitMask::all() || filter.layers.intersects(layers)) && !filter.mask.intersects(layers) &&
           !std::ranges::contains(filter.ignore, body.id);
}

Layers layers_of(const Filter& filter) {
    return filter.areas ? Layers{Layer::fixed, Layer::moving, Layer::area} : Layers{Layer::fixed, Layer::moving};
}

/// A cast, in Jolt's units.
struct Sweep {
    Sweep(Units given, Point origin, Point direction, float distance)
        : units(given),
          way(normalize(units.flattened(direction.xyz))),
          reach(std::min(distance, longest_cast * units.per_metre)),
          start(units.in(origin.xyz)),
          travel(units.in(way * reach)) {}

    [[nodiscard]] bool is_sound() const { return way != Vec3{} && reach >= 0 && start.Length() < 1e12f; }
    [[nodiscard]] Hit hit(NodeId body, float fraction, JPH::Vec3Arg point, JPH::Vec3Arg axis) const {
        const Vec3 normal = units.direction(axis);
        return {body, units.out(point),
                fraction <= 0 || normal == Vec3{} ? -way
                : dot(normal, way) > 0            ? -normal
                                                  : normal,
                fraction * reach};
    }

    Units units;
    Vec3 way;
    float reach;
    JPH::Vec3 start, travel;
};

Result<ShapeRef> probe_of(Simulation& simulation, const Shape& shape, bool is_2d) {
    if (const char* problem = processor_problem()) return fail(ErrorCode::unsupported, problem);
    start_jolt();
    ShapeBuilder builder(simulation.units(is_2d), true, simulation.shapes);
    const Piece piece{shape};
    builder.make_room_for(piece);
    const char* problem = builder.add(piece);
    if (builder.size() == 0) return fail(ErrorCode::bad_value, formatted("the shape {}", problem));
    return builder.finish();
}

}  // namespace

std::optional<Hit> raycast(World& world, Point origin, Point direction, float distance, const Filter& filter) {
    const Simulation& simulation = simulation_of(world);
    const Space* space = simulation.space(origin.is_2d);
    if (!space) return std::nullopt;
    const Sweep sweep(space->units, origin, direction, distance);
    if (!sweep.is_sound()) return std::nullopt;
    JPH::RayCastSettings settings;
    settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
    Nearest<JPH::CastRayCollector> nearest(*space);
    space->system.GetNarrowPhaseQueryNoLock().CastRay(
        {sweep.start, sweep.travel}, settings, nearest, layers_of(filter), {},
        BodiesThat([&](std::uint32_t index) { return passes(filter, simulation.at(index)); }));
    return nearest.best.transform([&](const JPH::RayCastResult& hit) {
        const Body& body = simulation.at(nearest.node);
        const JPH::Vec3 point = sweep.start + sweep.travel * hit.mFraction;
        return sweep.hit(body.id, hit.mFraction, point,
                         simulation.jolt_of(body).GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, point));
    });
}

Result<std::optional<Hit>> cast(World& world, const Shape& shape, Point origin, Point direction, float distance,
                                const Filter& filter, Quat rotation) {
    Simulation& simulation = simulation_of(world);
    const Result<ShapeRef> probe = probe_of(simulation, shape, origin.is_2d);
    if (!probe) return fail(probe);
    const Space* space = simulation.space(origin.is_2d);
    const Sweep sweep(simulation.units(origin.is_2d), origin, direction, distance);
    if (!space || !sweep.is_sound()) return std::nullopt;
    JPH::ShapeCastSettings settings;
    settings.SetBackFaceMode(JPH::EBackFaceMode::CollideWithBackFaces);
    settings.mUseShrunkenShapeAndConvexRadius = shape.kind == Shape::Kind::sphere || shape.kind == Shape::Kind::capsule;
    Nearest<JPH::CastShapeCollector> nearest(*space);
    space->system.GetNarrowPhaseQueryNoLock().CastShape(
        JPH::RShapeCast::sFromWorldTransform(
            *probe, JPH::Vec3::sOne(), JPH::RMat44::sRotationTranslation(to_jolt(normalize(rotation)), sweep.start),
            sweep.travel),
        settings, sweep.start, nearest, layers_of(filter), {},
        BodiesThat([&](std::uint32_t index) { return passes(filter, simulation.at(index)); }));
    return nearest.best.transform([&](const JPH::ShapeCastResult& hit) {
        return sweep.hit(simulation.at(nearest.node).id, hit.mFraction, sweep.start + hit.mContactPointOn2,
                         -hit.mPenetrationAxis);
    });
}

Result<std::vector<NodeId>> overlap(World& world, const Shape& shape, Point centre, const Filter& filter,
                                    Quat rotation) {
    Simulation& simulation = simulation_of(world);
    return probe_of(simulation, shape, centre.is_2d).transform([&](const ShapeRef& probe) {
        std::vector<NodeId> found;
        const Space* space = simulation.space(centre.is_2d);
        if (!space || !(length(centre.xyz) < 1e12f)) return found;
        const JPH::TransformedShape own = placed(*probe, space->units.in(centre.xyz), to_jolt(normalize(rotation)));
        for (const std::uint32_t index : space->near(own.GetWorldSpaceBounds(), layers_of(filter)))
            if (const Body& body = simulation.at(index);
                passes(filter, body) && are_within(own, simulation.solid_of(body), 0))
                found.push_back(body.id);
        return found;
    });
}

void find_free_bodies(World& world, Point centre, float radius, std::vector<NodeId>& found) {
    const Simulation& simulation = simulation_of(world);
    const Space* space = simulation.space(centre.is_2d);
    found.clear();
    if (!space) return;
    for (const std::uint32_t index :
         space->near({space->units.in(centre.xyz), radius / space->units.per_metre}, {Layer::moving}))
        if (const Body& body = simulation.at(index);
            body.traits.is_free() && length(body.pose.position - centre.xyz) < radius)
            found.push_back(body.id);
}

Result<std::vector<NodeId>> inside(World& world, NodeId area) {
    const Simulation& simulation = simulation_of(world);
    const Body* body = simulation.find(area);
    if (!body || body->traits.role != Role::area)
        return fail(ErrorCode::unsupported, formatted("'{}' is no area", world.name(area)));
    std::vector<NodeId> found;
    simulation.find_overlaps(*body, found);
    return found;
}

Result<std::vector<Contact>> contacts(World& world, NodeId body) {
    const Simulation& simulation = simulation_of(world);
    const Body* found = simulation.find(body);
    if (!found || found->traits.is_sensor())
        return fail(ErrorCode::unsupported, formatted("'{}' is no body", world.name(body)));
    if (!found->takes_part()) return std::vector<Contact>();
    if (found->traits.role != Role::character) return simulation.contacts_of(*found);
    return std::vector(std::from_range, std::views::filter(found->walk.contacts, [&](const Contact& contact) {
                           return world.valid(contact.other);
                       }));
}

bool is_asleep(World& world, NodeId body) {
    const Simulation& simulation = simulation_of(world);
    const Body* found = simulation.find(body);
    return found && found->takes_part() && found->traits.is_free() && !simulation.jolt_of(*found).IsActive();
}

Vec3 clear_of_bone_colliders(World& world, Point centre, float radius) {
    const Simulation& simulation = simulation_of(world);
    const Space* space = simulation.space(centre.is_2d);
    if (!space || !(length(centre.xyz) + radius < 1e12f)) return centre.xyz;
    const JPH::SphereShape ball(std::max(radius / space->units.per_metre, 1e-3f));
    ball.SetEmbedded();
    Vec3 place = centre.xyz;
    const auto own = [&] { return placed(ball, space->units.in(place), JPH::Quat::sIdentity()); };
    for (const std::uint32_t index : space->near(own().GetWorldSpaceBounds(), {Layer::bones}))
        if (const auto hit = deepest(own(), simulation.solid_of(simulation.at(index)), 0))
            place = place -
                    space->units.direction(hit->mPenetrationAxis) * (hit->mPenetrationDepth * space->units.per_metre);
    return place;
}

}  // namespace osier::physics
