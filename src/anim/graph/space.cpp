#include "anim/graph/parts.hpp"

namespace osier::graph {
namespace {

using Edge = std::array<std::uint8_t, 2>;

/// Twice the area of a triangle; negative if it goes clockwise.
double area(Vec2 a, Vec2 b, Vec2 c) {
    return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

double distance(Vec2 a, Vec2 b) { return std::hypot(double{b.x} - a.x, double{b.y} - a.y); }

/// How far along from `a` to `b` the nearest point to `place` is: from 0 to 1.
double along(Vec2 a, Vec2 b, Vec2 place) {
    const double x = double{b.x} - a.x, y = double{b.y} - a.y;
    return std::clamp((x * (double{place.x} - a.x) + y * (double{place.y} - a.y)) / (x * x + y * y), 0.0, 1.0);
}

/// Each corner's share of a place, of which none is negative if the place is inside.
std::array<double, 3> shares(Vec2 a, Vec2 b, Vec2 c, Vec2 place) {
    const double whole = area(a, b, c);
    return {area(place, b, c) / whole, area(a, place, c) / whole, area(a, b, place) / whole};
}

bool is_inside(const std::array<double, 3>& corners) {
    return std::ranges::all_of(corners, [](double share) { return share >= 0; });
}

bool is_free(const Graph::Space& space, Edge edge) {
    const Vec2 a = space.points[edge[0]], b = space.points[edge[1]];
    const auto lies_on = [&](Vec2 point) {
        const double place = along(a, b, point);
        return place > 0 && place < 1 && std::abs(area(a, b, point)) <= 1e-6 * distance(a, b) * distance(a, b);
    };
    const auto crosses = [&](Edge other) {
        const Vec2 c = space.points[other[0]], d = space.points[other[1]];
        return area(a, b, c) * area(a, b, d) < 0 && area(c, d, a) * area(c, d, b) < 0;
    };
    return std::ranges::none_of(space.points, lies_on) && std::ranges::none_of(space.edges, crosses);
}

}  // namespace

void triangulate(Graph::Space& space) {
    const std::vector<Vec2>& points = space.points;
    const auto count = static_cast<std::uint8_t>(points.size());
    std::vector<Edge> candidates;
    for (std::uint8_t a = 0; a < count; ++a)
        for (std::uint8_t b = a + 1; b < count; ++b) candidates.push_back({a, b});
    std::ranges::stable_sort(candidates, {}, [&](Edge edge) { return distance(points[edge[0]], points[edge[1]]); });
    for (const Edge edge : candidates)
        if (is_free(space, edge)) space.edges.push_back(edge);

    for (const auto [a, b] : space.edges) {
        for (std::uint8_t c = b + 1; c < count; ++c) {
            const auto is_within = [&](Vec2 point) {
                return is_inside(shares(points[a], points[b], points[c], point));
            };
            if (std::ranges::contains(space.edges, Edge{a, c}) && std::ranges::contains(space.edges, Edge{b, c}) &&
                std::ranges::count_if(points, is_within) == 3)
                space.triangles.push_back({a, b, c});
        }
    }
}

void weigh(const Graph::Space& space, Vec2 place, std::span<float> weights) {
    const std::vector<Vec2>& points = space.points;
    std::ranges::fill(weights, 0.0f);
    for (const auto& corners : space.triangles) {
        const auto found = shares(points[corners[0]], points[corners[1]], points[corners[2]], place);
        if (!is_inside(found)) continue;
        for (const auto [corner, share] : std::views::zip(corners, found)) weights[corner] = static_cast<float>(share);
        return;
    }
    Edge nearest{};
    double least = std::numeric_limits<double>::infinity(), progress = 0;
    for (const Edge edge : space.edges) {
        const Vec2 a = points[edge[0]], b = points[edge[1]];
        const double t = along(a, b, place), x = std::lerp(double{a.x}, double{b.x}, t),
                     y = std::lerp(double{a.y}, double{b.y}, t);
        // The squared distance, less that of the place from the origin, which would swamp it far away.
        const double away = x * (x - 2.0 * place.x) + y * (y - 2.0 * place.y);
        if (away < least) std::tie(nearest, least, progress) = std::tuple(edge, away, t);
    }
    weights[nearest[1]] = static_cast<float>(progress);
    weights[nearest[0]] = static_cast<float>(1 - progress);
}

}  // namespace osier::graph
