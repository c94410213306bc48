#pragma once

#include "osier/anim/packed_clip.hpp"

// The jobs that pose characters. They keep no state and allocate nothing, so any number may run in parallel.
// `run` uses the best instruction set; `run_scalar` is the plain twin that tests compare it with.
namespace osier {

/// A clip's pose at one time. Outside the clip it holds the nearest end.
struct SampleJob {
    const PackedClip& clip;
    double time = 0;  ///< Seconds.
    std::span<PoseBlock> output;

    Result<void> run() const;
    Result<void> run_scalar() const;
};

/// Mixes two poses. Rotations take the shorter way, by normalised linear interpolation.
struct BlendJob {
    std::span<const PoseBlock> from, to;
    float weight = 0;                      ///< 0 is `from` and 1 is `to`.
    std::span<const float> joint_weights;  ///< Multiply `weight`: eight for each block, or none.
    std::span<PoseBlock> output;           ///< May be one of the inputs.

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
