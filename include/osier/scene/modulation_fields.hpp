#pragma once

#include "osier/scene/node_type.hpp"

namespace osier {

/// `modulate`, `self_modulate` and `children_modulate`, which 2D, 3D and UI nodes all have.
[[nodiscard]] std::array<Field, 3> modulation_fields();

}  // namespace osier
