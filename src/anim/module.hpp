#pragma once

#include "osier/scene/registry.hpp"

// The parts of register_animation.
namespace osier {

void add_bone_types(Registry& registry);
/// `bone[Name].rotation` and its kin, and lookups of bones.
void add_bone_fields(Registry& registry);
void add_tree_type(Registry& registry);

void add_clip_api(Api& api);
void add_bone_api(Api& api);
void add_tree_api(Api& api);

}  // namespace osier
