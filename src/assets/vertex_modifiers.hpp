#pragma once

#include "osier/assets/codec.hpp"

namespace osier {

/// Those that it complains of are left out.
[[nodiscard]] std::vector<VertexModifier> decode_vertex_modifiers(const Value& list, Decoder& decoder);

}  // namespace osier
