#pragma once

#include "osier/anim/graph.hpp"
#include "osier/scene/world.hpp"

// The three tests of a graph's mask. Each takes one of its lists, or one entry alone, and an empty list passes
// everything.
namespace osier::masks {

[[nodiscard]] bool takes_object(std::span<const Value> entries, std::string_view object);
/// `rotation_deg` stands for `rotation`.
[[nodiscard]] bool takes_field(std::span<const Value> entries, std::string_view field);
/// An entry is a name or an index. With `/*` after it, the bones below count too.
[[nodiscard]] bool takes_bone(std::span<const Value> entries, const Skeleton& skeleton, std::uint32_t bone);
/// The nodes that an imported clip moves count as bones.
[[nodiscard]] bool takes_node(std::span<const Value> entries, const World& world, NodeId node);

}  // namespace osier::masks
