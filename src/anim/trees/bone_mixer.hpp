#pragma once

#include "anim/trees/bound_tree.hpp"
#include "anim/trees/program.hpp"

namespace osier {

/// Runs graphs over bones. It is one thread's scratch memory. Every buffer holds a whole pose, in which the joints that
/// no clip has keyed are as the layers below left them.
class BoneMixer {
public:
    /// `root` may be null. The result lasts until the next call.
    std::span<const PoseBlock> run(const AnimationGraph& graph, const GraphFrame& frame, const GraphRig& rig,
                                   const RootTrack* root, std::span<const PoseBlock> below);

    // For run_program
    void rest(std::uint32_t to);
    void sample(std::uint32_t to, std::uint32_t slot, bool at_first_frame);
    void begin(std::uint32_t to, std::uint32_t from, float weight);
    void mix(std::uint32_t to, std::uint32_t from, float weight, std::uint32_t mask, bool only_where_keyed);
    void add(std::uint32_t to, AnimationGraph::Operand delta, float weight, std::uint32_t mask);
    void invert(std::uint32_t to, AnimationGraph::Operand delta, std::uint32_t mask);

private:
    /// Either may be another buffer's, until this one is written.
    struct Buffer {
        const PoseBlock* pose = nullptr;
        const float* keyed = nullptr;
    };

    [[nodiscard]] std::span<const PoseBlock> pose(std::uint32_t buffer) const {
        return {buffers_[buffer].pose, blocks_};
    }
    [[nodiscard]] std::span<PoseBlock> own_pose(std::uint32_t buffer) { return {&poses_[buffer * blocks_], blocks_}; }
    [[nodiscard]] std::size_t plane_size() const { return 3 * blocks_ * PoseBlock::joints; }
    /// What a buffer keys inside a mask.
    [[nodiscard]] std::span<const float> keyed_within(std::uint32_t buffer, std::uint32_t mask);
    void also_keys(std::uint32_t buffer, std::span<const float> keyed);

    const GraphFrame* frame_ = nullptr;
    const GraphRig* rig_ = nullptr;
    const RootTrack* root_ = nullptr;
    std::span<const PoseBlock> below_;
    std::size_t blocks_ = 0;

    std::vector<Buffer> buffers_;
    Pose poses_;
    std::vector<float> planes_, masked_, shares_;
    float total_ = 0;            ///< Of the weights of a mix so far, while it is the same for every joint.
    std::vector<float> totals_;  ///< Once it isn't.
};

}  // namespace osier
