#pragma once

#include <optional>
#include <string>
#include <vector>

#include "osier/core/diagnostics.hpp"
#include "osier/core/math.hpp"

namespace osier {

struct Bone {
    std::string name;
    int parent = -1;       ///< Any other bone, earlier or later; -1 for a root.
    Transform3D rest;      ///< Relative to the parent.
    int source_node = -1;  ///< The node of a model that it was made from.
};

/// Ties a mesh's joint indices to bones.
struct Skin {
    std::string name;
    std::vector<std::uint32_t> bones;
    std::vector<Affine3> inverse_bind;
};

struct Skeleton {
    std::vector<Bone> bones;
    std::vector<Skin> skins;
    bool is_planar = false;  ///< Its bones lie in the XY plane, and turn about z.

    /// By name, or as `node_N`; -1 if there is none.
    [[nodiscard]] int find(std::string_view name) const;
    /// The bones by depth, so parents first. A bone in a cycle or with no such parent is left out.
    [[nodiscard]] std::vector<std::uint32_t> by_depth() const;
};

/// The N of `node_N`, which names whatever was made from node N of a model; -1 for any other name.
[[nodiscard]] int source_node_of(std::string_view name);

/// Reads a `.pskel3d` file, or by its path a `.pskel2d` one, reporting every error.
[[nodiscard]] std::optional<Skeleton> parse_skeleton(const Source& source, Diagnostics& diagnostics);

}  // namespace osier
