#pragma once

#include "osier/anim/rig.hpp"
#include "osier/assets/curve.hpp"

namespace osier {

/// A curve that drives one bone's position, rotation or scale.
struct BoneCurve {
    std::uint32_t bone = 0;
    Property property = Property::position;
    const Curve* curve = nullptr;
};

/// A clip for one rig, resampled into frames of 16-bit integers that all its joints share. It has the fewest frames
/// that meet the error bounds. A curve that no frames fit, such as a stepped one, stays exact.
struct PackedClip {
    /// The most that packing may turn a joint, in radians.
    static constexpr float rotation_tolerance = 2e-4f;
    /// The most that it may move or scale one, relative to the rig's size or to 1.
    static constexpr float linear_tolerance = 5e-5f;

    /// When the frames are. A place counts in frames, and may fall between two.
    struct Grid {
        double start = 0, rate = 0;  ///< Of the first frame in seconds, and frames a second.
        std::size_t frame_count = 2;
        std::vector<double> times;  ///< In place of the rate, for keys that are unevenly spaced.
        /// Each curve may turn one corner between two frames, as those must that have key times of their own.
        bool has_corners = false;

        [[nodiscard]] double place_of(double time) const {
            if (times.empty()) return (time - start) * rate;
            const auto next = std::upper_bound(times.begin() + 1, times.end() - 1, time);
            return static_cast<double>(next - times.begin()) - (*next - time) / (*next - next[-1]);
        }
        [[nodiscard]] double time_of(double place) const {
            if (times.empty()) return rate > 0 ? start + place / rate : start;
            const std::size_t frame = std::min(static_cast<std::size_t>(place), frame_count - 2);
            return std::lerp(times[frame], times[frame + 1], place - static_cast<double>(frame));
        }
    };

    /// Two components of a block's joints: four of the first, four of the second, and so again.
    struct alignas(64) Pair {
        std::array<std::int16_t, 2 * PoseBlock::joints> values;
    };
    /// Where the corners of a block's joints are between two frames, in 65,536ths, by Property.
    struct alignas(32) CornerPlaces {
        std::array<std::array<std::uint16_t, PoseBlock::joints>, 3> places;
    };
    struct ExactCurve {
        std::uint32_t slot;
        Property property;
        Curve curve;
    };

    /// Covers the times from 0 to `duration`. What no curve drives stays at rest.
    PackedClip(const Rig& rig, std::span<const BoneCurve> curves, double duration);

    /// The memory that sampling reads.
    [[nodiscard]] std::size_t bytes() const;

    Grid grid;
    std::size_t pair_count = 2;  ///< Components beyond these don't vary.
    std::vector<Pair> frames;    ///< By frame, block and pair.
    std::vector<Pair> corners;   ///< Likewise: how far each is from the straight way to the next frame. May be empty.
    std::vector<CornerPlaces> corner_places;  ///< By frame and block.
    Pose offsets, steps;                      ///< Turn a weighted sum of two frames into a position or scale.
    std::vector<ExactCurve> exact;
    std::vector<float> keyed;  ///< By slot, to a whole number of blocks: 1 where a curve drives the joint, else 0.
    std::vector<std::uint8_t> keyed_properties;  ///< Likewise, with a bit for each Property.
};

}  // namespace osier
