#pragma once

#include "crowd.hpp"
#include "hierarchy.hpp"

/// The peers that CMake found.
namespace osier::bench {

/// ozz-animation's, or null.
[[nodiscard]] std::unique_ptr<Crowd> peer_crowd(const CrowdData& data);
[[nodiscard]] std::vector<std::pair<std::string, std::unique_ptr<Hierarchy>>> peer_hierarchies(const TreeData& data);

}  // namespace osier::bench
