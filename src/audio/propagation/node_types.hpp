#pragma once

#include "osier/scene/world.hpp"

namespace osier::audio {

void add_acoustic_types(Registry& registry);
/// Has physics keep their shapes. Call it from a system's constructor.
void add_acoustic_geometry(World& world);

}  // namespace osier::audio
