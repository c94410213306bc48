#pragma once

#include "osier/physics/shape.hpp"

namespace osier::physics {

/// A place with no scale, which is all that Jolt knows of.
struct Pose {
    Vec3 position;
    Quat rotation;

    [[nodiscard]] Affine3 matrix() const { return Transform3D{position, rotation}.matrix(); }
    bool operator==(const Pose&) const = default;
};
[[nodiscard]] Pose mix(const Pose& from, const Pose& to, float t);

/// A map as a pose after a stretch. Its y axis keeps its direction, so that a mirror in x is no turn.
struct Split {
    explicit Split(const Affine3& map);

    Pose pose;
    Affine3 stretch;  ///< Scale, mirror and shear. It is rounded, so that a turn doesn't change it.
};

/// To within rounding, for maps whose origins are about `reach` from the world's.
[[nodiscard]] bool nearly_equal(const Affine3& a, const Affine3& b, float reach = 0);
[[nodiscard]] bool nearly_equal(float a, float b);
/// Its sizes along the axes, if it has no shear.
[[nodiscard]] std::optional<Vec3> plain_scale(const Affine3& stretch);

/// Null, or what is wrong with it.
[[nodiscard]] const char* problem_of(const Shape& shape, bool is_2d);
/// Points whose hull is a convex shape, or near to a round one. In 2D they go round its edge.
[[nodiscard]] std::vector<Vec3> corners_of(const Shape& shape, bool is_2d);
/// Convex polygons that together are this one. None if it crosses itself or has no area.
[[nodiscard]] std::vector<std::vector<Vec3>> convex_parts(std::vector<Vec3> polygon);

}  // namespace osier::physics
