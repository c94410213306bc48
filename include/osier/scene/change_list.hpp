#pragma once

#include <vector>

#include "osier/core/node_id.hpp"

namespace osier {

/// What can happen to a node. Combine them with `|`.
enum class Change : std::uint8_t {
    edited = 1,    ///< Created, destroyed, or a field of its own type written.
    moved = 2,     ///< Its world transform.
    restyled = 4,  ///< Its visibility, modulation or layers, inherited or not.
    posed = 8,     ///< Its bones.
    reparented = 16,
    paced = 32,     ///< It follows another node's clock, or is suspended or resumed.
    scripted = 64,  ///< Its list of scripts.
    layered = 128,  ///< Its own Layering.
};

constexpr Change operator|(Change a, Change b) {
    return static_cast<Change>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}
constexpr bool overlap(Change a, Change b) { return (static_cast<unsigned>(a) & static_cast<unsigned>(b)) != 0; }

/// The nodes that changed since their reader last looked, each once. Every reader has its own, so none misses a
/// change, wherever in the frame it comes. See World::watch.
class ChangeList {
public:
    void add(NodeId id) {
        if (id.index >= listed_.size()) listed_.resize(std::size_t{id.index} * 2 + 1);
        if (listed_[id.index]) return;
        listed_[id.index] = true;
        ids_.push_back(id);
    }

    /// Lists a node that is going, and lets its index be listed again for the next node that has it.
    void add_last_time(NodeId id) {
        add(id);
        listed_[id.index] = false;
    }

    [[nodiscard]] bool empty() const { return ids_.empty(); }

    /// Visits and forgets them, in the order of their first change. A destroyed node's id is stale by now.
    /// What `visit` changes is listed for next time.
    template <class Visit>
    void drain(Visit visit) {
        draining_.swap(ids_);
        for (const NodeId id : draining_) listed_[id.index] = false;
        for (const NodeId id : draining_) visit(id);
        draining_.clear();
    }

private:
    std::vector<NodeId> ids_, draining_;
    std::vector<bool> listed_;
};

}  // namespace osier
