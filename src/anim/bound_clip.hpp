#pragma once

#include "anim/pose_system.hpp"

namespace osier {

/// A track whose keys have been read as its target's type.
struct BoundTrack {
    enum class Kind : std::uint8_t { field, offset, bone };

    Kind kind = Kind::field;
    const Track* track = nullptr;
    NodeId node;
    std::vector<Value> keys;
    const Field* field = nullptr;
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
    std::shared_ptr<const PackedClip> clip;  ///< Null while the node has no bones.
};

/// A clip resolved against the nodes that it drives, so that playing it looks nothing up. Immutable.
struct BoundClip {
    Handle<Clip> clip;
    std::vector<Binding> bindings;
    NodeId parent;                ///< The player's, when it was bound.
    std::vector<NodeId> objects;  ///< By the clip's object.
    std::vector<BoundSkeleton> skeletons;
    std::vector<BoundChannel> channels;
    /// Bones are here only where a key is open; the rest are packed.
    std::vector<BoundTrack> tracks;
    std::vector<std::shared_ptr<const void>> keyed_assets;
};

/// Warns of whatever cannot be bound, and leaves it out.
[[nodiscard]] BoundClip bind_clip(World& world, NodeId player, DerivedCache<PackedClip>& packed_clips);

/// Holds a clip's objects and tracks to the types that it declares.
void check_clip(const Clip& clip, const Registry& registry, Assets& assets);

}  // namespace osier
