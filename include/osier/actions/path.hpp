#pragma once

#include "osier/actions/ease.hpp"

namespace osier {

struct PathPoint {
    Vec3 point;
    Ease easing = Ease::linear;  ///< Of the segment that starts here.
};

/// A curve through or near some points.
struct Path {
    /// The last two are the same: uniform Catmull-Rom, with the end points doubled.
    enum class Kind : std::uint8_t { linear, bezier, cubic_bezier, catmull_rom, spline };

    std::vector<PathPoint> points;
    Kind kind = Kind::linear;

    /// Fails unless it has a number of finite points that suits its kind. The rest needs one that passes.
    [[nodiscard]] Result<void> check() const;
    /// A Bézier curve is one segment.
    [[nodiscard]] std::size_t segments() const {
        return kind == Kind::bezier || kind == Kind::cubic_bezier ? 1 : points.size() - 1;
    }
    /// `t` goes from 0 to 1 along the segment, with no easing.
    [[nodiscard]] Vec3 at(std::size_t segment, float t) const;
};

}  // namespace osier
