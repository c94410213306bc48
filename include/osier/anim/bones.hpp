#pragma once

#include "osier/actions/actions.hpp"

// Skeletons, and the nodes and actions that follow or move their bones. Each node type comes in 2D and 3D.
namespace osier {

/// Parts of a bone's local transform, in place of its rest.
template <class Place>
struct BasicBoneOverride {
    std::string bone;
    std::optional<decltype(Place::position)> position;
    std::optional<decltype(Place::rotation)> rotation;
    std::optional<decltype(Place::scale)> scale;
    bool operator==(const BasicBoneOverride&) const = default;
};
using BoneOverride = BasicBoneOverride<Node3D>;
using BoneOverride2D = BasicBoneOverride<Node2D>;

/// A place whose bones are data inside it.
template <class Place>
struct BasicSkeleton {
    Handle<Skeleton> skeleton;
    std::vector<BasicBoneOverride<Place>> bones;  ///< A clip that keys a bone takes it over.
};
using Skeleton2D = BasicSkeleton<Node2D>;
using Skeleton3D = BasicSkeleton<Node3D>;

/// A place that follows a bone.
template <class Place>
struct BasicBoneAttachment {
    NodeId skeleton;          ///< A skeleton, or a model's root.
    Value bone;               ///< A name or an index.
    bool poses_bone = false;  ///< Its transform fields, when used by name, are the bone's.
};
using BoneAttachment2D = BasicBoneAttachment<Node2D>;
using BoneAttachment3D = BasicBoneAttachment<Node3D>;

enum class IkSolver : std::uint8_t { ccd, fabrik };

/// A place that a bone reaches for, by turning the bones above it.
template <class Place>
struct BasicIkTarget {
    NodeId skeleton;
    Value bone;
    int chain_length = 2;  ///< Links above the bone.
    int iterations = 8;
    float tolerance = 0.01f;  ///< In the skeleton's units.
    float weight = 1;
    bool match_rotation = true;
    bool additive = false;  ///< How this node is moved and turned from its parent is added to the bone's pose.
    IkSolver solver = IkSolver::ccd;
    std::optional<decltype(Place::position)> pole;  ///< Which way the chain bends, in this node's axes.
};
using IKTarget2D = BasicIkTarget<Node2D>;
using IKTarget3D = BasicIkTarget<Node3D>;

/// Lets the bones above a bone swing.
template <class Place>
struct BasicPhysicsBoneChain {
    NodeId skeleton;
    Value bone;
    bool enabled = true;
    int chain_length = 4;                          ///< Links above the bone.
    decltype(Place::position) gravity{0, -9.81f};  ///< In the world.
    float damping = 0.08f;                         ///< The share of its speed that it loses in 1/60 s.
    float stiffness = 0.35f;                       ///< The share of the way back to the pose that it goes in 1/60 s.
    int iterations = 3;
    float radius = 0.05f;  ///< Of each joint, against bone colliders.
    bool collisions = true;
};
using PhysicsBoneChain2D = BasicPhysicsBoneChain<Node2D>;
using PhysicsBoneChain3D = BasicPhysicsBoneChain<Node3D>;

/// The skeleton that a reference means: the node itself, or the one under a model's root. Else no node.
[[nodiscard]] NodeId skeleton_of(const World& world, NodeId node);
/// The `skeleton` field of a Skeleton2D or Skeleton3D. Empty for any other node.
[[nodiscard]] const Handle<Skeleton>& bones_of(const World& world, NodeId skeleton);
/// Each bone's matrix in its skeleton's space, as of the last pose phase or later. Empty for any other node.
[[nodiscard]] std::span<const Affine3> bone_matrices(const World& world, NodeId skeleton);

/// One bone of one skeleton node. What is asked of one that no longer exists does nothing, or gives the identity.
struct BoneId {
    NodeId skeleton;
    std::uint32_t index = 0;
    bool operator==(const BoneId&) const = default;
};

/// By name, as `node_N` or by index, in a skeleton or under a model's root.
[[nodiscard]] Result<BoneId> find_bone(const World& world, NodeId node, const Value& bone);
/// The bone that an attachment follows.
[[nodiscard]] std::optional<BoneId> attached_bone(const World& world, NodeId attachment);
/// An attachment with `poses_bone` under the bone's skeleton, made if there is none.
Result<NodeId> bone_node(World& world, BoneId bone);

/// Relative to its parent, with everything that poses it. A 2D bone lies in the XY plane.
[[nodiscard]] Transform3D bone_pose(const World& world, BoneId bone);
[[nodiscard]] Affine3 bone_world_matrix(const World& world, BoneId bone);
/// Holds the bone there, over any clip, until it is released. To hold one part, set `bone[Name].rotation` or its kin.
void pose_bone(World& world, BoneId bone, const Transform3D& pose);

/// Each takes nodes. An attachment stands for its bone, which goes on aiming or reaching until it is released.
namespace animation {

struct Aim {
    Timing timing;
    float weight = 1;
    std::optional<Vec3> forward;  ///< The axis that turns to the point, the shortest way. Else as movement::look_at.
};
[[nodiscard]] Action look_at(const World& world, NodeId node, Vec3 point, const Aim& aim = {});

struct Reach {
    Timing timing;
    float weight = 1;
    Vec3 pole{0, 0, 1};          ///< The direction, in the world, in which the middle joint bends.
    bool keep_rotation = false;  ///< The tip stays turned as it was in the world, as a planted foot does.
};
/// Turns `root` and its child `middle`, so that `tip`, the child of that, comes as near to a point as it can.
[[nodiscard]] Action ik(const World& world, NodeId root, NodeId middle, NodeId tip, Vec3 point,
                        const Reach& reach = {});

/// To a local rotation and back, with that timing each way. A bone's clips go on underneath.
[[nodiscard]] Action recoil(const World& world, NodeId node, Quat rotation, const Timing& timing);

/// Gives a bone back to its clips, or with a skeleton or a model's root, all bones.
[[nodiscard]] Action release(const World& world, NodeId node, const Timing& timing = {});

}  // namespace animation
}  // namespace osier
