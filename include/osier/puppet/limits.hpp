#pragma once

#include "osier/core/limits.hpp"

/// Of a puppet's file, whose JSON is also held to the limit of a text file.
namespace osier::limits {

inline constexpr std::size_t puppet_depth = 256;                    ///< Nodes below the root, one inside another.
inline constexpr std::size_t puppet_keys = std::size_t{1} << 22;    ///< With those left out, and the objects in lists.
inline constexpr std::size_t puppet_driven = std::size_t{1} << 20;  ///< Bindings, once for each physics node.
inline constexpr std::size_t puppet_sections = 65'536;              ///< Textures; extension entries.
inline constexpr std::size_t puppet_texels = std::size_t{1} << 29;  ///< In all its textures: 2 GiB.

}  // namespace osier::limits
