#pragma once

#include "osier/scene/world.hpp"

namespace osier {

/// A node's id as scripts see it: a string in the shape of a UUID.
[[nodiscard]] std::string entity_id(NodeId node);

/// What `game.scene.Level.Hall.Lamp` stands for, given `Level/Hall/Lamp`.
inline constexpr std::string_view scene_scheme = "scene://";

/// Finds the live node that a script's text means:
/// - an entity id;
/// - `Hall/Lamp` or a bare name, as World::find takes them, or `Hall.Lamp`, perhaps after `Game.scene.`;
/// - `scene://Level/Hall/Lamp`, where `Level` must be the current scene and no name may be ambiguous.
[[nodiscard]] Result<NodeId> resolve_node(const World& world, std::string_view text);

/// The same, but the text may end in a part of a node, such as a bone. A node is then made to stand for that, once.
[[nodiscard]] Result<NodeId> resolve_or_make(World& world, std::string_view text);
/// Likewise for World::find.
[[nodiscard]] NodeId find_or_make(World& world, std::string_view path, NodeId from);

}  // namespace osier
