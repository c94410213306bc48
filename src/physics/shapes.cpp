#include "physics/shapes.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCylinderShape.h>

// In 2D a shape is a prism, deep enough that the way out of an overlap is never along z. Those of one body are equally
// deep, so that Jolt sees which edges they share.
namespace osier::physics {

using Kind = Shape::Kind;

ShapeRef& SharedShapes::entry(const Shape& shape, const Affine3& stretch, std::uint64_t variant, float half_depth) {
    if (shapes_.size() >= sweep_at_) {
        std::erase_if(
            shapes_, [](const auto& known) { return !known.second.second || known.second.second->GetRefCount() == 1; });
        sweep_at_ = 2 * shapes_.size() + 16;
    }
    const std::array sizes{shape.size.x, shape.size.y, shape.size.z, shape.radius, shape.half_height, half_depth};
    auto& [kept, made] = shapes_[{shape.mesh.get(), shape.kind, sizes, stretch.column_major(), variant}];
    kept = shape.mesh.shared();
    return made;
}

float ShapeBuilder::rounding(float half_thickness) const {
    return moves_ ? std::min(JPH::cDefaultConvexRadius, half_thickness / 10) : 0;
}

ShapeRef ShapeBuilder::created(JPH::ShapeSettings& settings) const {
    settings.mUserData = bits_;
    const JPH::ShapeSettings::ShapeResult result = settings.Create();
    if (!result.IsValid()) return {};
    JPH::Shape* shape = result.Get();
    if (shape->GetType() != JPH::EShapeType::Convex) return shape;
    // A prism's volume is its area times its depth, and a round shape's is near enough to that.
    const float depth = shape->GetLocalBounds().GetSize().GetZ();
    const bool is_round =
        shape->GetSubType() == JPH::EShapeSubType::Sphere || shape->GetSubType() == JPH::EShapeSubType::Capsule;
    static_cast<JPH::ConvexShape*>(shape)->SetDensity(units_.is_2d ? (is_round ? 1.5f : 1) / depth : 1);
    return shape;
}

ShapeRef ShapeBuilder::primitive(const Shape& shape, const Affine3& stretch) const {
    const std::optional<Vec3> scale = plain_scale(stretch);
    if (!scale) return {};
    if (shape.kind == Kind::box) {
        Vec3 half = shrunk(shape.size * *scale * 0.5f);
        if (units_.is_2d) half.z = half_depth_;
        JPH::BoxShapeSettings box(to_jolt(half), rounding(std::min({half.x, half.y, half.z})));
        return created(box);
    }
    const bool has_axis = shape.kind == Kind::cylinder || shape.kind == Kind::cone;
    if ((!units_.is_2d && !nearly_equal(scale->x, scale->z)) || (!has_axis && !nearly_equal(scale->x, scale->y)))
        return {};
    const float radius = shrunk(shape.radius * scale->x);
    const float half = has_axis ? shrunk(shape.half_height * scale->y) : shape.half_height * scale->y;
    const auto make = [&](auto settings) { return created(settings); };
    if (shape.kind == Kind::cylinder)
        return make(JPH::CylinderShapeSettings(half, radius, rounding(std::min(half, radius))));
    if (shape.kind == Kind::cone) return make(JPH::TaperedCylinderShapeSettings(half, 0, radius, 0));
    if (shape.kind == Kind::capsule && half > 0) return make(JPH::CapsuleShapeSettings(half, radius));
    return make(JPH::SphereShapeSettings(radius));
}

ShapeRef ShapeBuilder::hull(std::span<const Vec3> corners, const Affine3& stretch) const {
    Bounds bounds;
    for (const Vec3 corner : corners) bounds.include(stretch.point(corner));
    const Vec3 half = bounds.half_size();
    JPH::ConvexHullShapeSettings settings;
    settings.mMaxConvexRadius = rounding(std::min({half.x, half.y, units_.is_2d ? half.y : half.z}));
    settings.mHullTolerance = std::min(settings.mHullTolerance, length(half) / 1000);
    const Vec3 depth{0, 0, half_depth_};
    const auto kept = [&](float reach) { return reach > 0 ? shrunk(reach) / reach : 1; };
    for (const Vec3 corner : corners) {
        const Vec3 point = bounds.centre() +
                           (stretch.point(corner) - bounds.centre()) * Vec3{kept(half.x), kept(half.y), kept(half.z)};
        settings.mPoints.push_back(to_jolt(point + depth));
        if (units_.is_2d) settings.mPoints.push_back(to_jolt(point - depth));
    }
    const ShapeRef shape = created(settings);
    // A flat one has no inertia to turn by.
    return shape && moves_ && !(shape->GetVolume() > 0) ? ShapeRef() : shape;
}

ShapeRef ShapeBuilder::triangles(const Mesh& mesh, const Affine3& stretch) const {
    JPH::TriangleList list;
    const std::size_t second = stretch.determinant() < 0 ? 2 : 1;
    for (const Surface& surface : mesh.surfaces) {
        const auto corner = [&](std::size_t i) {
            return to_jolt(stretch.point(surface.vertices[surface.indices[i]].position));
        };
        for (std::size_t i = 0; surface.topology == Topology::triangles && i + 2 < surface.indices.size(); i += 3)
            if (const JPH::Vec3 a = corner(i), b = corner(i + second), c = corner(i + 3 - second);
                a.Length() + b.Length() + c.Length() < 1e12f)
                list.push_back({a, b, c});
    }
    if (list.empty()) return {};
    JPH::MeshShapeSettings settings(list);
    return created(settings);
}

void ShapeBuilder::make_room_for(const Piece& piece) {
    if (!units_.is_2d || problem_of(piece.shape, true)) return;
    Bounds bounds;
    for (const Vec3 corner : corners_of(piece.shape, true)) bounds.include(corner);
    const float x = bounds.half_size().x * length(piece.place.x_axis()),
                y = bounds.half_size().y * length(piece.place.y_axis());
    // What moves must be deeper than it is long, and then the rest need only be deeper than they are thick.
    if (const float needed = (moves_ ? std::hypot(x, y) : 2 * std::min(x, y)) / units_.per_metre; needed < 1e12f)
        half_depth_ = std::max(half_depth_, needed);
}

const char* ShapeBuilder::add(const Piece& piece) {
    const Shape& shape = piece.shape;
    if (const char* problem = problem_of(shape, units_.is_2d)) return problem;
    const float metres = 1 / units_.per_metre;
    const Split split(Affine3::scaling({metres, metres, metres}) * piece.place);
    const Affine3& stretch = split.stretch;
    if (!std::isnormal(stretch.determinant()) || !(length(split.pose.position) < 1e12f))
        return "is scaled to nothing, or beyond all measure";
    bits_ = (piece.is_one_way ? one_way_bit : 0) | (piece.is_outlined ? outlined_bit : 0);

    const std::size_t count = parts_.size();
    const auto keep = [&](const ShapeRef& made) {
        if (made && made->GetLocalBounds().GetSize().Length() < 1e12f) parts_.push_back({made, split.pose});
    };
    const auto shared = [&](const auto& make) {
        ShapeRef& known = shared_.entry(
            shape, stretch, bits_ << 3 | (units_.is_2d ? 4 : 0) | (inset_ > 0 ? 2 : 0) | (moves_ ? 1 : 0), half_depth_);
        return known ? known : known = make();
    };
    const char* remark = nullptr;
    if (shape.kind == Kind::polygon) {
        for (const std::vector<Vec3>& part : convex_parts(shape.points)) keep(hull(part, stretch));
        if (parts_.size() == count) return "crosses itself, or has no area";
    } else if (shape.mesh && shape.points.empty() && (shape.kind == Kind::mesh || shape.kind == Kind::hull)) {
        const bool is_hull = shape.kind == Kind::hull || moves_;
        keep(shared(
            [&] { return is_hull ? hull(corners_of(shape, false), stretch) : triangles(*shape.mesh, stretch); }));
        if (shape.kind == Kind::mesh && moves_)
            remark = "is a trimesh, which can't move freely, so its convex hull is used";
    } else if (const ShapeRef exact =
                   shape.kind > Kind::cone ? nullptr : shared([&] { return primitive(shape, stretch); })) {
        keep(exact);
    } else {
        keep(hull(corners_of(shape, units_.is_2d), stretch));
        if (shape.kind != Kind::box && shape.kind <= Kind::cone)
            remark = "is round and can't be scaled unevenly, so a shape with flat faces stands in for it";
    }
    return parts_.size() == count ? "is degenerate, so nothing collides with it" : remark;
}

ShapeRef ShapeBuilder::finish() const {
    JPH::StaticCompoundShapeSettings compound;
    for (const auto& [shape, pose] : parts_) compound.AddShape(to_jolt(pose.position), to_jolt(pose.rotation), shape);
    const JPH::ShapeSettings::ShapeResult result = compound.Create();
    return result.IsValid() ? ShapeRef(result.Get()) : ShapeRef();
}

}  // namespace osier::physics
