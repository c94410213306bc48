#pragma once

#include "osier/anim/packed_clip.hpp"

namespace osier {

/// The integers of a packed clip reach this far each way.
inline constexpr float packed_range = 32767;
/// The two frames' weights are integers that sum to this.
inline constexpr std::int32_t frame_weight_sum = 1 << 14;

/// Where a Pair keeps a joint's component.
constexpr std::size_t place_in_pair(std::size_t component, std::size_t joint) {
    return joint / 4 * 8 + component % 2 * 4 + joint % 4;
}

inline constexpr float corner_range = 1 << 16;

/// How much of a corner counts at a place between two frames. Both places are from 0 to 1.
constexpr float corner_share(float place, float corner) {
    return place < corner ? place / corner : (1 - place) / (1 - corner);
}

constexpr std::size_t first_component(Property property) {
    return property == Property::rotation   ? PoseBlock::qx
           : property == Property::position ? PoseBlock::px
                                            : PoseBlock::sx;
}

constexpr Property property_of(std::size_t component) {
    return component < PoseBlock::px   ? Property::rotation
           : component < PoseBlock::sx ? Property::position
                                       : Property::scale;
}

/// The two frames around a time.
struct FrameSpan {
    const PackedClip::Pair *before, *after;
    std::int32_t weight;  ///< Of `after`.
    std::size_t first;    ///< The number of `before`.

    [[nodiscard]] float place() const { return static_cast<float>(weight) / frame_weight_sum; }
};

inline FrameSpan frames_around(const PackedClip& clip, double time) {
    const double place = clip.grid.place_of(time);
    const double inside =
        place > 0 ? std::min(place, static_cast<double>(clip.grid.frame_count - 1)) : 0;  // NaN gives 0.
    const std::size_t frame = std::min(static_cast<std::size_t>(inside), clip.grid.frame_count - 2);
    const std::size_t stride = clip.offsets.size() * clip.pair_count;
    const PackedClip::Pair* before = clip.frames.data() + frame * stride;
    const auto half_steps = static_cast<std::int32_t>((inside - static_cast<double>(frame)) * (2 * frame_weight_sum));
    return {before, before + stride, (half_steps + 1) / 2, frame};
}

}  // namespace osier
