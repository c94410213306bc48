#pragma once

#include <span>
#include <vector>

#include "osier/core/math.hpp"

namespace osier::cli {

/// The room that something takes: a few thousand points at most, which reach about as far as it does in any direction.
struct Outline {
    /// Points that are not finite are left out. With none, or with all in one place, it is a cube.
    [[nodiscard]] static Outline of(std::span<const Vec3> cloud);

    void include(const Outline& other);
    [[nodiscard]] float radius() const { return length(box.half_size()); }

    Bounds box;
    std::vector<Vec3> points;
};

}  // namespace osier::cli
