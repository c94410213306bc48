#include "cli/viewer/skeleton_overlay.hpp"

namespace osier::cli {
namespace {

constexpr Color bone_color{0.3f, 0.8f, 1, 1}, joint_color{1, 0.9f, 0.45f, 1};
/// For a bone that only ties others together.
constexpr Color tie_color{0.55f, 0.62f, 0.72f, 1};

/// An octahedron from the origin to (0, 1, 0), of radius 1 where it is widest. With no normals, its faces are flat.
Mesh bone_mesh() {
    constexpr float waist = 0.16f;
    Surface surface;
    for (const Vec3 point : {Vec3{1, waist, 0}, {0, waist, -1}, {-1, waist, 0}, {0, waist, 1}, {0, 1, 0}, {0, 0, 0}})
        surface.vertices.push_back({.position = point});
    for (std::uint32_t side = 0; side < 4; ++side)
        surface.indices.append_range(std::array{side, (side + 1) % 4, 4u, (side + 1) % 4, side, 5u});
    Mesh mesh{.name = "Bone", .surfaces = {std::move(surface)}};
    mesh.measure();
    return mesh;
}

/// It rolls with the joint that it starts from.
Affine3 bone_transform(const Affine3& from, Vec3 to, float radius) {
    const Quat roll = Transform3D::from_matrix(from).rotation;
    const Vec3 span = to - from.origin();
    return Transform3D{from.origin(),
                       roll * turn_between({0, 1, 0}, rotate(conjugate(roll), normalize(span))),
                       {radius, length(span), radius}}
        .matrix();
}

}  // namespace

SkeletonOverlay::SkeletonOverlay(draw::DrawList& list)
    : overlay_(list, {.base_color = {0.9f, 0.9f, 0.9f, 1}, .emissive = {0.15f, 0.15f, 0.15f}, .roughness = 0.8f}),
      bone_(bone_mesh()),
      ball_(shape_named("__sphere__")) {}

void SkeletonOverlay::draw(std::span<const Joints::Joint> joints, const draw::Camera& camera, float size) {
    overlay_.clear();
    if (joints.empty()) return;
    overlay_.look_through(camera);
    longest_bone_.assign(joints.size(), 0);
    for (std::size_t index = 0; index < joints.size(); ++index) {
        if (joints[index].parent < 0) continue;
        const auto parent = static_cast<std::size_t>(joints[index].parent);
        const Vec3 tip = joints[index].place.origin();
        const float span = length(tip - joints[parent].place.origin());
        if (!(span > 0)) continue;
        for (const std::size_t end : {parent, index}) longest_bone_[end] = std::max(longest_bone_[end], span);
        const bool is_tie = !joints[parent].is_limb;
        const float radius = std::min(span * 0.11f, size * (is_tie ? 0.007f : 0.022f));
        overlay_.add(bone_, bone_transform(joints[parent].place, tip, radius), is_tie ? tie_color : bone_color);
    }
    for (const auto& [joint, span] : std::views::zip(joints, longest_bone_)) {
        const float widest = size * 0.03f, width = span > 0 ? std::min(span * 0.24f, widest) : widest;
        overlay_.add(ball_, Transform3D{joint.place.origin(), {}, {width, width, width}}.matrix(), joint_color);
    }
}

}  // namespace osier::cli
