#pragma once

#include "osier/anim/nodes.hpp"
#include "osier/anim/packed_clip.hpp"
#include "osier/assets/derived_cache.hpp"

namespace osier {

/// One player's part in a skeleton's pose.
struct PoseLayer {
    /// A value that the packed clip cannot know.
    struct Patch {
        std::uint32_t bone;
        Property property;
        Vec4 value;
    };

    std::uint64_t player = 0;  ///< Layers apply in this order.
    std::shared_ptr<const PackedClip> clip;
    double time = 0;
    float weight = 1;
    std::vector<Patch> patches;
};

/// Builds the pose of each Skeleton3D whose layers or fields changed, in batches over the task pool.
class PoseSystem final : public System {
public:
    explicit PoseSystem(World& world);

    /// Takes in new and edited skeletons. Returns whether any that was known now has other bones.
    bool take_changes();

    [[nodiscard]] std::shared_ptr<const Rig> rig_of(const Handle<Skeleton>& skeleton);
    /// A player's layer, made if need be, and marks the pose as out of date. Null if there is no such skeleton.
    [[nodiscard]] PoseLayer* edit_layer(NodeId skeleton, std::uint64_t player);
    void remove_layer(NodeId skeleton, std::uint64_t player);
    [[nodiscard]] std::span<const Affine3> matrices(NodeId skeleton) const;

    void run(Phase phase, double dt) override;
    [[nodiscard]] std::any save() const override { return state_; }
    void restore(const std::any& saved) override { state_ = std::any_cast<State>(saved); }
    /// Poses follow from the nodes and the players.
    void hash(Hasher&) const override {}

private:
    struct Posed {
        NodeId id;
        bool stale = false;
        std::shared_ptr<const Rig> rig;
        Pose base;  ///< Empty without overrides.
        std::vector<PoseLayer> layers;
        std::vector<Affine3> matrices;
    };
    struct State {
        ChangeList changed;
        SparseMap<Posed> skeletons;
        std::vector<NodeId> stale;
        bool bones_swapped = false;
    };
    struct Scratch {
        Pose result, layer;
    };

    [[nodiscard]] Posed* find(NodeId id);
    void mark_stale(Posed& posed);
    void refresh(NodeId id);
    static void build(Posed& posed, Scratch& scratch);

    World& world_;
    State state_;
    DerivedCache<Rig> rigs_;
    std::vector<Scratch> scratch_;  ///< By thread.
};

}  // namespace osier
