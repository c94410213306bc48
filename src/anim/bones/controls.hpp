#pragma once

#include "anim/bones/solvers.hpp"
#include "osier/anim/bones.hpp"
#include "osier/anim/rig.hpp"

namespace osier {

/// How much of a script's doing is left while it is being released.
struct Grip {
    float strength = 1;
    std::uint64_t released_by = 0;  ///< The serial of an operation, or 0.
};

/// One part of a bone that a script or an action has written.
struct BoneHold {
    std::uint32_t bone = 0;
    Property property = Property::position;
    Vec4 value;
    Grip grip;
    Value written;  ///< As the field numbered `spelling` was given it, so that angles read back the same.
    std::uint8_t spelling = 0;
};

/// A point of the world that a bone faces, or that it reaches for with the two links above it.
struct BoneGoal {
    std::uint32_t tip = 0;
    std::uint32_t links = 0;  ///< 0 or 2.
    Vec3 point;
    std::optional<Vec3> axis;  ///< The pole of a reach, or the bone's own axis that faces.
    float weight = 0;
    Grip grip;
    bool keeps_rotation = false;  ///< Of the tip of a reach.
    std::uint64_t moved_by = 0;   ///< The serial of the last operation to aim it.
};

/// A recoil under way.
struct BoneKick {
    std::uint64_t operation = 0;
    std::uint32_t bone = 0;
    Quat rotation;
    float weight = 0;
};

/// What an IKTarget asks for.
struct BoneReach {
    NodeId node;
    std::uint32_t tip = 0, links = 0;
    IkSolver solver = IkSolver::ccd;
    solvers::Effort effort;
    float weight = 1;
    bool match_rotation = true;
    std::optional<Vec3> pole;
    Affine3 place;                ///< In the world.
    std::optional<Affine3> base;  ///< Of an additive one: where its parent is.
};

/// The state of a PhysicsBoneChain.
struct BoneStrand {
    struct Bead {
        Vec3 position, before, velocity;  ///< In the world. `before` is the position a tick ago.
    };

    NodeId node;
    std::uint32_t tip = 0, links = 0;
    float between_ticks = 1;
    std::vector<Vec3> posed;  ///< Where the joints would be without it, in the skeleton's space.
    std::vector<Bead> beads;  ///< Empty until the first tick.
};

/// Everything that moves one skeleton's bones after its clips, in the order that it does.
struct BoneControls {
    std::vector<BoneHold> holds;
    std::vector<BoneGoal> goals;  ///< Those nearer the root come first.
    std::vector<BoneKick> kicks;
    std::vector<BoneReach> reaches;
    std::vector<BoneStrand> strands;

    Affine3 to_world;  ///< The skeleton's matrix, while anything here is in the world's space.
    Pose shown;        ///< The outcome.

    [[nodiscard]] bool needs_world() const { return !goals.empty() || !reaches.empty() || !strands.empty(); }
    /// Ends any goal that turns the bone, since what is written last wins.
    BoneHold& hold(const Rig& rig, std::uint32_t bone, Property property);
    /// Made at weight 0 if need be.
    BoneGoal& goal(const Rig& rig, std::uint32_t tip, std::uint32_t links);

    /// Makes `shown` and `matrices` from the pose of the clips.
    void apply(const Rig& rig, std::span<const PoseBlock> pose, std::span<Affine3> matrices, solvers::Limb& scratch);
    void hash(Hasher& hasher) const;
};

/// Whether a goal turns this bone, or with `or_tip` ends at it.
[[nodiscard]] bool is_part_of(const Rig& rig, const BoneGoal& goal, std::uint32_t bone, bool or_tip);

}  // namespace osier
