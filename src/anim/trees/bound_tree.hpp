#pragma once

#include "anim/bound_clip.hpp"
#include "anim/trees/root_motion.hpp"
#include "osier/anim/tree.hpp"

namespace osier {

/// What a graph needs to pose one rig with one set of clips. A crowd of the same character shares one.
struct GraphRig {
    /// JointWeights for each property, all 0 or 1.
    using Planes = std::vector<float>;
    struct Slot {
        std::shared_ptr<const PackedClip> clip;  ///< Null if it has nothing for this skeleton.
        const Planes* keyed = nullptr;
        Pose first_frame;
    };

    std::shared_ptr<const Rig> rig;
    std::vector<Slot> slots;
    std::vector<Planes> masks;
    std::set<Planes> planes;  ///< Clips that key the same parts share theirs, so that comparing addresses will do.
};

/// Up to four numbers of a node that clips key.
struct Lane {
    enum class Mixing : std::uint8_t { line, scale, turn, angle, rounds, holds };
    Mixing mixing = Mixing::line;
    Vec4 rest;  ///< Of one that holds, the numbers are a slot's source and its key, or negative.
};

/// A value that is not a bone's.
struct LaneTarget {
    enum class Kind : std::uint8_t { offset, transform, field, floats };
    Kind kind = Kind::field;
    NodeId node;
    Property property = Property::position;
    const Field* field = nullptr;  ///< Null for a transform.
    std::string name;
    Value rest;
    std::uint32_t first_lane = 0, width = 0;  ///< The second is in numbers, for a list of floats.

    [[nodiscard]] std::uint32_t lane_count() const { return kind == Kind::floats ? (width + 3) / 4 : 1; }
};

/// One of `track` and `channel` keys a target.
struct LaneSource {
    std::uint32_t target = 0;
    const BoundTrack* track = nullptr;
    const Channel* channel = nullptr;
};

/// An AnimationTree resolved against the nodes that it drives, so that playing it looks nothing up. Immutable.
struct BoundTree {
    struct Rigged {
        NodeId node;
        std::shared_ptr<const GraphRig> rig;
    };
    struct Rooted {
        RootTrack track;
        Rigged skeleton;
    };

    /// `old` gives the values that fields had before any tree wrote them. What cannot be bound gets a warning.
    BoundTree(World& world, NodeId id, const AnimationTree& node, const BoundTree* old);
    BoundTree(const BoundTree&) = delete;
    BoundTree& operator=(const BoundTree&) = delete;
    ~BoundTree() = default;

    /// Whether binding the node again would give the same.
    [[nodiscard]] bool fits(const World& world, NodeId id, const AnimationTree& node) const;

    const AnimationGraph* graph = nullptr;
    std::vector<Rigged> skeletons;
    std::optional<Rooted> root;

    std::vector<Lane> lanes;
    std::vector<LaneTarget> targets;
    std::vector<LaneSource> sources;
    std::vector<std::uint32_t> first_source;  ///< By slot, and one more.
    std::vector<std::vector<bool>> lane_masks;

    /// By slot: the times of its sync markers, rising from the group's first. A phase has one at 0.
    /// Empty for a slot that keeps its own time.
    std::vector<std::vector<double>> beats;
    std::vector<BoundClip> clips;  ///< By slot.

private:
    void bind_skeleton(World& world, NodeId skeleton);
    void bind_lanes(const World& world, const BoundTree* old);
    void bind_root(const World& world, NodeId id);
    void bind_beats(const World& world);
    void check_masks(const World& world) const;

    AnimationTree bound_from_;  ///< Less its slots and parameters.
    NodeId parent_;
    std::size_t animation_count_;
};

}  // namespace osier
