#pragma once

#include "osier/anim/bones.hpp"

namespace osier {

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
/// False unless the node is an AnimationPlayer or an AnimationTree.
bool set_paused(World& world, NodeId node, bool paused = true);

/// Adds the types of this module, their systems, their API and their file formats. The actions module must come first.
void register_animation(Registry& registry);

}  // namespace osier
