#pragma once

#include <optional>
#include <span>
#include <vector>

#include "osier/core/math.hpp"

// Inverse kinematics. A solver moves a chain's points, of which the first stays put, and keeps the distances between
// them. Points in the XY plane stay in it, if the target and the pole are there too.
namespace osier::solvers {

struct Effort {
    int iterations = 8;
    float tolerance = 0;
};

void ccd(std::span<Vec3> points, Vec3 target, Effort effort);
/// `lengths` is scratch.
void fabrik(std::span<Vec3> points, Vec3 target, Effort effort, std::vector<float>& lengths);
/// Exact, for three points. Where `pole` shows no way to bend, the bend that they have is kept.
void two_bone(std::span<Vec3> points, Vec3 target, Vec3 pole);
/// Swings the inner points about the line through the ends, until they bulge toward the direction `pole`.
void bend_toward(std::span<Vec3> points, Vec3 pole);

/// Joints, each the child of the one before.
class Limb {
public:
    /// `base` is the matrix of the first joint's parent.
    void begin(const Affine3& base);
    void add(const Transform3D& joint);

    [[nodiscard]] const Affine3& tip() const { return tip_; }

    /// Turns each joint the shortest way that points it along the link between two of `points`.
    void follow_points();
    /// The local rotation that gives the last joint the axes of `matrix`.
    [[nodiscard]] Quat tip_rotation_for(const Affine3& matrix) const;
    /// The local rotation that turns the last joint to a point: as look_rotation does, or else its axis `forward`.
    [[nodiscard]] Quat tip_rotation_facing(Vec3 point, const std::optional<Vec3>& forward) const;

    std::vector<Transform3D> joints;
    std::vector<Vec3> points;  ///< Where the joints were as they were added, for a solver to move.
    // Scratch for its users.
    std::vector<float> lengths;
    std::vector<std::uint32_t> bones;

private:
    Affine3 base_, above_tip_, tip_;
};

}  // namespace osier::solvers
