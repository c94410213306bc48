#include "osier/visual/puppet_item.hpp"

#include "visual/module.hpp"

namespace osier {

void paint_puppet(World& world, draw::Slot puppet, draw::CanvasItem& item) {
    item.puppet = puppet;
    if (const draw::Puppet* shown = draw_list(world).puppets.find(puppet); shown && !shown->bounds.empty())
        item.pieces.push_back(draw::puppet_piece(shown->bounds));
}

}  // namespace osier
