#pragma once

#include "osier/scene/world.hpp"

namespace osier {

/// After `register_visuals`.
void register_ui(Registry& registry);

/// x, y, width and height in the window's pixels from the top left, before rotation. Nothing if it is no UI node.
[[nodiscard]] std::optional<Vec4> window_rect(const World& world, NodeId node);

/// How many times the world's UI has been laid out.
[[nodiscard]] std::uint64_t layout_count(const World& world);

}  // namespace osier
