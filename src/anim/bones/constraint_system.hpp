#pragma once

#include "anim/bones/controls.hpp"
#include "anim/bones/links.hpp"

namespace osier {

/// Hands what each IKTarget and PhysicsBoneChain asks for to its skeleton's controls, and ticks the chains.
/// It comes just before the PoseSystem.
class ConstraintSystem final : public System {
public:
    explicit ConstraintSystem(World& world);

    void run(Phase phase, double dt) override;
    [[nodiscard]] std::any save() const override { return state_; }
    void restore(const std::any& saved) override { state_ = std::any_cast<State>(saved); }
    /// What it simulates is in the controls.
    void hash(Hasher&) const override {}

private:
    struct State {
        ChangeList changed, skeletons_edited;
        BoneLinks links;
        SparseMap<NodeId> chains;  ///< Those that are simulated.
    };

    void refresh(NodeId id);
    /// Marks its skeleton as out of date. Null while its clock stands still.
    [[nodiscard]] BoneStrand* strand_of(NodeId id) const;
    void tick(NodeId id, double dt);

    World& world_;
    State state_;
};

}  // namespace osier
