#pragma once

#include "osier/anim/nodes.hpp"

namespace osier {

/// Keeps each BoneAttachment3D on its bone.
class AttachmentSystem final : public System {
public:
    explicit AttachmentSystem(World& world);

    void run(Phase phase, double dt) override;
    [[nodiscard]] std::any save() const override { return state_; }
    void restore(const std::any& saved) override { state_ = std::any_cast<State>(saved); }
    /// Its work shows in the nodes' transforms.
    void hash(Hasher&) const override {}

private:
    struct Link {
        NodeId id, skeleton;
        int bone = -1;
    };
    struct State {
        ChangeList edited, displaced;  ///< Attachments.
        ChangeList skeletons_edited, skeletons_changed;
        SparseMap<Link> links;
        SparseMap<std::vector<NodeId>> followers;  ///< By skeleton.
    };

    void link(NodeId id);
    /// Returns whether it moved the node.
    bool place(NodeId id);
    void list_followers(ChangeList& skeletons, ChangeList& attachments);

    World& world_;
    State state_;
};

}  // namespace osier
