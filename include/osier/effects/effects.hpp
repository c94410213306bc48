#pragma once

namespace osier {

class Registry;

/// Adds particles and water. It belongs after the visuals and the scripts, and before the physics tick.
void register_effects(Registry& registry);

}  // namespace osier
