#pragma once

#include "anim/bound_clip.hpp"
#include "anim/clip_library.hpp"

namespace osier {

/// A clip that is played from a script, resolved against a node and a mask. Immutable.
struct ClipPlan {
    /// One value of a node. It is read from exactly one of `channel`, `track` and `keys`.
    struct Lane {
        Accessor target;
        std::optional<Property> transform;  ///< If the field is a whole position, rotation or scale.
        const Channel* channel = nullptr;
        const BoundTrack* track = nullptr;
        std::vector<Key> keys;
        std::string name;  ///< The same for all the lanes of a node that write the same value.

        [[nodiscard]] bool is_offset() const { return track && track->kind == BoundTrack::Kind::offset; }
    };
    struct BoneLane {
        std::uint32_t bone;
        Property property;
        std::vector<Key> keys;
    };
    struct Posed {
        NodeId node;
        Handle<Skeleton> skeleton;
        std::shared_ptr<const Rig> rig;
        std::shared_ptr<const PackedClip> clip;
        std::vector<BoneLane> lanes;
        PoseLayer::Mixing mixing;  ///< With only its joints and what is spared.
    };
    struct Moment {
        double time;
        std::string name;
        const ClipEvent* event = nullptr;
    };

    ClipPlan(World& world, NodeId target, ClipSource clip, std::vector<std::string> only);
    ClipPlan(const ClipPlan&) = delete;
    ClipPlan& operator=(const ClipPlan&) = delete;
    ~ClipPlan() = default;

    /// Whether a skeleton has got other bones since.
    [[nodiscard]] bool is_outdated(const World& world) const;

    NodeId node;
    ClipSource source;
    std::vector<std::string> mask;
    Result<void> result;  ///< Why it cannot be played.
    BoundClip bound;      ///< What the lanes point into.
    std::vector<Lane> lanes;
    std::vector<BoundChannel> morphs;
    std::vector<Posed> skeletons;
    std::vector<Moment> moments;  ///< Markers and events, by time.

private:
    [[nodiscard]] bool takes(std::string_view owner, std::string_view property) const;
    [[nodiscard]] bool takes_bone(const Skeleton& skeleton, int bone, Property property) const;
    Posed& posed(World& world, NodeId skeleton);
    void plan_file(World& world);
    void plan_packed(World& world, const BoundSkeleton& skeleton);
    Result<void> plan_track(World& world, const animation::KeyedTrack& track);
};

}  // namespace osier
