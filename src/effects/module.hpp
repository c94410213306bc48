#pragma once

#include "osier/effects/effects.hpp"

namespace osier {

void add_emitter_types(Registry& registry);
void add_emitter_system(Registry& registry);
void add_water_types(Registry& registry);
void add_water_system(Registry& registry);

}  // namespace osier
