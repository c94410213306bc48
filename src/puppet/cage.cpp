#include "puppet/cage.hpp"

namespace osier::puppet {
namespace {

float turn_of(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

double area_of(const Rect& rect) { return double{rect.size().x} * rect.size().y; }

}  // namespace

bool Cage::Triangle::holds(Vec2 point) const {
    const auto [a, b, c] = corners;
    const auto [least, most] =
        std::minmax({turn_of(point - b, a - b), turn_of(point - c, b - c), turn_of(point - a, c - a)});
    return least >= 0 || most <= 0;
}

Rect Cage::Triangle::bounds() const {
    const Vec2 least = min(min(corners[0], corners[1]), corners[2]),
               most = max(max(corners[0], corners[1]), corners[2]);
    return {{std::floor(least.x), std::floor(least.y)}, {std::ceil(most.x), std::ceil(most.y)}};
}

Cage::Cage(const Mesh& mesh, std::size_t& cells_left) {
    double covered = 0;
    for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
        const std::array indices{mesh.indices[first], mesh.indices[first + 1], mesh.indices[first + 2]};
        const std::array corners{mesh.vertices[indices[0]], mesh.vertices[indices[1]], mesh.vertices[indices[2]]};
        const Vec2 u = corners[1] - corners[0], v = corners[2] - corners[0];
        const float area = turn_of(u, v);
        if (!std::isnormal(area)) continue;
        PlaneMap weights{v.y / area, -v.x / area, 0, -u.y / area, u.x / area, 0};
        const Vec2 start = weights.direction(corners[0]);
        std::tie(weights.x, weights.y) = std::pair(-start.x, -start.y);
        const Rect bounds = triangles_.emplace_back(indices, corners, weights).bounds();
        low = triangles_.size() == 1 ? bounds.low : min(low, bounds.low);
        high = triangles_.size() == 1 ? bounds.high : max(high, bounds.high);
        covered += area_of(bounds.grown({0.5f, 0.5f}));
    }
    // Floats count cells exactly up to 2²⁴, and triangles that lie over each other make the table slow to fill.
    constexpr double most_cells = 1 << 24, overlap = 8;
    const double cost = std::max(area_of({low, high}), covered / overlap);
    const bool is_near = std::max({-low.x, -low.y, high.x, high.y}) < most_cells;
    if (!is_near || cost > std::min(static_cast<double>(cells_left), most_cells) || triangles_.size() > 0xFFFF) {
        fill_buckets();
        return;
    }
    cells_left -= static_cast<std::size_t>(cost);
    fill_cells();
}

void Cage::fill_cells() {
    const auto width = static_cast<std::size_t>(high.x - low.x);
    cells.resize(width * static_cast<std::size_t>(high.y - low.y) + 2);
    for (const auto& [index, triangle] : std::views::enumerate(triangles_)) {
        const Rect bounds = triangle.bounds();
        const Vec2 first = bounds.low - low, last = min(bounds.high, high - Vec2{1, 1}) - low;
        for (auto y = static_cast<std::size_t>(first.y); y <= static_cast<std::size_t>(last.y); ++y)
            for (auto x = static_cast<std::size_t>(first.x); x <= static_cast<std::size_t>(last.x); ++x)
                if (triangle.holds(low + Vec2{static_cast<float>(x), static_cast<float>(y)}))
                    cells[y * width + x] = static_cast<std::uint16_t>(index + 1);
    }
}

std::pair<std::size_t, std::size_t> Cage::bucket_at(Vec2 point) const {
    const auto along = [&](double at, double from, double to) {
        const double share = to > from ? (at - from) / (to - from) : 0;
        return std::min(static_cast<std::size_t>(share * static_cast<double>(buckets_across_)), buckets_across_ - 1);
    };
    return {along(point.x, low.x, high.x), along(point.y, low.y, high.y)};
}

void Cage::fill_buckets() {
    const auto corners_of = [&](const Triangle& triangle) {
        return std::tuple_cat(bucket_at(triangle.bounds().low), bucket_at(triangle.bounds().high));
    };
    // Triangles that lie over each other get a coarser grid.
    constexpr std::size_t buckets_a_triangle = 16;
    for (buckets_across_ = static_cast<std::size_t>(std::sqrt(triangles_.size())) + 1; true; buckets_across_ /= 2) {
        std::size_t entries = 0;
        for (const auto [left, top, right, bottom] : triangles_ | std::views::transform(corners_of))
            entries += (right - left + 1) * (bottom - top + 1);
        if (entries <= buckets_a_triangle * triangles_.size()) break;
    }
    buckets_.resize(buckets_across_ * buckets_across_);
    for (std::uint32_t index = 0; index < triangles_.size(); ++index) {
        const auto [left, top, right, bottom] = corners_of(triangles_[index]);
        for (std::size_t y = top; y <= bottom; ++y)
            for (std::size_t x = left; x <= right; ++x) buckets_[y * buckets_across_ + x].push_back(index);
    }
}

std::uint32_t Cage::triangle_at(Vec2 point) const {
    if (!(point.x >= low.x && point.x < high.x && point.y >= low.y && point.y < high.y)) return 0;
    const Vec2 whole{std::floor(point.x), std::floor(point.y)};
    if (!cells.empty())
        return cells[static_cast<std::size_t>((whole.y - low.y) * (high.x - low.x) + (whole.x - low.x))];
    const auto [x, y] = bucket_at(whole);
    for (const std::uint32_t index : std::views::reverse(buckets_[y * buckets_across_ + x]))
        if (triangles_[index].holds(whole)) return index + 1;
    return 0;
}

void Cage::stretch(std::span<const Vec2> deformed, std::span<PlaneMap> shifts) const {
    shifts[0] = PlaneMap::zero();
    for (std::size_t index = 0; index < triangles_.size(); ++index) {
        const auto& [indices, corners, weights] = triangles_[index];
        const Vec2 first = deformed[indices[0]] - corners[0];
        const Vec2 u = deformed[indices[1]] - corners[1] - first, v = deformed[indices[2]] - corners[2] - first;
        const Vec2 along_x = u * weights.xx + v * weights.yx, along_y = u * weights.xy + v * weights.yy;
        const Vec2 at_zero = first + u * weights.x + v * weights.y;
        shifts[index + 1] = {along_x.x, along_y.x, at_zero.x, along_x.y, along_y.y, at_zero.y};
    }
}

}  // namespace osier::puppet
