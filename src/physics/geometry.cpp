#include "physics/geometry.hpp"

namespace osier::physics {
namespace {

using enum Shape::Kind;

constexpr std::size_t most_polygon_points = 1024;

bool is_size(float length) { return length > 0 && length < 1e12f; }

void add_ring(std::vector<Vec3>& points, float radius, float y) {
    constexpr int sides = 16;
    for (int side = 0; side < sides; ++side) {
        const float angle = static_cast<float>(side) * 2 * pi / sides;
        points.push_back({radius * std::cos(angle), y, radius * std::sin(angle)});
    }
}

std::vector<Vec3> capsule_corners(float radius, float half_height, bool is_2d) {
    std::vector<Vec3> points;
    const int steps = is_2d ? 32 : 16;
    for (int step = 0; step < (is_2d ? steps : steps / 2 + 1); ++step) {
        const float angle = static_cast<float>(step) * 2 * pi / static_cast<float>(steps);
        const float across = radius * std::sin(angle), rise = radius * std::cos(angle);
        // The widest ring is at both ends of the straight part.
        for (const float end : {1.0f, -1.0f}) {
            if (rise * end < -1e-3f * radius) continue;
            if (is_2d)
                points.push_back({across, rise + end * half_height, 0});
            else
                add_ring(points, across, rise + end * half_height);
        }
    }
    return points;
}

std::vector<Vec3> triangle_corners(const Shape& shape) {
    const float w = shape.size.x;
    const float h = std::max(shape.size.y, shape.triangle == Shape::Triangle::equilateral ? w * std::sqrt(0.75f) : 0);
    // The first two are centred on their centroids.
    if (shape.triangle == Shape::Triangle::equilateral) return {{-w / 2, -h / 3}, {w / 2, -h / 3}, {0, 2 * h / 3}};
    if (shape.triangle == Shape::Triangle::right) return {{-w / 3, -h / 3}, {2 * w / 3, -h / 3}, {-w / 3, 2 * h / 3}};
    return {{-w / 2, -h / 2}, {w / 2, -h / 2}, {0, h / 2}};
}

/// Above 0 for a turn to the left.
float turn_at(Vec3 before, Vec3 corner, Vec3 after) { return cross(corner - before, after - corner).z; }

bool crosses_itself(std::span<const Vec3> polygon) {
    const auto parts = [](Vec3 a, Vec3 b, Vec3 c, Vec3 d) { return turn_at(a, b, c) * turn_at(a, b, d) < 0; };
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        for (std::size_t j = i + 2; j < polygon.size(); ++j) {
            const Vec3 a = polygon[i], b = polygon[i + 1], c = polygon[j], d = polygon[(j + 1) % polygon.size()];
            if (parts(a, b, c, d) && parts(c, d, a, b)) return true;
        }
    }
    return false;
}

}  // namespace

Pose mix(const Pose& from, const Pose& to, float t) {
    return t == 1 ? to : Pose{mix(from.position, to.position, t), slerp(from.rotation, to.rotation, t)};
}

Split::Split(const Affine3& map) {
    const Vec3 y = normalize(map.y_axis()), x = normalize(cross(y, map.z_axis())), z = cross(x, y);
    pose = {map.origin(), x == Vec3{} ? Quat{} : Transform3D::from_matrix(Affine3::from_columns(x, y, z, {})).rotation};
    const auto column = [&](Vec3 axis) {
        const Vec3 own = rotate(conjugate(pose.rotation), axis);
        if (!(length(own) > 0)) return Vec3{};
        const float grain = std::exp2(std::round(std::log2(length(own))) - 16);
        return Vec3{std::round(own.x / grain), std::round(own.y / grain), std::round(own.z / grain)} * grain;
    };
    stretch = Affine3::from_columns(column(map.x_axis()), column(map.y_axis()), column(map.z_axis()), {});
}

bool nearly_equal(float a, float b) { return std::abs(a - b) <= 1e-3f * std::abs(a); }

bool nearly_equal(const Affine3& a, const Affine3& b, float reach) {
    const auto is_near = [](Vec3 one, Vec3 other) { return length(one - other) <= 1e-4f * length(one); };
    return is_near(a.x_axis(), b.x_axis()) && is_near(a.y_axis(), b.y_axis()) && is_near(a.z_axis(), b.z_axis()) &&
           length(a.origin() - b.origin()) <= 1e-5f + 1e-6f * reach;
}

std::optional<Vec3> plain_scale(const Affine3& stretch) {
    const Vec3 scale{stretch.rows[0].x, stretch.rows[1].y, stretch.rows[2].z};
    return nearly_equal(stretch, Affine3::scaling(scale)) ? std::optional(abs(scale)) : std::nullopt;
}

const char* problem_of(const Shape& shape, bool is_2d) {
    if (shape.kind > capsule && (shape.kind >= triangle) != is_2d) return "is of the other dimension";
    if (std::ranges::any_of(shape.points, [](Vec3 point) { return !(length(point) < 1e12f); }))
        return "has a point that is not finite";
    bool has_size = true;
    switch (shape.kind) {
        case sphere: has_size = is_size(shape.radius); break;
        case capsule: has_size = is_size(shape.radius) && (shape.half_height == 0 || is_size(shape.half_height)); break;
        case cylinder:
        case cone: has_size = is_size(shape.radius) && is_size(shape.half_height); break;
        case hull: return shape.points.size() < 3 && !shape.mesh ? "needs a mesh, or three points or more" : nullptr;
        case mesh: return shape.mesh ? nullptr : "has no mesh";
        case polygon:
            return shape.points.size() < 3 || shape.points.size() > most_polygon_points ? "takes 3 to 1,024 points"
                                                                                        : nullptr;
        default: has_size = is_size(shape.size.x) && is_size(shape.size.y) && (is_2d || is_size(shape.size.z));
    }
    return has_size ? nullptr : "needs a size above 0";
}

std::vector<Vec3> corners_of(const Shape& shape, bool is_2d) {
    const auto [x, y, z] = shape.size * 0.5f;
    std::vector<Vec3> points = shape.points;
    switch (shape.kind) {
        case box:
            if (is_2d) return {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
            return {{-x, -y, -z}, {x, -y, -z}, {x, y, -z}, {-x, y, -z}, {-x, -y, z}, {x, -y, z}, {x, y, z}, {-x, y, z}};
        case sphere:
        case capsule: return capsule_corners(shape.radius, shape.kind == sphere ? 0 : shape.half_height, is_2d);
        case cylinder:
        case cone:
            add_ring(points, shape.radius, -shape.half_height);
            add_ring(points, shape.kind == cone ? 0 : shape.radius, shape.half_height);
            return points;
        case prism: return {{-x, -y, -z}, {x, -y, -z}, {0, y, -z}, {-x, -y, z}, {x, -y, z}, {0, y, z}};
        case tetrahedron: return {{-x, -y, z}, {x, -y, z}, {0, -y, -z}, {0, y, 0}};
        case pyramid: return {{-x, -y, -z}, {x, -y, -z}, {x, -y, z}, {-x, -y, z}, {0, y, 0}};
        case triangle: return triangle_corners(shape);
        default:
            if (shape.mesh && points.empty())
                for (const Surface& surface : shape.mesh->surfaces)
                    points.append_range(std::views::transform(surface.vertices, &Vertex::position));
            return points;
    }
}

std::vector<std::vector<Vec3>> convex_parts(std::vector<Vec3> polygon) {
    const auto at = [&](std::size_t index) { return polygon[index % polygon.size()]; };
    const auto turn = [&](std::size_t index) { return turn_at(at(index), at(index + 1), at(index + 2)); };
    float area = 0;
    for (std::size_t i = 1; i < polygon.size(); ++i) area += turn_at(at(0), at(i), at(i + 1));
    if (area == 0 || crosses_itself(polygon)) return {};
    if (area < 0) std::ranges::reverse(polygon);

    // Ears are cut off until what is left is convex.
    std::vector<std::vector<Vec3>> parts;
    const auto corners = [&] { return std::views::iota(std::size_t{0}, polygon.size()); };
    const auto is_ear = [&](std::size_t index) {
        const Vec3 a = at(index), b = at(index + 1), c = at(index + 2);
        return turn(index) == 0 || (turn(index) > 0 && std::ranges::none_of(polygon, [&](Vec3 point) {
                                        return point != a && point != b && point != c && turn_at(a, b, point) >= 0 &&
                                               turn_at(b, c, point) >= 0 && turn_at(c, a, point) >= 0;
                                    }));
    };
    for (std::size_t next = 0, refused = 0; std::ranges::any_of(corners(), [&](std::size_t i) { return turn(i) <= 0; });
         ++next) {
        if (++refused > polygon.size() || polygon.size() < 4) return polygon.size() < 4 ? parts : decltype(parts){};
        if (!is_ear(next)) continue;
        if (turn(next) > 0) parts.push_back({at(next), at(next + 1), at(next + 2)});
        next = (next + 1) % polygon.size();
        polygon.erase(polygon.begin() + static_cast<std::ptrdiff_t>(next));
        refused = 0;
    }
    parts.push_back(std::move(polygon));
    return parts;
}

}  // namespace osier::physics
