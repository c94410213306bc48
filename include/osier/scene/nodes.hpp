#pragma once

#include "osier/core/math.hpp"

namespace osier {

/// The base of every node type. Names, tags, visibility and modulation are the World's, and any node may have them.
struct Node {};

/// A node with a place in space is its local transform.
using Node2D = Transform2D;
using Node3D = Transform3D;

/// Colours that multiply what is drawn.
struct Modulation {
    Color all;       ///< The node and its descendants.
    Color self;      ///< The node alone.
    Color children;  ///< Its descendants alone.
    bool operator==(const Modulation&) const = default;
};

/// Where a 2D or UI node comes in the order of drawing.
struct Layering {
    int z_index = 0;      ///< Added to those of its ancestors. Higher draws later.
    bool y_sort = false;  ///< Its children, each with all under it, are drawn from the highest down.
    bool operator==(const Layering&) const = default;
};

}  // namespace osier
