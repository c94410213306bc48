#pragma once

#include "anim/trees/bone_mixer.hpp"
#include "anim/trees/graph_player.hpp"
#include "anim/trees/lanes.hpp"

namespace osier {

/// Advances every AnimationTree over the task pool, then writes what they key and queues their events, in the order
/// that they were made. Bones wait for the PoseSystem.
class TreeSystem final : public System, public TreePoser {
public:
    explicit TreeSystem(World& world);

    /// Null for a node that is no tree, or has no graph.
    [[nodiscard]] const GraphState* state_of(NodeId id);
    /// Takes in a value that the node has just been given, sparing the tree a check of all its bindings.
    void set_parameter(NodeId id, std::uint32_t index, float value);
    void enter(NodeId id, std::uint32_t machine, const AnimationGraph::Transition& transition);
    [[nodiscard]] RootMotion root_motion(NodeId id);

    /// `make` fills one in, unless a tree is already using one for these sources.
    std::shared_ptr<const GraphRig> share_rig(const std::vector<std::shared_ptr<const void>>& sources,
                                              const std::function<void(GraphRig&)>& make);

    void expect(NodeId tree) override;
    std::span<const PoseBlock> pose(NodeId tree, NodeId skeleton, std::span<const PoseBlock> below,
                                    unsigned thread) override;
    void run(Phase phase, double dt) override;
    [[nodiscard]] std::any save() const override { return state_; }
    void restore(const std::any& saved) override { state_ = std::any_cast<State>(saved); }
    void hash(Hasher& hasher) const override;

private:
    struct Tree {
        NodeId id;
        std::shared_ptr<const BoundTree> bound;
        // From `bound`, so that posing its first skeleton, which is usually all, reads no more of that.
        const AnimationGraph* program = nullptr;
        NodeId first_skeleton;
        const GraphRig* first_rig = nullptr;
        const BoundTree::Rooted* root = nullptr;
        bool drives_only_that = false;

        bool awake = false;
        bool was_edited = false;                     ///< Since it last advanced.
        bool has_advanced = false, is_busy = false;  ///< In this frame.
        GraphState graph;
        std::vector<GraphNote> notes;
        std::vector<LaneValue> values, shown;
        std::uint64_t layer = 0;  ///< In the order of creation.
        Stride stride;
        RootMotion motion;
    };
    struct State {
        ChangeList changed;
        SparseMap<Tree> trees;
        std::vector<std::pair<std::uint64_t, NodeId>> awake;  ///< By layer.
        bool is_sorted = true;
        std::uint64_t trees_made = 0, bone_swaps = 0;
    };
    /// Threads write to it all the time, so no two share a cache line.
    struct alignas(64) Scratch {
        GraphPlayer::Scratch player;
        BoneMixer bones;
        LaneMixer lanes;
    };
    struct Move {
        NodeId node;
        Transform3D change;  ///< In the space of its parent.
    };

    [[nodiscard]] Tree* find(NodeId id);
    void take_changes();
    void refresh(NodeId id);
    void wake(Tree& tree);
    void rebind(Tree& tree, const AnimationTree& node);
    void unbind(const Tree& tree);
    void take_parameters(Tree& tree, const AnimationTree& node);
    void advance(Tree& tree, double dt, Scratch& scratch);
    void publish(Tree& tree);
    void tell(Tree& tree);
    void take_stride(Tree& tree);

    World& world_;
    PoseSystem& poses_;
    State state_;
    std::map<std::vector<const void*>, std::weak_ptr<const GraphRig>> rigs_;
    std::vector<Scratch> scratch_;  ///< By thread.
    std::vector<float> floats_;
    std::vector<Move> moves_;
};

}  // namespace osier
