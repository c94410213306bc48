#pragma once

#include "osier/physics/shape.hpp"

namespace osier::physics {

/// Points round the edge of a 2D shape, counter-clockwise. None if it is no sound shape.
[[nodiscard]] std::vector<Vec2> outline_of(const Shape& shape);

}  // namespace osier::physics
