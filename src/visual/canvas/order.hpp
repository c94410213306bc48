#pragma once

#include "osier/draw/slots.hpp"
#include "osier/scene/world.hpp"
#include "scene/inherited.hpp"

namespace osier {

/// Keeps the items of 2D nodes sorted: by summed z_index, then by height under a node with y_sort, then in tree order.
/// Only those that are said to be out of place are sorted again.
class DrawingOrder {
public:
    /// For a new item too.
    void displace(NodeId node, draw::Slot slot);
    void remove(draw::Slot slot);
    /// Whether moving it may change its place.
    [[nodiscard]] bool is_by_height(draw::Slot slot) const { return slot < marks_.size() && marks_[slot].is_by_height; }

    [[nodiscard]] bool has_changes() const { return !marked_.empty(); }
    void sort(const World& world, std::vector<draw::Slot>& slots);

    std::vector<NodeId> nodes;  ///< As of the last sort.

private:
    struct Entry {
        NodeId node;
        draw::Slot slot = 0;
        float height = 0;
        std::int64_t z = 0;
        NodeId sorter;  ///< Its highest ancestor with y_sort.
    };
    struct Mark {
        bool is_leaving = false, is_by_height = false;
        NodeId arriving;
    };
    /// What a node takes from its ancestors and passes on.
    struct Standing {
        std::int64_t z = 0;
        NodeId highest_sorter;
        NodeId placed;              ///< The first 2D node under the nearest y_sort that has one. Its height counts.
        bool awaits_place = false;  ///< No 2D node has come since the last y_sort.
    };

    [[nodiscard]] Entry entry_of(const World& world, NodeId node, draw::Slot slot);

    std::vector<Entry> entries_, arrivals_, merged_;
    std::vector<Mark> marks_;  ///< By slot.
    std::vector<draw::Slot> marked_;
    Inherited<Standing> standings_;  ///< Within one sort.
};

}  // namespace osier
