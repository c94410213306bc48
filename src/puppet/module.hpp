#pragma once

#include "osier/anim/animation.hpp"
#include "osier/puppet/nodes.hpp"

namespace osier::puppet {

/// From a puppet's space to that of its node, and back.
inline constexpr Affine3 flip_y = Affine3::scaling({1, -1, 1});

/// Fails with the reason why `state_of` is null.
[[nodiscard]] Result<const Rig*> rig_of(const World& world, NodeId node);

/// What differs from the file, as a scene writes it.
[[nodiscard]] Value parameters_as_value(const State& state);
[[nodiscard]] Value parts_as_value(const State& state);
/// Each puts back what the value doesn't name, and complains of what is wrong in it.
void read_parameters(const Value& value, Decoder& decoder, State& state);
void read_parts(const Value& value, Decoder& decoder, State& state);
/// A PartFinder, for `param[Name]` and `part[Name].member`.
Result<PartField> find_puppet_field(const World& world, NodeId node, std::string_view path);

/// Lets `Animation.play` play a puppet's animations.
extern const animation::ClipProvider puppet_animations;

void add_puppet_types(Registry& registry);
void add_puppet_systems(Registry& registry);
void add_attachment_system(Registry& registry);
void add_puppet_api(Api& api);

/// Those whose poses have changed, for attachments to drain.
[[nodiscard]] ChangeList& posed_puppets(World& world);

}  // namespace osier::puppet
