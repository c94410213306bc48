#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/Shape/ConvexShape.h>

#include "physics/simulation.hpp"

namespace osier::physics {
namespace {

using Line = std::function<void(JPH::Vec3Arg, JPH::Vec3Arg)>;

/// The outline of a convex shape, as seen along each of its own axes, or in 2D along z alone.
void trace_rings(const JPH::TransformedShape& piece, bool is_2d, const Line& line) {
    JPH::ConvexShape::SupportBuffer buffer;
    const JPH::ConvexShape::Support& support =
        *static_cast<const JPH::ConvexShape&>(*piece.mShape)
             .GetSupportFunction(JPH::ConvexShape::ESupportMode::IncludeConvexRadius, buffer, piece.GetShapeScale());
    constexpr int steps = 48;
    for (JPH::uint axis = is_2d ? 2 : 0; axis < 3; ++axis) {
        const auto furthest = [&](int step) {
            const float angle = (static_cast<float>(step) + 0.5f) * 2 * pi / steps;
            JPH::Vec3 way = JPH::Vec3::sZero();
            way.SetComponent((axis + 1) % 3, std::cos(angle));
            way.SetComponent((axis + 2) % 3, std::sin(angle));
            return piece.GetCenterOfMassTransform() * support.GetSupport(way);
        };
        for (int step = 0; step < steps; ++step) line(furthest(step), furthest(step + 1));
    }
}

/// The edges of its triangles, but for those inside a flat face.
void trace_creases(const JPH::TransformedShape& piece, const Line& line) {
    using Corner = std::array<float, 3>;
    std::map<std::pair<Corner, Corner>, Vec3> normals;
    JPH::Shape::GetTrianglesContext context;
    piece.GetTrianglesStart(context, piece.GetWorldSpaceBounds(), JPH::RVec3::sZero());
    constexpr int batch = JPH::Shape::cGetTrianglesMinTrianglesRequested;
    std::array<JPH::Float3, std::size_t{3} * batch> corners;
    while (const int count = piece.GetTrianglesNext(context, batch, corners.data())) {
        for (const auto triangle :
             std::span(corners).first(3 * static_cast<std::size_t>(count)) | std::views::chunk(3)) {
            const JPH::Vec3 a(triangle[0]), b(triangle[1]), c(triangle[2]);
            const Vec3 normal = normalize(from_jolt((b - a).Cross(c - a)));
            for (int side = 0; side < 3; ++side) {
                const auto one = std::bit_cast<Corner>(triangle[side]),
                           other = std::bit_cast<Corner>(triangle[(side + 1) % 3]);
                const auto [known, is_new] = normals.try_emplace({std::min(one, other), std::max(one, other)}, normal);
                if (!is_new && dot(known->second, normal) > 0.999f) normals.erase(known);
            }
        }
    }
    for (const auto& [from, to] : std::views::keys(normals)) line({from[0], from[1], from[2]}, {to[0], to[1], to[2]});
}

void trace_body(const Simulation& simulation, const Body& body, bool all,
                const std::function<void(const Edge&)>& visit) {
    using enum Edge::Of;
    const Traits& traits = body.traits;
    const JPH::Body& own = simulation.jolt_of(body);
    const Edge::Of of = traits.is_sensor()               ? area
                        : traits.role == Role::character ? character
                        : !traits.is_free()              ? fixed
                        : own.IsActive()                 ? awake
                                                         : asleep;
    const Units units = simulation.units(body.is_2d);
    const Line line = [&](JPH::Vec3Arg from, JPH::Vec3Arg to) {
        if (units.out(from) != units.out(to)) visit({of, body.is_2d, units.out(from), units.out(to)});
    };
    // Where it is drawn, which is between its ticks.
    const Pose shown = Split(simulation.world.world_matrix(body.id)).pose;
    const JPH::TransformedShape whole = placed(*body.shape, units.in(shown.position), to_jolt(shown.rotation));
    JPH::AllHitCollisionCollector<JPH::TransformedShapeCollector> pieces;
    whole.CollectTransformedShapes(whole.GetWorldSpaceBounds(), pieces);
    for (const JPH::TransformedShape& piece : pieces.mHits) {
        if (!all && (piece.mShape->GetUserData() & outlined_bit) == 0) continue;
        const JPH::EShapeSubType kind = piece.mShape->GetSubType();
        if (piece.mShape->GetType() == JPH::EShapeType::Convex &&
            (body.is_2d || kind == JPH::EShapeSubType::Sphere || kind == JPH::EShapeSubType::Capsule))
            trace_rings(piece, body.is_2d, line);
        else
            trace_creases(piece, line);
    }
    if (!all || traits.is_sensor() || traits.is_anchored()) return;
    const float reach = body.shape->GetInnerRadius() * units.per_metre;
    for (const Contact& met : simulation.contacts_of(body))
        visit({contact, body.is_2d, met.point, met.point + met.normal * reach});
}

}  // namespace

void trace_edges(World& world, bool all, const std::function<void(const Edge&)>& visit) {
    // Drawing must not affect the simulation, so this alone takes in no changes.
    const auto& simulation = world.system<Simulation>();
    for (const NodeId id : simulation.outlined())
        if (!all && world.valid(id)) trace_body(simulation, *simulation.find(id), false, visit);
    for (const Body& body : all ? simulation.bodies() : std::span<const Body>())
        if (body.takes_part() && world.valid(body.id)) trace_body(simulation, body, true, visit);
}

}  // namespace osier::physics
