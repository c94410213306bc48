#pragma once

#include "osier/assets/codec.hpp"

namespace osier::physics {

/// Centred on the origin, and upright along y. In 2D, z is left out: a box is a rectangle, and a sphere a circle.
struct Shape {
    enum class Kind : std::uint8_t {
        box,
        sphere,
        capsule,
        // In 3D
        cylinder,
        cone,
        prism,
        tetrahedron,
        pyramid,
        hull,  ///< Wraps `points`, or else `mesh`.
        mesh,
        // In 2D
        triangle,
        polygon,  ///< It may be concave.
    };
    enum class Triangle : std::uint8_t { equilateral, right, isosceles };

    Kind kind = Kind::box;
    Vec3 size{1, 1, 1};  ///< From side to side.
    float radius = 0.5f;
    float half_height = 0.5f;  ///< Of a capsule, without its caps.
    Triangle triangle = Triangle::equilateral;
    std::vector<Vec3> points;
    Handle<Mesh> mesh;

    [[nodiscard]] static Shape box(Vec3 sides) { return {.size = sides}; }
    [[nodiscard]] static Shape sphere(float reach) { return {.kind = Kind::sphere, .radius = reach}; }
};

/// These differ only in how they are written.
struct Shape2D : Shape {};
struct Shape3D : Shape {};

}  // namespace osier::physics

namespace osier {

OSIER_DECLARE_CODEC(physics::Shape2D, "shape2d");
OSIER_DECLARE_CODEC(physics::Shape3D, "shape3d");

}  // namespace osier
