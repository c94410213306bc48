#pragma once

#include "osier/scene/registry.hpp"

namespace osier {

/// Gives scripts snapshots, and a part in them. Its system must be the last, to see every other one restored.
void register_snapshots(Registry& registry);

}  // namespace osier
