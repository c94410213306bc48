#include "visual/canvas/order.hpp"

namespace osier {

void DrawingOrder::displace(NodeId node, draw::Slot slot) {
    if (slot >= marks_.size()) marks_.resize(slot + 1);
    if (!std::exchange(marks_[slot].is_leaving, true)) marked_.push_back(slot);
    marks_[slot].arriving = node;
}

void DrawingOrder::remove(draw::Slot slot) { displace({}, slot); }

DrawingOrder::Entry DrawingOrder::entry_of(const World& world, NodeId node, draw::Slot slot) {
    const auto above = [&](NodeId id) { return world.parent(id); };
    const auto derive = [&](Standing standing, NodeId id) {
        const Layering layering = world.layering(id);
        standing.z += layering.z_index;
        if (standing.awaits_place && world.type_of(id)->space == Space::plane) {
            standing.placed = id;
            standing.awaits_place = false;
        }
        if (layering.y_sort && !standing.highest_sorter) standing.highest_sorter = id;
        standing.awaits_place |= layering.y_sort;
        return standing;
    };
    const Standing own = derive(standings_.of(above(node), above, derive), node);
    if (!own.placed) return {.node = node, .slot = slot, .z = own.z};
    Entry entry{node, slot, world.world_position(own.placed).y, own.z, own.highest_sorter};
    if (!std::isfinite(entry.height)) entry.height = 0;
    return entry;
}

void DrawingOrder::sort(const World& world, std::vector<draw::Slot>& slots) {
    std::erase_if(entries_, [&](const Entry& entry) { return marks_[entry.slot].is_leaving; });
    arrivals_.clear();
    standings_.forget();
    for (const draw::Slot slot : marked_) {
        const NodeId node = std::exchange(marks_[slot], {}).arriving;
        if (world.valid(node))
            marks_[slot].is_by_height = static_cast<bool>(arrivals_.emplace_back(entry_of(world, node, slot)).sorter);
    }
    marked_.clear();

    const auto is_behind = [&](const Entry& a, const Entry& b) {
        if (a.z != b.z) return a.z < b.z;
        if (a.sorter && a.sorter == b.sorter && a.height != b.height) return a.height > b.height;
        return world.precedes(a.node, b.node);
    };
    std::ranges::sort(arrivals_, is_behind);
    merged_.clear();
    auto next = entries_.begin();
    for (const Entry& arrival : arrivals_) {
        const auto place = std::upper_bound(next, entries_.end(), arrival, is_behind);
        merged_.insert(merged_.end(), std::exchange(next, place), place);
        merged_.push_back(arrival);
    }
    merged_.insert(merged_.end(), next, entries_.end());
    entries_.swap(merged_);
    slots.assign_range(std::views::transform(entries_, &Entry::slot));
    nodes.assign_range(std::views::transform(entries_, &Entry::node));
}

}  // namespace osier
