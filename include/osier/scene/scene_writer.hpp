#pragma once

#include "osier/scene/world.hpp"

namespace osier {

/// Nodes and all under them as a `.scn` file, with the fields that differ from the defaults. A reference to any other
/// node is left out. It fails for what the format cannot hold, such as a function among a script's variables.
[[nodiscard]] Result<std::string> scene_text(const World& world, std::span<const NodeId> tops);

}  // namespace osier
