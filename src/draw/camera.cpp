#include "osier/draw/camera.hpp"

namespace osier::draw {
namespace {

/// From the camera's space to clip space.
std::array<Vec4, 4> projection_rows(const Lens& lens, float aspect_ratio) {
    const bool orthographic = lens.projection == Projection::orthographic;
    const float near = orthographic ? lens.near : std::max(lens.near, 1e-5f);
    const float far = std::max(lens.far, near + 1e-3f * std::max(1.0f, std::abs(near)));

    Vec2 low{lens.left, lens.bottom}, high{lens.right, lens.top};
    if (lens.projection != Projection::frustum) {
        const float top = orthographic ? lens.height / 2 : near * std::tan(std::clamp(lens.height, 1e-3f, 3.1f) / 2);
        high = {top * aspect_ratio, top};
        low = high * -1;
    }
    const auto nonzero = [](float size) { return std::abs(size) > 1e-20f ? size : 1e-20f; };
    const float width = nonzero(high.x - low.x), height = nonzero(high.y - low.y), depth = far - near;
    const Vec2 shift{(high.x + low.x) / width, (high.y + low.y) / height};
    if (orthographic)
        return {
            {{2 / width, 0, 0, -shift.x}, {0, 2 / height, 0, -shift.y}, {0, 0, 1 / depth, far / depth}, {0, 0, 0, 1}}};
    return {{{2 * near / width, 0, shift.x, 0},
             {0, 2 * near / height, shift.y, 0},
             {0, 0, near / depth, near * (far / depth)},
             {0, 0, -1, 0}}};
}

}  // namespace

Viewpoint::Viewpoint(const Camera& camera, float aspect_ratio) : rows_(projection_rows(camera.lens, aspect_ratio)) {
    Transform3D pose = Transform3D::from_matrix(camera.transform);
    pose.scale = {1, 1, 1};
    position_ = pose.position;
    forward_ = -pose.matrix().z_axis();
    const Affine3 view = inverse(pose.matrix());
    for (Vec4& row : rows_)
        row = view.rows[0] * row.x + view.rows[1] * row.y + view.rows[2] * row.z + Vec4{0, 0, 0, row.w};
    const auto& [x, y, z, w] = rows_;
    planes_ = {w + x, w - x, w + y, w - y, z, w - z};
}

std::optional<Vec2> Viewpoint::project(Vec3 point) const {
    if (!(depth_of(point) > 0)) return std::nullopt;
    const Vec4 at{point.x, point.y, point.z, 1};
    return Vec2{dot(rows_[0], at), dot(rows_[1], at)} * (1 / dot(rows_[3], at));
}

Ray Viewpoint::ray_through(Vec2 place) const {
    // The ray is where two planes meet, and a third measures the depth along it.
    const Vec4 level{forward_.x, forward_.y, forward_.z, -dot(forward_, position_)};
    const Affine3 from_planes = inverse({{rows_[0] - rows_[3] * place.x, rows_[1] - rows_[3] * place.y, level}});
    return {from_planes.origin(), normalize(from_planes.z_axis())};
}

bool Viewpoint::may_see(const Bounds& box) const {
    const Vec3 centre = box.centre(), half = box.half_size();
    return !box.empty() && std::ranges::none_of(planes_, [&](const Vec4& plane) {
        return dot(plane.xyz(), centre) + dot(abs(plane.xyz()), half) + plane.w < 0;
    });
}

}  // namespace osier::draw
