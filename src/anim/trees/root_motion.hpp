#pragma once

#include "anim/timeline.hpp"
#include "osier/anim/packed_clip.hpp"

namespace osier {

/// A turn about the upright axis and then a shift, in a skeleton's space.
struct Stride {
    Vec3 shift;
    float angle = 0;
    bool operator==(const Stride&) const = default;
};

/// Splits what clips do to one bone into the character's travel, and what is left for the pose.
/// The bones above it count as at rest.
class RootTrack {
public:
    RootTrack(const Rig& rig, std::uint32_t bone, bool is_planar, bool takes_vertical, bool takes_turns);

    /// `second` is in the space that `first` leads to.
    [[nodiscard]] Stride then(const Stride& first, const Stride& second) const;
    [[nodiscard]] Transform3D transform(const Stride& stride) const {
        return {stride.shift, axis_angle(axis, stride.angle)};
    }

    /// In going from one cursor (wrapped) to another (not wrapped).
    [[nodiscard]] Stride travel(const PackedClip& clip, const Timeline& timeline, double from, double to) const;
    /// Takes the travel out of a pose of a clip whose first frame has the bone at `first`.
    void strip(const Transform3D& first, std::span<PoseBlock> pose) const;

    std::uint32_t slot;
    Vec3 axis;

private:
    [[nodiscard]] Stride since(const Transform3D& first, const Transform3D& joint) const;
    [[nodiscard]] Stride opposite(const Stride& stride) const;

    Affine3 above_, from_above_;
    Quat turn_above_;
    bool takes_vertical_, takes_turns_;
};

}  // namespace osier
