#pragma once

#include "anim/clip_plan.hpp"

namespace osier {

/// Shows a planned clip at a time and a weight, mixed with what was there.
class ClipWriter {
public:
    ClipWriter(std::shared_ptr<const ClipPlan> clip, bool additive, bool layered)
        : plan(std::move(clip)), additive_(additive), layered_(layered) {}

    /// The first call captures the pose. `layer` orders it among the other layers of a skeleton.
    void write(Run& run, std::uint64_t layer, double time, float weight);
    /// Leaves everything as it is. Nothing happens if it has not begun.
    void let_go(World& world);
    void hash(Hasher& hasher) const;

    std::shared_ptr<const ClipPlan> plan;

private:
    struct LaneState {
        Value base, written;
        Value entered;                      ///< What the target held when a segment with an open key began.
        std::size_t key = ~std::size_t{0};  ///< That segment.
    };
    struct MorphState {
        std::vector<float> base, written, first;
    };

    void begin(World& world);
    void write_lane(Run& run, const ClipPlan::Lane& lane, LaneState& state, double time, float weight) const;
    void write_morph(World& world, const BoundChannel& morph, MorphState& state, double time, float weight) const;

    bool additive_, layered_;
    std::uint64_t layer_ = 0;  ///< 0 until it begins.
    std::vector<LaneState> lanes_;
    std::vector<MorphState> morphs_;
    std::vector<std::shared_ptr<const PoseLayer::Mixing>> mixings_;
};

}  // namespace osier
