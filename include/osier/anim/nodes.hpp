#pragma once

#include "osier/scene/world.hpp"

namespace osier {

/// Parts of a bone's local transform, in place of its rest.
struct BoneOverride {
    std::string bone;
    std::optional<Vec3> position;
    std::optional<Quat> rotation;
    std::optional<Vec3> scale;
    bool operator==(const BoneOverride&) const = default;
};

/// A Node3D whose bones are data inside it.
struct Skeleton3D {
    Handle<Skeleton> skeleton;
    std::vector<BoneOverride> bones;  ///< A clip that keys a bone takes it over.
};

/// A Node3D that follows a bone.
struct BoneAttachment3D {
    NodeId skeleton;  ///< A Skeleton3D, or a model's root.
    Value bone;       ///< A name or an index.
};

enum class Playback : std::uint8_t { once, loop, boomerang };

/// Says which node a clip's object is.
struct Binding {
    std::string object;
    NodeId node;
    bool operator==(const Binding&) const = default;
};

/// Plays one clip.
struct AnimationPlayer {
    Handle<Clip> animation;
    std::vector<Binding> bindings;  ///< An imported clip whose `Model` is unbound drives the player's parent.
    float speed = 1;
    bool paused = false;
    Playback playback = Playback::loop;
    double time = 0;        ///< Seconds into the cycle. Write it to seek.
    float bone_weight = 1;  ///< Its share in the bones that it keys, over the players before it.
};

/// False if the node is no AnimationPlayer, or its clip has no such object.
bool bind_object(World& world, NodeId player, std::string_view object, NodeId node);
/// False if the node is no AnimationPlayer, or has no clip.
bool seek_frame(World& world, NodeId player, double frame);

/// Adds these types, their systems, their API and their file formats. The actions module must come first.
void register_animation(Registry& registry);

/// The Skeleton3D that a reference means: the node itself, or the one under a model's root. Else no node.
[[nodiscard]] NodeId skeleton_of(const World& world, NodeId node);

/// Each bone's matrix in its Skeleton3D's space, as of the last pose phase. Empty for any other node.
[[nodiscard]] std::span<const Affine3> bone_matrices(const World& world, NodeId skeleton);

}  // namespace osier
