#pragma once

#include "osier/anim/nodes.hpp"
#include "osier/anim/packed_clip.hpp"
#include "osier/assets/derived_cache.hpp"

namespace osier {

/// The part of one player, or of one clip played from a script, in a skeleton's pose.
struct PoseLayer {
    /// A value that the packed clip cannot know.
    struct Patch {
        std::uint32_t bone;
        Property property;
        Vec4 value;
    };

    /// What only a clip played from a script has.
    struct Mixing {
        std::vector<float> joints;  ///< By slot, as a packed clip's `keyed`, which this replaces.
        std::vector<Patch> spared;  ///< Parts of those joints that are left alone.
        Pose captured;              ///< What it is mixed with; if empty, the layers below.
        Pose reference;             ///< If not empty, it adds its difference from this.
    };

    /// Clips played from scripts count up from here, so that they come after every player.
    static constexpr std::uint64_t first_scripted = std::uint64_t{1} << 62;

    std::uint64_t player = 0;                ///< Layers apply in this order.
    std::shared_ptr<const PackedClip> clip;  ///< Null if it is all patches.
    double time = 0;
    float weight = 1;
    std::vector<Patch> patches;
    std::shared_ptr<const Mixing> mixing;

    /// Writes what it keys over `output`, which with no clip must already hold a pose.
    void sample(const Rig& rig, std::span<PoseBlock> output) const;
};

/// Builds the pose of each Skeleton3D whose layers or fields changed, in batches over the task pool.
class PoseSystem final : public System {
public:
    explicit PoseSystem(World& world);

    /// Takes in new and edited skeletons.
    void take_changes();
    /// Whether any known skeleton has got other bones since this was last asked.
    bool take_bones_swapped() { return std::exchange(state_.bones_swapped, false); }

    [[nodiscard]] std::shared_ptr<const Rig> rig_of(const Handle<Skeleton>& skeleton);
    /// A player's layer, made if need be, and marks the pose as out of date. Null if there is no such skeleton.
    [[nodiscard]] PoseLayer* edit_layer(NodeId skeleton, std::uint64_t player);
    void remove_layer(NodeId skeleton, std::uint64_t player);
    /// Removes a scripted layer, but leaves its joints as they are until something else poses them.
    void bake_layer(NodeId skeleton, std::uint64_t player);
    /// The local pose that the layers before this one make. Empty if there is no such skeleton.
    [[nodiscard]] Pose pose_below(NodeId skeleton, std::uint64_t player);
    [[nodiscard]] std::span<const Affine3> matrices(NodeId skeleton) const;

    void run(Phase phase, double dt) override;
    [[nodiscard]] std::any save() const override { return state_; }
    void restore(const std::any& saved) override { state_ = std::any_cast<State>(saved); }
    void hash(Hasher& hasher) const override;

    DerivedCache<PackedClip> packed_clips;

private:
    struct Posed {
        NodeId id;
        bool stale = false;
        std::shared_ptr<const Rig> rig;
        Pose base;  ///< Empty without overrides or baked layers.
        bool is_baked = false;
        std::vector<BoneOverride> overrides;  ///< Those that are in `base`.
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
    void take_overrides(Posed& posed, const Skeleton3D& node);
    static void build(Posed& posed, Scratch& scratch);
    static std::span<const PoseBlock> layer_up(const Posed& posed, std::uint64_t end, Scratch& scratch);

    World& world_;
    State state_;
    DerivedCache<Rig> rigs_;
    std::vector<Scratch> scratch_;  ///< By thread.
};

}  // namespace osier
