#pragma once

#include "osier/physics/shape.hpp"

namespace osier {
class World;
}

namespace osier::physics {

/// Points round the edge of a 2D shape, counter-clockwise. None if it is no sound shape.
[[nodiscard]] std::vector<Vec2> outline_of(const Shape& shape);

/// From now on a CollisionShape2D under no body gets no warning, since it has another use.
void allow_bare_shapes(World& world);

}  // namespace osier::physics
