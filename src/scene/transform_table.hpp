#pragma once

#include <vector>

#include "osier/core/math.hpp"
#include "osier/core/sparse_map.hpp"

namespace osier {

/// Grows by a quarter and not by doubling, since a few arrays are most of what a node costs.
template <class T>
void make_room(std::vector<T>& items, std::size_t size) {
    if (size > items.capacity()) items.reserve(std::max(size, items.capacity() + items.capacity() / 4 + 16));
}

/// The transforms of one space, in flat arrays where a parent's row comes before its children's, so that one pass
/// updates them. A subtree that is given a later parent moves to the end and leaves holes, closed in bulk.
/// Unless a row is `scattered`, its descendants are its *run*: the rows after it, up to the first whose parent is
/// before it. The parent of a scattered row is scattered.
template <class Local>
struct TransformTable {
    enum Flag : std::uint8_t { dirty = 1, watched = 2, adjusted = 4, scattered = 8 };

    // By row. Row 0 is the identity, and the parent of every root.
    std::vector<Local> locals{1};
    std::vector<Affine3> matrices{1};
    std::vector<std::uint32_t> parents{0};
    std::vector<std::uint32_t> nodes{0};  ///< 0 in a hole.
    std::vector<std::uint8_t> flags{0};

    // By node index, which outlasts a row's move. The lists may hold nodes that have since gone.
    std::vector<std::uint32_t> dirty_nodes;
    std::vector<std::uint32_t> misplaced_nodes;  ///< Before their parent.
    SparseMap<Local> offsets;
    SparseMap<Affine3> pinned;  ///< In place of the local transform. A row with either is `adjusted`.

    std::size_t holes = 0;
    bool any_watched = false;

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(nodes.size()); }

    void make_room_for(std::size_t rows) {
        const auto grow = [wanted = size() + rows](auto&... arrays) { (make_room(arrays, wanted), ...); };
        grow(locals, matrices, parents, nodes, flags);
    }

    std::uint32_t append(std::uint32_t node, std::uint32_t parent, Local local = {}, std::uint8_t row_flags = 0) {
        make_room_for(1);
        if (!runs_to_end(parent)) scatter(parent);
        locals.push_back(local);
        matrices.emplace_back();
        parents.push_back(parent);
        nodes.push_back(node);
        flags.push_back(row_flags & ~scattered);
        return size() - 1;
    }

    void vacate(std::uint32_t row) {
        nodes[row] = flags[row] = 0;
        // A hole keeps its parent, and so its place in a run.
        if (parents[row] > row) parents[row] = 0;
        ++holes;
    }

    void mark_dirty(std::uint32_t row) {
        if ((flags[row] & dirty) != 0) return;
        flags[row] |= dirty;
        make_room(dirty_nodes, dirty_nodes.size() + 1);
        dirty_nodes.push_back(nodes[row]);
    }

    void mark_adjusted(std::uint32_t row) {
        const bool is_adjusted = offsets.find(nodes[row]) || pinned.find(nodes[row]);
        flags[row] = static_cast<std::uint8_t>(is_adjusted ? flags[row] | adjusted : flags[row] & ~adjusted);
        mark_dirty(row);
    }

    void mark_watched(std::uint32_t row) {
        flags[row] |= watched;
        any_watched = true;
    }

    void set_parent(std::uint32_t row, std::uint32_t parent) {
        scatter(std::exchange(parents[row], parent));
        scatter(parent);
        if (parent > row) misplaced_nodes.push_back(nodes[row]);
        mark_dirty(row);
    }

private:
    void scatter(std::uint32_t row) {
        for (; row != 0 && (flags[row] & scattered) == 0; row = parents[row]) flags[row] |= scattered;
    }

    /// Whether a row's descendants are a run that a new row would join.
    [[nodiscard]] bool runs_to_end(std::uint32_t row) const {
        if (row == 0 || (flags[row] & scattered) != 0) return false;
        std::uint32_t last = size() - 1;
        while (last > row && parents[last] < last) last = parents[last];
        return last == row;
    }
};

}  // namespace osier
