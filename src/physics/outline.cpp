#include "osier/physics/outline.hpp"

#include "physics/geometry.hpp"

namespace osier::physics {

std::vector<Vec2> outline_of(const Shape& shape) {
    std::vector<Vec2> points;
    if (problem_of(shape, true)) return points;
    for (const Vec3 corner : shape.kind == Shape::Kind::polygon ? shape.points : corners_of(shape, true))
        points.push_back({corner.x, corner.y});
    // Its corners come in no order, since a hull needs none.
    if (shape.kind == Shape::Kind::capsule)
        std::ranges::sort(points, {}, [](Vec2 point) { return std::atan2(point.y, point.x); });
    float area = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 next = points[(i + 1) % points.size()];
        area += points[i].x * next.y - points[i].y * next.x;
    }
    if (area < 0) std::ranges::reverse(points);
    return points;
}

}  // namespace osier::physics
