#pragma once

#include "osier/puppet/parts.hpp"

namespace osier::puppet {

/// The top two rows of a map of the XY plane.
struct PlaneMap {
    float xx = 1, xy = 0, x = 0, yx = 0, yy = 1, y = 0;

    static PlaneMap of(const Affine3& map) {
        return {map.rows[0].x, map.rows[0].y, map.rows[0].w, map.rows[1].x, map.rows[1].y, map.rows[1].w};
    }
    static constexpr PlaneMap zero() { return {0, 0, 0, 0, 0, 0}; }

    [[nodiscard]] Vec2 direction(Vec2 v) const { return {xx * v.x + xy * v.y, yx * v.x + yy * v.y}; }
    [[nodiscard]] Vec2 point(Vec2 v) const { return direction(v) + Vec2{x, y}; }
};

/// Finds the rest triangle of a mesh group that holds a point. Triangles count from 1, and 0 is outside.
class Cage {
public:
    /// `cells_left` is how many it may still take for a table of every whole point. Without one, it searches.
    Cage(const Mesh& mesh, std::size_t& cells_left);

    /// That of the whole point at or below it: the last, if several hold that.
    [[nodiscard]] std::uint32_t triangle_at(Vec2 point) const;
    [[nodiscard]] std::size_t triangle_count() const { return triangles_.size(); }
    /// Gives each triangle, after one for the outside, the map from a point to how far it moves.
    void stretch(std::span<const Vec2> deformed, std::span<PlaneMap> shifts) const;

    Vec2 low, high;                    ///< Whole numbers. Only points from `low` and below `high` can be inside.
    std::vector<std::uint16_t> cells;  ///< Row by row, and two spare. Empty if there is no table.

private:
    struct Triangle {
        std::array<std::uint16_t, 3> indices;
        std::array<Vec2, 3> corners;
        PlaneMap weights;  ///< From a point to those of its second and third corners.

        [[nodiscard]] bool holds(Vec2 point) const;
        [[nodiscard]] Rect bounds() const;
    };

    void fill_cells();
    void fill_buckets();
    /// The column and row of a point from `low` to `high`.
    [[nodiscard]] std::pair<std::size_t, std::size_t> bucket_at(Vec2 point) const;

    std::vector<Triangle> triangles_;
    /// In place of the table: a coarse square grid of the triangles that may hold each point, ascending.
    std::vector<std::vector<std::uint32_t>> buckets_;
    std::size_t buckets_across_ = 1;
};

}  // namespace osier::puppet
