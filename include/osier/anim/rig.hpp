#pragma once

#include <span>

#include "osier/assets/skeleton.hpp"

namespace osier {

/// The local transforms of sixteen joints, component by component, as vector instructions want them.
struct alignas(64) PoseBlock {
    static constexpr std::size_t joints = 16;
    enum Component : std::uint8_t { qx, qy, qz, qw, px, py, pz, sx, sy, sz, component_count };

    std::array<std::array<float, joints>, component_count> components;
};

/// Every joint's local transform, in the order of a rig's slots. Rotations have length 1.
using Pose = std::vector<PoseBlock>;

[[nodiscard]] Transform3D get_joint(std::span<const PoseBlock> pose, std::size_t slot);
void set_joint(std::span<PoseBlock> pose, std::size_t slot, const Transform3D& transform);

/// `base`, changed as much as `to` differs from `from`: positions add, and rotations and scales multiply.
/// A negative weight takes that much of the opposite change.
[[nodiscard]] Transform3D with_difference(const Transform3D& base, const Transform3D& from, const Transform3D& to,
                                          float weight = 1);

/// A skeleton laid out for the jobs. Its slots hold the bones by depth, so that neighbours seldom wait for each other.
struct Rig {
    static constexpr std::uint32_t no_parent = ~0u;
    struct Slot {
        std::uint32_t bone;
        std::uint32_t parent_bone;
    };

    /// A slot's parent and bone, as byte offsets among the model matrices. A root stands as its own parent.
    struct Step {
        std::uint32_t from, to;
    };

    /// A bone in a cycle, or whose parent doesn't exist, is taken as a root.
    explicit Rig(const Skeleton& skeleton);

    [[nodiscard]] std::size_t joint_count() const { return slots.size(); }
    [[nodiscard]] std::uint32_t parent_of(std::uint32_t bone) const { return slots[slot_of_bone[bone]].parent_bone; }

    std::vector<Slot> slots;
    std::vector<Step> steps;
    std::vector<std::uint32_t> roots;  ///< Bones.
    std::vector<std::uint32_t> slot_of_bone;
    Pose rest;
    float extent = 0;  ///< How far the resting joints reach from their centre.
};

}  // namespace osier
