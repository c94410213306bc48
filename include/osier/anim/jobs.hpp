#pragma once

#include "osier/anim/packed_clip.hpp"

// The jobs that pose characters. They keep no state and allocate nothing, so any number may run in parallel.
// `run` uses the best instruction set; `run_scalar` is the plain twin that tests compare it with.
namespace osier {

/// Multiply a job's weight, and are from 0 to 1: none; one for each slot of the blocks; or that many for positions,
/// then for rotations, then for scales.
using JointWeights = std::span<const float>;

/// A clip's pose at one time. Outside the clip it holds the nearest end.
struct SampleJob {
    const PackedClip& clip;
    double time = 0;  ///< Seconds.
    std::span<PoseBlock> output;

    Result<void> run() const;
    Result<void> run_scalar() const;
};

/// One joint of what SampleJob gives.
[[nodiscard]] Transform3D sample_joint(const PackedClip& clip, double time, std::size_t slot);

/// Mixes two poses. Rotations take the shorter way, by normalised linear interpolation.
struct BlendJob {
    std::span<const PoseBlock> from, to;
    float weight = 0;  ///< 0 is `from` and 1 is `to`.
    JointWeights joint_weights;
    std::span<PoseBlock> output;  ///< May be one of the inputs.

    Result<void> run() const;
    Result<void> run_scalar() const;
};

/// Changes `base` as much as `source` differs from `reference`, times a weight, which may be negative or above 1.
struct AddJob {
    static constexpr float heaviest = 1000;

    std::span<const PoseBlock> base, reference, source;
    float weight = 1;
    JointWeights joint_weights;
    std::span<PoseBlock> output;  ///< May be one of the inputs.

    Result<void> run() const;
    Result<void> run_scalar() const;
};

/// Each bone's matrix in the skeleton's space.
struct LocalToModelJob {
    const Rig& rig;
    std::span<const PoseBlock> pose;
    std::span<Affine3> output;  ///< By bone.

    Result<void> run() const;
    Result<void> run_scalar() const;
};

}  // namespace osier
