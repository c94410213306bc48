#pragma once

#include "osier/scene/registry.hpp"

namespace osier {

/// What `instance.add("Cube")` and its kin make: a rigid body a metre wide, with something to see and a shape.
void register_parts(Registry& registry);

}  // namespace osier
