#pragma once

#include "osier/anim/bones.hpp"

namespace osier {

/// Keeps the nodes that name a skeleton and a bone resolved, and knows which of them name each skeleton.
class BoneLinks {
public:
    /// From the node's two fields, warning of what they fail to name. It looks nothing up if they are as they were.
    void link(const World& world, NodeId id, NodeId reference, const Value& bone);
    void unlink(NodeId id);

    [[nodiscard]] bool empty() const { return links_.empty(); }
    [[nodiscard]] std::optional<BoneId> bone_of(NodeId id) const;
    /// Moves the nodes that name these skeletons to the other list.
    void list_followers(ChangeList& skeletons, ChangeList& nodes) const;

private:
    struct Link {
        NodeId id, skeleton;
        Value selector;
        Handle<Skeleton> bones;
        std::optional<BoneId> bone;
    };

    SparseMap<Link> links_;
    SparseMap<std::vector<NodeId>> followers_;  ///< By skeleton.
};

}  // namespace osier
