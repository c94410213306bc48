#pragma once

#include "osier/core/strings.hpp"
#include "osier/puppet/motion.hpp"

// How messages name the things in a puppet.
namespace osier::puppet::format {

inline std::string label(const Node& node) { return formatted("{} '{}' ({})", node.type_id(), node.name, node.uuid); }
inline std::string label(const Parameter& parameter) { return formatted("parameter '{}'", parameter.name); }
inline std::string label(const Animation& animation) { return formatted("animation '{}'", animation.name); }
inline std::string label(const Automation& automation) { return formatted("automation '{}'", automation.name); }

}  // namespace osier::puppet::format
