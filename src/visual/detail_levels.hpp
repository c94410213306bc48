#pragma once

#include "osier/draw/draw_list.hpp"

namespace osier {

/// Simplifies each surface of triangles, as far as that keeps its shape.
[[nodiscard]] draw::DetailLevels simplify(const Mesh& mesh);

}  // namespace osier
