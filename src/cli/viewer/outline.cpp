#include "cli/viewer/outline.hpp"

#include <ranges>

namespace osier::cli {
namespace {

/// The box is cut into this many upright columns each way, and each keeps its lowest and highest point.
constexpr std::size_t columns = 48;

std::size_t column_of(float place, float low, float high) {
    return high > low ? std::min(static_cast<std::size_t>((place - low) / (high - low) * columns), columns - 1) : 0;
}

Outline cube_around(Vec3 centre) {
    // Far from the origin, floats are too coarse for a small one.
    const float half = std::max(0.5f, length(centre) / 1000);
    Outline cube{Bounds{centre, centre}.grown({half, half, half})};
    for (const float x : {-half, half})
        for (const float y : {-half, half})
            for (const float z : {-half, half}) cube.points.push_back(centre + Vec3{x, y, z});
    return cube;
}

}  // namespace

Outline Outline::of(std::span<const Vec3> cloud) {
    auto usable = std::views::filter(cloud, [](Vec3 point) { return std::isfinite(dot(point, point)); });
    Outline outline;
    Bounds& box = outline.box;
    for (const Vec3 point : usable) box.include(point);
    if (box.empty() || outline.radius() == 0) return cube_around(box.empty() ? Vec3{} : box.centre());

    struct Column {
        Vec3 lowest{0, Bounds::huge, 0}, highest{0, -Bounds::huge, 0};
    };
    std::vector<Column> ends(columns * columns);
    for (const Vec3 point : usable) {
        auto& [lowest, highest] =
            ends[column_of(point.x, box.low.x, box.high.x) * columns + column_of(point.z, box.low.z, box.high.z)];
        if (point.y < lowest.y) lowest = point;
        if (point.y > highest.y) highest = point;
    }
    for (const auto& [lowest, highest] : ends)
        if (lowest.y <= highest.y) outline.points.append_range(std::array{lowest, highest});
    return outline;
}

void Outline::include(const Outline& other) {
    box.include(other.box);
    points.append_range(other.points);
}

}  // namespace osier::cli
