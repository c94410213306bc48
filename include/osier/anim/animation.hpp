#pragma once

#include "osier/actions/actions.hpp"

/// Clips that belong to a node by name, and actions that play them.
namespace osier::animation {

struct Marker {
    double time = 0;
    std::string name;
};

struct KeyedTrack {
    std::string target;  ///< `Property`, `child/path/Property` or `Bone/Property`.
    std::vector<Key> keys;
};

/// A clip made in code. Its transforms are absolute.
struct KeyedClip {
    std::string name;
    double duration = 0;
    std::vector<KeyedTrack> tracks;
    std::vector<Marker> markers;

    [[nodiscard]] Result<void> check() const;
};

struct PlayOptions {
    double speed = 1;
    bool loop = false;
    Timing blend_in, blend_out;       ///< On the node's clock, whatever the speed. A loop never blends out.
    Ease progression = Ease::linear;  ///< Warps the sampling, but not the markers.
    double weight = 1;
    bool additive = false;  ///< Adds its difference from its own first pose.
    /// Only tracks whose names start with one of these, in whole parts. `Bone/*` means the bone and all below it.
    std::vector<std::string> mask;
    /// Mixes with each frame's pose, and not with the one at its start. By default, if it is masked or additive.
    std::optional<bool> layered;
};

/// Sorted. A model's root, and a mesh or skeleton from a model, have that model's clips from the start.
[[nodiscard]] std::vector<std::string> clips(World& world, NodeId node);

/// Gives a node the clip in a `.panim` or a `model.glb:anim[Name]`; or, if it has no clips yet, all of a model's.
/// A model is also instanced under the node, unless that has a skeleton of its own.
Result<void> load(World& world, NodeId node, std::string_view source);
/// Replaces a clip of that name.
Result<void> add_clip(World& world, NodeId node, KeyedClip clip);
/// For later plays.
Result<void> add_marker(World& world, NodeId node, std::string_view clip, Marker marker);

/// One of the node's clips, or a clip's path. However it ends, it leaves the pose as it is.
[[nodiscard]] Action clip(World& world, NodeId node, std::string_view name, const PlayOptions& options = {});
[[nodiscard]] Action clip(World& world, NodeId node, KeyedClip keyed, const PlayOptions& options = {});
/// Plays `to`, fading from `from` over `options.blend_in`. If `from` is playing, it goes on from there, and is not
/// stopped.
[[nodiscard]] Action blend(World& world, NodeId node, std::string_view from, std::string_view to,
                           const PlayOptions& options);

/// Gives nodes clips of another module's kind, which come before those of the same name.
struct ClipProvider {
    std::vector<std::string> (*names)(World&, NodeId);
    /// Of one of those names. `from`, unless it is empty, is another, to blend from.
    Action (*play)(World&, NodeId, std::string_view name, std::string_view from, const PlayOptions&);
};
void add_provider(World& world, const ClipProvider& provider);

}  // namespace osier::animation
