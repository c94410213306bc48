#pragma once

#include "anim/bones/controls.hpp"
#include "osier/anim/nodes.hpp"
#include "osier/anim/packed_clip.hpp"
#include "osier/assets/derived_cache.hpp"

namespace osier {

/// The part of one player, tree or clip played from a script in a skeleton's pose.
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

    /// Players count up from 1, and these from their own starts, so that they come after them.
    static constexpr std::uint64_t first_tree = std::uint64_t{1} << 61, first_scripted = std::uint64_t{1} << 62;

    std::uint64_t player = 0;                ///< Layers apply in this order.
    std::shared_ptr<const PackedClip> clip;  ///< Null if it is all patches.
    double time = 0;
    float weight = 1;
    std::vector<Patch> patches;
    std::shared_ptr<const Mixing> mixing;
    NodeId tree;  ///< An AnimationTree, in place of all the above.

    /// Writes what it keys over `output`, which with no clip must already hold a pose.
    void sample(const Rig& rig, std::span<PoseBlock> output) const;
};

/// Knows what the layers of trees show.
class TreePoser {
public:
    virtual ~TreePoser() = default;
    /// Says that its pose will soon be asked for.
    virtual void expect(NodeId tree) = 0;
    /// Returns `below`, or a pose that lasts until this thread next asks.
    virtual std::span<const PoseBlock> pose(NodeId tree, NodeId skeleton, std::span<const PoseBlock> below,
                                            unsigned thread) = 0;
};

/// Builds the pose of each skeleton whose layers, controls or fields changed, in batches over the task pool.
class PoseSystem final : public System {
public:
    explicit PoseSystem(World& world);

    /// Takes in new and edited skeletons.
    void take_changes();
    /// Goes up whenever a known skeleton gets other bones.
    [[nodiscard]] std::uint64_t bone_swaps() const { return state_.bone_swaps; }

    [[nodiscard]] std::shared_ptr<const Rig> rig_of(const Handle<Skeleton>& skeleton);
    /// A player's layer, made if need be, and marks the pose as out of date. Null if there is no such skeleton.
    [[nodiscard]] PoseLayer* edit_layer(NodeId skeleton, std::uint64_t player);
    void remove_layer(NodeId skeleton, std::uint64_t player);
    /// Says that a layer now shows something else.
    void mark_stale(NodeId skeleton);
    /// Removes a scripted layer, but leaves its joints as they are until something else poses them.
    void bake_layer(NodeId skeleton, std::uint64_t player);
    /// The local pose that the layers before this one make. Empty if there is no such skeleton.
    [[nodiscard]] Pose pose_below(NodeId skeleton, std::uint64_t player);
    [[nodiscard]] std::span<const Affine3> matrices(NodeId skeleton) const;

    /// Made if need be, and marks the pose as out of date. Null if there is no such skeleton, or it has no bones.
    [[nodiscard]] BoneControls* edit_controls(NodeId skeleton);
    /// Null if it has none.
    [[nodiscard]] const BoneControls* controls(NodeId skeleton) const;
    [[nodiscard]] const Rig* rig(NodeId skeleton);
    /// Brings one skeleton's matrices, and the pose in its controls, up to date ahead of the pose phase.
    void build_now(NodeId skeleton);

    void run(Phase phase, double dt) override;
    [[nodiscard]] std::any save() const override { return state_; }
    void restore(const std::any& saved) override { state_ = std::any_cast<State>(saved); }
    void hash(Hasher& hasher) const override;

    DerivedCache<PackedClip> packed_clips;
    TreePoser* trees = nullptr;

private:
    struct Posed {
        NodeId id;
        bool stale = false;  ///< Listed for the pose phase.
        bool is_built = false, has_controls = false;
        std::shared_ptr<const Rig> rig;
        Pose base;  ///< Empty without overrides or baked layers.
        bool is_baked = false;
        std::vector<BoneOverride> overrides;  ///< Those that are in `base`.
        std::vector<PoseLayer> layers;
        std::vector<Affine3> matrices;
    };
    struct State {
        ChangeList changed, moved;
        SparseMap<Posed> skeletons;
        SparseMap<BoneControls> controls;
        std::vector<NodeId> stale;
        std::uint64_t bone_swaps = 0;
    };
    struct Scratch {
        Pose result, layer;
        solvers::Limb limb;
    };

    [[nodiscard]] Posed* find(NodeId id);
    void mark_stale(Posed& posed);
    void refresh(NodeId id);
    void take_overrides(Posed& posed, const Skeleton& skeleton, std::vector<BoneOverride> overrides);
    /// Gives its controls the skeleton's place in the world, and returns whether that has changed.
    bool take_place(const Posed& posed);
    /// Builds some of the stale ones.
    void build_stale(std::size_t first, std::size_t last, unsigned thread);
    void build(Posed& posed, unsigned thread);
    std::span<const PoseBlock> layer_up(const Posed& posed, std::uint64_t end, unsigned thread);

    World& world_;
    State state_;
    DerivedCache<Rig> rigs_;
    std::vector<Scratch> scratch_;  ///< By thread.
};

}  // namespace osier
