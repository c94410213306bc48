#pragma once

#include "osier/draw/canvas.hpp"
#include "osier/scene/world.hpp"

namespace osier {

/// For a Paint function: has the item show a puppet of the world's draw list, or none with `no_slot`. The item is as
/// large as the puppet's bounds are then.
void paint_puppet(World& world, draw::Slot puppet, draw::CanvasItem& item);
/// For when those bounds change in the draw phase, where `repaint` would come a frame late: the canvas has had its
/// turn.
void repaint_now(World& world, NodeId node);

}  // namespace osier
