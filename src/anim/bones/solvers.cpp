#include "anim/bones/solvers.hpp"

namespace osier::solvers {
namespace {

/// The part of `vector` at right angles to a unit axis.
Vec3 across(Vec3 vector, Vec3 axis) { return vector - axis * dot(vector, axis); }

/// In the XY plane, where it can be.
Vec3 any_side(Vec3 axis) {
    const Vec3 side = cross({0, 0, 1}, axis);
    return length(side) > 1e-3f ? normalize(side) : normalize(across({1, 0, 0}, axis));
}

float length_of(std::span<const Vec3> points) {
    float sum = 0;
    for (std::size_t i = 1; i < points.size(); ++i) sum += length(points[i] - points[i - 1]);
    return sum;
}

void turn_about(Vec3 pivot, Quat turn, std::span<Vec3> points) {
    for (Vec3& point : points) point = pivot + rotate(turn, point - pivot);
}

/// Settles what iterating cannot, and returns whether there is any need to iterate.
bool prepare(std::span<Vec3> points, Vec3 target, float tolerance) {
    if (points.size() < 2 || length(points.back() - target) <= tolerance) return false;
    const Vec3 root = points[0], way = normalize(target - root);
    const float reach = length_of(points);
    if (points.size() == 2 || length(target - root) >= reach) {
        for (std::size_t i = 0; i + 1 < points.size(); ++i)
            turn_about(points[i], turn_between(points[i + 1] - points[i], way), points.subspan(i + 1));
        return false;
    }
    // A straight chain is slow to start bending, and with its target in line it never would.
    const Vec3 line = normalize(points.back() - root);
    if (length(points.back() - root) < reach * 0.9999f) {
        const auto is_in_line = [&](Vec3 point) { return length(across(point - root, way)) < reach * 1e-4f; };
        if (!std::ranges::all_of(points, is_in_line)) return true;
    }
    const Vec3 aside = across(target - root, line);
    const Vec3 axis = cross(line, length(aside) > reach * 1e-4f ? aside : any_side(line));
    const float bend = 2 * std::acos(std::max(length(target - root) / reach, 0.1f));
    for (std::size_t i = 1; i + 1 < points.size(); ++i)
        turn_about(points[i], axis_angle(axis, bend / static_cast<float>(points.size() - 2)), points.subspan(i + 1));
    turn_about(root, turn_between(points.back() - root, way), points.subspan(1));
    return true;
}

/// At `distance` from `anchor`, on the way to `point`; or along `fallback` if the two coincide.
Vec3 at_distance(Vec3 anchor, Vec3 point, float distance, Vec3 fallback) {
    return anchor + (length(point - anchor) > distance * 1e-6f ? normalize(point - anchor) : fallback) * distance;
}

}  // namespace

void ccd(std::span<Vec3> points, Vec3 target, Effort effort) {
    if (!prepare(points, target, effort.tolerance)) return;
    for (int pass = 0; pass < effort.iterations && length(points.back() - target) > effort.tolerance; ++pass)
        for (std::size_t i = points.size() - 1; i-- > 0;)
            turn_about(points[i], turn_between(points.back() - points[i], target - points[i]), points.subspan(i + 1));
}

void fabrik(std::span<Vec3> points, Vec3 target, Effort effort, std::vector<float>& lengths) {
    if (!prepare(points, target, effort.tolerance)) return;
    lengths.clear();
    for (std::size_t i = 1; i < points.size(); ++i) lengths.push_back(length(points[i] - points[i - 1]));
    const Vec3 root = points[0], side = any_side(normalize(target - root));
    for (int pass = 0; pass < effort.iterations && length(points.back() - target) > effort.tolerance; ++pass) {
        points.back() = target;
        for (std::size_t i = lengths.size(); i-- > 0;)
            points[i] = at_distance(points[i + 1], points[i], lengths[i], side);
        points[0] = root;
        for (std::size_t i = 0; i < lengths.size(); ++i)
            points[i + 1] = at_distance(points[i], points[i + 1], lengths[i], side);
    }
}

void two_bone(std::span<Vec3> points, Vec3 target, Vec3 pole) {
    const Vec3 root = points[0], to_middle = points[1] - root;
    const float upper = length(to_middle), lower = length(points[2] - points[1]), small = (upper + lower) * 1e-6f;
    Vec3 way = target - root;
    const float distance = std::clamp(length(way), std::abs(upper - lower), upper + lower);
    if (length(way) <= small) way = length(points[2] - root) > small ? points[2] - root : to_middle;
    way = normalize(way);

    Vec3 side = across(normalize(pole), way);
    if (length(side) < 1e-4f) side = across(normalize(to_middle), way);
    side = length(side) < 1e-4f ? any_side(way) : normalize(side);
    const float along = distance > small ? (distance + (upper - lower) * (upper + lower) / distance) / 2 : 0;
    points[1] = root + way * along + side * std::sqrt(std::max(upper * upper - along * along, 0.0f));
    points[2] = root + way * distance;
}

void bend_toward(std::span<Vec3> points, Vec3 pole) {
    const Vec3 root = points[0], line = normalize(points.back() - root);
    Vec3 bulge;
    for (const Vec3 point : points) bulge = bulge + across(point - root, line);
    const Vec3 wanted = across(normalize(pole), line);
    if (length(bulge) > length_of(points) * 1e-5f && length(wanted) > 1e-4f)
        turn_about(root, turn_between(bulge, wanted, line), points.subspan(1));
}

void Limb::begin(const Affine3& base) {
    joints.clear();
    points.clear();
    base_ = above_tip_ = tip_ = base;
}

void Limb::add(const Transform3D& joint) {
    joints.push_back(joint);
    above_tip_ = tip_;
    tip_ = above_tip_ * joint.matrix();
    points.push_back(tip_.origin());
}

void Limb::follow_points() {
    // Each turn is found in the parent's own space, so that a parent that is mirrored or stretched does no harm.
    above_tip_ = base_;
    for (std::size_t i = 0; i + 1 < joints.size(); ++i) {
        Transform3D& joint = joints[i];
        const Vec3 link = joint.matrix().direction(joints[i + 1].position);
        const Vec3 wanted = inverse(above_tip_).direction(points[i + 1] - points[i]);
        joint.rotation = normalize(turn_between(link, wanted) * joint.rotation);
        above_tip_ = above_tip_ * joint.matrix();
    }
    tip_ = above_tip_ * joints.back().matrix();
}

Quat Limb::tip_rotation_for(const Affine3& matrix) const {
    // A joint that is mirrored by its own scale needs no turn for that.
    const auto sign = [](float scale) { return scale < 0 ? -1.0f : 1.0f; };
    const Vec3 own = joints.back().scale;
    Affine3 local = inverse(above_tip_) * matrix;
    if (local.determinant() < 0) local = local * Affine3::scaling({sign(own.x), sign(own.y), sign(own.z)});
    // A mirror in a plane that has z in it is taken out by y, so that what is left is a turn about z.
    const bool is_planar = local.z_axis().x == 0 && local.z_axis().y == 0 && local.z_axis().z > 0;
    return is_planar ? axis_angle({0, 0, 1}, Transform2D::from_matrix(local).rotation)
                     : Transform3D::from_matrix(local).rotation;
}

Quat Limb::tip_rotation_facing(Vec3 point, const std::optional<Vec3>& forward) const {
    const Transform3D& tip = joints.back();
    const Affine3 to_parent = inverse(above_tip_);
    const Vec3 way = to_parent.direction(point - tip_.origin());
    if (length(way) < 1e-6f) return normalize(tip.rotation);
    return forward ? normalize(turn_between(tip.matrix().direction(*forward), way) * tip.rotation)
                   : look_rotation(way, to_parent.direction({0, 1, 0}));
}

}  // namespace osier::solvers
