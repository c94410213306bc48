#pragma once

#include <optional>

#include "osier/core/math.hpp"

namespace osier::draw {

enum class Projection : std::uint8_t { perspective, orthographic, frustum };

struct Lens {
    Projection projection = Projection::perspective;
    float height = to_radians(60);                     ///< Perspective: the vertical angle. Orthographic: world units.
    float left = -1, right = 1, bottom = -1, top = 1;  ///< Frustum: at the near plane.
    float near = 0.1f, far = 1e6f;
};

struct Camera {
    Affine3 transform;  ///< It faces -Z. Scale is ignored.
    Lens lens;
    BitMask hidden_layers;
};

struct Ray {
    Vec3 origin, direction;
};

/// A camera, worked out for a picture of some shape.
class Viewpoint {
public:
    /// A lens that makes no sense, such as one whose far plane is nearer than its near, is mended.
    Viewpoint(const Camera& camera, float aspect_ratio);

    /// Rows of the map from the world to clip space, where depth runs from 1 at the near plane to 0 at the far.
    [[nodiscard]] const std::array<Vec4, 4>& clip_from_world() const { return rows_; }
    [[nodiscard]] Vec3 position() const { return position_; }
    [[nodiscard]] Vec3 forward() const { return forward_; }
    [[nodiscard]] float depth_of(Vec3 point) const { return dot(point - position_, forward_); }
    /// Where a point shows, from (-1, -1) at the bottom left to (1, 1). Nothing if it is behind the camera.
    [[nodiscard]] std::optional<Vec2> project(Vec3 point) const;
    /// All that shows at such a place. It starts level with the camera, and its direction has length 1.
    [[nodiscard]] Ray ray_through(Vec2 place) const;
    /// False only if none of the box can be seen.
    [[nodiscard]] bool may_see(const Bounds& box) const;

private:
    Vec3 position_, forward_;
    std::array<Vec4, 4> rows_;
    std::array<Vec4, 6> planes_;
};

}  // namespace osier::draw
