#pragma once

#include "osier/core/sparse_map.hpp"
#include "osier/scene/world.hpp"

namespace osier {

/// Remembers a value that each node works out from that of the node above it, so that asking all along a chain passes
/// each node once.
template <class T>
class Inherited {
public:
    /// Call it when anything that the values depend on may have changed, other than by making or destroying nodes.
    void forget() { ++round_; }

    /// `above(node)` is the next node up, or none, whose value is T{}. `derive(value above, node)` is a node's own.
    [[nodiscard]] T of(NodeId node, const auto& above, const auto& derive) {
        for (; node && !find(node); node = above(node)) unknown_.push_back(node);
        T value = node ? *find(node) : T{};
        for (; !unknown_.empty(); unknown_.pop_back()) {
            value = derive(value, unknown_.back());
            known_[unknown_.back().index] = {unknown_.back(), round_, value};
        }
        return value;
    }

    /// Null unless the node, or one under it, has been asked about.
    [[nodiscard]] const T* find(NodeId node) const {
        const Known* known = known_.find(node.index);
        return known && known->node == node && known->round == round_ ? &known->value : nullptr;
    }

private:
    struct Known {
        NodeId node;
        std::uint64_t round = 0;
        T value;
    };

    SparseMap<Known> known_;
    std::vector<NodeId> unknown_;
    std::uint64_t round_ = 0;
};

}  // namespace osier
