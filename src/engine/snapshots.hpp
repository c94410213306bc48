#pragma once

#include "osier/scene/registry.hpp"

namespace osier {

/// Gives scripts snapshots.
void register_snapshot_api(Registry& registry);
/// Gives them a part in those. It must be the last system, to see every other one restored.
void register_snapshot_system(Registry& registry);

}  // namespace osier
