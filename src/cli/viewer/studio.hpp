#pragma once

#include "osier/visual/nodes.hpp"

namespace osier::cli {

/// The nodes around what is viewed.
struct Studio {
    NodeId camera;  ///< The lights turn with it.
    NodeId grid;

    static Result<Studio> create(World& world);
    /// Puts the grid under a box, with cells of a round size that suits it.
    void lay_grid(World& world, const Bounds& subject) const;
};

}  // namespace osier::cli
