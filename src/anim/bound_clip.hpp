#pragma once

#include "anim/pose_system.hpp"
#include "osier/scene/signals.hpp"

namespace osier {

/// A track whose keys have been read as its target's type.
struct BoundTrack {
    enum class Kind : std::uint8_t { field, offset, bone };

    Kind kind = Kind::field;
    const Track* track = nullptr;
    NodeId node;
    std::vector<Value> keys;
    const Field* field = nullptr;
    std::shared_ptr<const Field> part;       ///< Owns `field`, if the track keys a part of one.
    Property property = Property::position;  ///< For an offset or a bone.
    std::uint32_t bone = 0;

    /// Whether the segment after this key starts from the target's live value.
    [[nodiscard]] bool is_open(std::size_t key) const {
        return track->open[key] && key + 1 < keys.size() && field->between != Field::Between::holds;
    }
};

/// An imported channel that drives a node.
struct BoundChannel {
    const Channel* channel = nullptr;
    NodeId node;
    const Field* weights = nullptr;  ///< For morph weights.
};

struct BoundSkeleton {
    NodeId node;
    Handle<Skeleton> skeleton;
    std::size_t object = 0;
    std::shared_ptr<const PackedClip> clip;  ///< Null while the node has no bones.
};

/// A clip resolved against the nodes that it drives, so that playing it looks nothing up. Immutable.
struct BoundClip {
    Handle<Clip> clip;
    std::vector<Binding> bindings;
    NodeId parent;                ///< What an unbound `Model` stands for: a player's parent.
    std::vector<NodeId> objects;  ///< By the clip's object.
    std::vector<BoundSkeleton> skeletons;
    std::vector<BoundChannel> channels;
    /// Bones are here only where a key is open; the rest are packed.
    std::vector<BoundTrack> tracks;
    std::vector<std::shared_ptr<const void>> keyed_assets;

    /// Whether a skeleton has got other bones since.
    [[nodiscard]] bool is_outdated(const World& world) const {
        return std::ranges::any_of(skeletons, [&](const BoundSkeleton& known) {
            return world.valid(known.node) && bones_of(world, known.node) != known.skeleton;
        });
    }
    /// Whether an imported clip has found any bone or node.
    [[nodiscard]] bool drives_model() const {
        return !channels.empty() ||
               (!skeletons.empty() && skeletons[0].clip && std::ranges::contains(skeletons[0].clip->keyed, 1.0f));
    }
};

/// `bound` has its clip, bindings and parent. What cannot be bound is left out, with a warning at `user`.
[[nodiscard]] BoundClip bind_clip(World& world, NodeId user, BoundClip bound);
/// The same for a player or a tree, which is also warned of an imported clip that drives nothing.
[[nodiscard]] BoundClip bind_clip_to(World& world, NodeId user, const Handle<Clip>& clip,
                                     const std::vector<Binding>& bindings);

/// Replaces an object's binding. False if there is a clip, and it has no such object.
bool rebind(std::vector<Binding>& bindings, const Handle<Clip>& clip, std::string_view object, NodeId node);

/// Queues a signal or a call of a script, or sets a script's variable.
void fire_event(World& world, NodeId user, const BoundClip& bound, const ClipEvent& event);
/// `clip_ended` or `clip_looped`, so many times, with the name of the clip or slot.
void signal_ends(World& world, NodeId node, std::string_view name, bool loops, std::size_t ends);

[[nodiscard]] std::string_view field_of(Property property);
[[nodiscard]] std::optional<Property> transform_property(std::string_view field);
/// A 2D value counts as one in the XY plane.
[[nodiscard]] Vec4 as_property(const Value& value, Property property);
/// The reverse, in the form of `like`.
[[nodiscard]] Value property_value(const Transform3D& transform, Property property, const Value& like);

/// Holds a clip's objects and tracks to the types that it declares.
void check_clip(const Clip& clip, const Registry& registry, Assets& assets);

}  // namespace osier
