#include "anim/trees/bone_mixer.hpp"

#include "osier/anim/jobs.hpp"

namespace osier {

std::span<const PoseBlock> BoneMixer::run(const AnimationGraph& graph, const GraphFrame& frame, const GraphRig& rig,
                                          const RootTrack* root, std::span<const PoseBlock> below) {
    frame_ = &frame;
    rig_ = &rig;
    root_ = root;
    below_ = below;
    blocks_ = below.size();
    const auto grow = [](auto& items, std::size_t size) {
        if (items.size() < size) items.resize(size);
    };
    grow(buffers_, graph.program.size());
    grow(poses_, graph.program.size() * blocks_);
    grow(planes_, graph.program.size() * plane_size());
    run_program(graph, frame, *this);
    return pose(static_cast<std::uint32_t>(graph.program.size() - 1));
}

void BoneMixer::rest(std::uint32_t to) { buffers_[to] = {rig_->rig->rest.data()}; }

void BoneMixer::sample(std::uint32_t to, std::uint32_t slot, bool at_first_frame) {
    const auto& [clip, keyed, first_frame] = rig_->slots[slot];
    const std::span<PoseBlock> own = own_pose(to);
    buffers_[to] = {!clip ? below_.data() : at_first_frame ? first_frame.data() : own.data(), keyed->data()};
    if (!clip) return;
    if (!at_first_frame) std::ignore = SampleJob{*clip, frame_->times[slot], own}.run();
    if (!at_first_frame && root_) root_->strip(get_joint(first_frame, root_->slot), own);
    // A clip leaves the bones that it doesn't key at rest.
    if (below_.data() == rig_->rig->rest.data()) return;
    std::ignore = BlendJob{below_, pose(to), 1, clip->keyed, own}.run();
    buffers_[to].pose = own.data();
}

void BoneMixer::begin(std::uint32_t to, std::uint32_t from, float weight) {
    buffers_[to] = buffers_[from];
    total_ = weight;
    totals_.clear();
}

std::span<const float> BoneMixer::keyed_within(std::uint32_t buffer, std::uint32_t mask) {
    const std::span<const float> keyed(buffers_[buffer].keyed, plane_size());
    if (mask == AnimationGraph::none) return keyed;
    masked_.resize(keyed.size());
    std::ranges::transform(keyed, rig_->masks[mask], masked_.begin(), std::multiplies{});
    return masked_;
}

void BoneMixer::also_keys(std::uint32_t buffer, std::span<const float> keyed) {
    const float* old = buffers_[buffer].keyed;
    if (old == keyed.data()) return;
    float* own = &planes_[buffer * keyed.size()];
    for (std::size_t i = 0; i < keyed.size(); ++i) own[i] = std::max(old[i], keyed[i]);
    buffers_[buffer].keyed = own;
}

void BoneMixer::mix(std::uint32_t to, std::uint32_t from, float weight, std::uint32_t mask, bool only_where_keyed) {
    const std::span<PoseBlock> own = own_pose(to);
    const std::span<const float> keyed = keyed_within(from, mask);
    // Where neither keys a joint they agree on it, so inputs that key the same joints need no weights by joint.
    if (totals_.empty() && (!only_where_keyed || buffers_[from].keyed == buffers_[to].keyed)) {
        total_ += weight;
        const JointWeights within = mask == AnimationGraph::none ? JointWeights() : rig_->masks[mask];
        std::ignore = BlendJob{pose(to), pose(from), weight / total_, within, own}.run();
        if (buffers_[from].keyed != buffers_[to].keyed) also_keys(to, keyed);
    } else {
        if (totals_.empty()) {
            totals_.resize(keyed.size());
            for (std::size_t i = 0; i < keyed.size(); ++i) totals_[i] = buffers_[to].keyed[i] * total_;
        }
        shares_.resize(keyed.size());
        for (std::size_t i = 0; i < keyed.size(); ++i) {
            totals_[i] += keyed[i] * weight;
            shares_[i] = keyed[i] * weight / std::max(totals_[i], std::numeric_limits<float>::min());
        }
        std::ignore = BlendJob{pose(to), pose(from), 1, shares_, own}.run();
        also_keys(to, keyed);
    }
    buffers_[to].pose = own.data();
}

void BoneMixer::add(std::uint32_t to, AnimationGraph::Operand delta, float weight, std::uint32_t mask) {
    const std::span<const float> keyed = keyed_within(delta.pose, mask);
    std::ignore = AddJob{pose(to), pose(delta.reference), pose(delta.pose), weight, keyed, own_pose(to)}.run();
    buffers_[to].pose = own_pose(to).data();
    also_keys(to, keyed);
}

void BoneMixer::invert(std::uint32_t to, AnimationGraph::Operand delta, std::uint32_t mask) {
    const std::span<PoseBlock> own = own_pose(to);
    std::ignore = AddJob{pose(delta.reference), pose(delta.reference), pose(delta.pose), -1, {}, own}.run();
    std::ignore = BlendJob{pose(delta.pose), own, 1, keyed_within(delta.pose, mask), own}.run();
    buffers_[to] = {own.data(), buffers_[delta.pose].keyed};
}

}  // namespace osier
