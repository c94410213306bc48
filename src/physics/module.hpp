#pragma once

#include "osier/physics/physics.hpp"

namespace osier::physics {

void add_node_types(Registry& registry);
void add_emitter_system(Registry& registry);
void add_api(Api& api);

/// Those whose origins are within the radius.
void find_free_bodies(World& world, Point centre, float radius, std::vector<NodeId>& found);
/// Whether this frame's fixed ticks are under way.
[[nodiscard]] bool is_ticking(const World& world);

}  // namespace osier::physics
