#pragma once

#include "assets/fbx/document.hpp"
#include "assets/fbx/record_writer.hpp"

namespace osier::fbx {

// A record's array, or a Refusal.
[[nodiscard]] std::vector<float> checked_floats(const Record& record, const Element& blamed);
/// Each must be from `least` up to, but not including, `limit`.
[[nodiscard]] std::vector<std::int32_t> checked_indices(const Record& record, double least, std::size_t limit,
                                                        const Element& blamed);

/// Which of its node's materials each polygon has; -1 for none.
[[nodiscard]] std::vector<std::int32_t> polygon_materials(const Element& geometry);
/// Each of those once. assimp makes a mesh for each, in this order.
[[nodiscard]] std::vector<std::int32_t> material_slots(const Element& geometry);

/// Writes a geometry's normals, two sets of UVs and colours, and the `materials` of its polygons.
void write_layers(RecordWriter& file, const Record& geometry, const std::vector<std::int32_t>& materials,
                  const Element& blamed);

}  // namespace osier::fbx
