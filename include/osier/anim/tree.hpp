#pragma once

#include "osier/anim/graph.hpp"
#include "osier/anim/nodes.hpp"

namespace osier {

/// The clip that one slot of a graph plays, on a cursor of its own.
struct AnimationSlot {
    Handle<Clip> animation;
    std::vector<Binding> bindings;  ///< An imported clip whose `Model` is unbound drives the tree's parent.
    float speed = 1;
    bool paused = false;
    Playback playback = Playback::loop;
    double time = 0;  ///< Seconds into the cycle. Write it to seek.
};

struct TreeParameter {
    std::string name;
    float value = 0;  ///< 1 for true.
};

/// Mixes many clips through a graph.
struct AnimationTree {
    Handle<AnimationGraph> tree;
    std::vector<AnimationSlot> animations;  ///< In the order of the graph's slots.
    std::vector<TreeParameter> parameters;  ///< In place of the graph's initial values.
    float speed = 1;
    bool paused = false;

    Value root_bone;            ///< A name or an index. Its travel is taken out of the pose, and becomes root motion.
    NodeId root_motion_target;  ///< The node that this moves, if any.
    bool root_motion_vertical = false, root_motion_turns = true;
};

/// Of a slot, an input or a state.
using NameOrIndex = std::variant<std::string_view, std::size_t>;

/// How far the root bone went in the last frame, in the world's axes.
struct RootMotion {
    Vec3 position;
    Quat rotation;
};

/// Calls on an AnimationTree. Each returns false, and changes nothing, for another node or a name that the graph lacks.
namespace anim_tree {

/// From its start.
bool set_clip(World& world, NodeId tree, NameOrIndex slot, Handle<Clip> clip);
bool bind(World& world, NodeId tree, NameOrIndex slot, std::string_view object, NodeId node);
/// Lets it go on; from its start, if it plays once and has ended.
bool play_slot(World& world, NodeId tree, NameOrIndex slot);
bool pause_slot(World& world, NodeId tree, NameOrIndex slot, bool paused = true);
bool seek_slot_frame(World& world, NodeId tree, NameOrIndex slot, double frame);
bool seek_slot_time(World& world, NodeId tree, NameOrIndex slot, double seconds);
bool set_slot_speed(World& world, NodeId tree, NameOrIndex slot, float speed);
bool set_slot_playback(World& world, NodeId tree, NameOrIndex slot, Playback playback);
[[nodiscard]] const AnimationSlot* slot(const World& world, NodeId tree, NameOrIndex slot);

/// For an input of a Blend or an Add. If a parameter is its weight, that is set.
bool set_weight(World& world, NodeId tree, std::string_view node, NameOrIndex input, float weight);
/// A trigger stays set until a transition takes it, or it is set to 0.
bool set_parameter(World& world, NodeId tree, std::string_view name, float value = 1);
[[nodiscard]] std::optional<float> parameter(const World& world, NodeId tree, std::string_view name);
/// A slot's or node's share in the output, as of the last frame.
[[nodiscard]] std::optional<float> influence(const World& world, NodeId tree, std::string_view node);

/// Fades to a state, whatever the transitions say. With no name, the machine is the one nearest the output that has it.
bool set_state(World& world, NodeId tree, std::string_view state, double fade = 0, std::string_view machine = {});
/// With no name, of the machine nearest the output.
[[nodiscard]] std::optional<std::string> state(const World& world, NodeId tree, std::string_view machine = {});

[[nodiscard]] RootMotion root_motion(const World& world, NodeId tree);

}  // namespace anim_tree
}  // namespace osier
