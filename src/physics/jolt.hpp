#pragma once

// clang-format off
#include <Jolt/Jolt.h>  // It has to come before Jolt's other headers.
// clang-format on
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include "physics/geometry.hpp"

namespace osier::physics {

using ShapeRef = JPH::RefConst<JPH::Shape>;

/// Sets Jolt up, once for the process. It must come before anything of Jolt's is made.
void start_jolt();

inline JPH::Vec3 to_jolt(Vec3 v) { return {v.x, v.y, v.z}; }
inline JPH::Quat to_jolt(Quat q) { return {q.x, q.y, q.z, q.w}; }
inline Vec3 from_jolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
inline Quat from_jolt(JPH::QuatArg q) { return {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}; }

/// Between the lengths of one dimension's nodes and Jolt's metres.
struct Units {
    bool is_2d = false;
    float per_metre = 1;

    [[nodiscard]] JPH::Vec3 in(Vec3 v) const { return to_jolt(flattened(v)) / per_metre; }
    [[nodiscard]] Vec3 out(JPH::Vec3Arg v) const { return flattened(from_jolt(v)) * per_metre; }
    /// Of length 1, or else 0.
    [[nodiscard]] Vec3 direction(JPH::Vec3Arg v) const { return normalize(flattened(from_jolt(v))); }
    [[nodiscard]] Vec3 flattened(Vec3 v) const { return {v.x, v.y, is_2d ? 0 : v.z}; }
};

}  // namespace osier::physics
