#pragma once

#include "osier/puppet/puppet.hpp"

namespace osier::puppet {

/// What `osier inspect` prints: credits, nodes, parameters, animations, automation, textures and extension entries.
[[nodiscard]] std::string report_text(const Puppet& puppet, std::string_view path);
[[nodiscard]] std::string report_json(const Puppet& puppet);

}  // namespace osier::puppet
