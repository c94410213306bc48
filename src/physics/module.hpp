#pragma once

#include "osier/scene/registry.hpp"

namespace osier::physics {

void add_node_types(Registry& registry);
void add_emitter_system(Registry& registry);
void add_api(Api& api);

/// Whether this frame's fixed ticks are under way.
[[nodiscard]] bool is_ticking(const World& world);

}  // namespace osier::physics
