#pragma once

#include "anim/bones/links.hpp"

namespace osier {

/// Keeps each BoneAttachment on its bone.
class AttachmentSystem final : public System {
public:
    explicit AttachmentSystem(World& world);

    /// Puts one on its bone now.
    void settle(NodeId id);

    void run(Phase phase, double dt) override;
    [[nodiscard]] std::any save() const override { return state_; }
    void restore(const std::any& saved) override { state_ = std::any_cast<State>(saved); }
    /// Its work shows in the nodes' transforms.
    void hash(Hasher&) const override {}

private:
    struct State {
        ChangeList edited, displaced, due;  ///< Attachments.
        ChangeList skeletons_edited, skeletons_moved, skeletons_posed;
        BoneLinks links;
    };

    void link(NodeId id);
    /// Returns whether it moved the node.
    bool place(NodeId id);
    /// Whether its place depends on nothing but its bone.
    [[nodiscard]] bool hangs_from(NodeId id, NodeId skeleton) const;

    World& world_;
    State state_;
};

}  // namespace osier
