#pragma once

#include "osier/draw/canvas.hpp"
#include "osier/scene/world.hpp"

namespace osier {

/// For a Paint function: has the item show a puppet of the world's draw list, or none with `no_slot`. Repaint the node
/// whenever the puppet's bounds change.
void paint_puppet(World& world, draw::Slot puppet, draw::CanvasItem& item);

}  // namespace osier
