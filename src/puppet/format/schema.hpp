#pragma once

#include "osier/puppet/puppet.hpp"
#include "puppet/format/object_keys.hpp"

// The keys of a puppet's JSON, declared once for loading and saving. While saving, none of these changes the puppet.
namespace osier::puppet::format {

/// The root object. `meta` is apart so that saving can stamp another version.
void describe_puppet(ObjectKeys& keys, Puppet& puppet, Meta& meta);
/// Its `nodes`.
void describe_nodes(ObjectKeys& keys, Puppet& puppet);
/// Its `param`.
void describe_parameters(ObjectKeys& keys, std::vector<Parameter>& parameters);
/// Its `animations`.
void describe_animations(ObjectKeys& keys, std::vector<Animation>& animations);
void describe_automation(ObjectKeys& keys, Automation& automation);

inline constexpr auto merge_words = std::to_array<Word<Merge>>({{"Additive", Merge::additive},
                                                                {"Weighted", Merge::weighted},
                                                                {"Multiplicative", Merge::multiplicative},
                                                                {"Forced", Merge::forced},
                                                                {"Passthrough", Merge::passthrough}});

}  // namespace osier::puppet::format
