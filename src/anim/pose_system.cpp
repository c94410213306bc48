#include "anim/pose_system.hpp"

#include "anim/bone_index.hpp"
#include "osier/anim/jobs.hpp"
#include "osier/core/prefetch.hpp"
#include "osier/scene/dimensions.hpp"

namespace osier {
namespace {

constexpr std::size_t skeletons_per_task = 16;

template <class Place>
std::vector<BoneOverride> overrides_of(const BasicSkeleton<Place>& node) {
    std::vector<BoneOverride> overrides;
    overrides.reserve(node.bones.size());
    for (const auto& [bone, position, rotation, scale] : node.bones)
        overrides.push_back({bone, position.transform([](auto part) { return in_space(part); }),
                             rotation.transform([](auto part) { return in_space(part); }),
                             scale.transform([](auto part) { return in_space(part, 1); })});
    return overrides;
}

void patch(std::span<PoseBlock> pose, std::size_t slot, Property property, Vec4 value) {
    Transform3D joint = get_joint(pose, slot);
    set_property(joint, property, value);
    set_joint(pose, slot, joint);
}

/// Mixes a scripted layer into `below`. `sampled` is scratch, and `output` may be `below`.
void mix_scripted(const PoseLayer& layer, const Rig& rig, std::span<const PoseBlock> below,
                  std::span<PoseBlock> sampled, std::span<PoseBlock> output) {
    const auto& [joints, spared, captured, reference] = *layer.mixing;
    const std::span<const PoseBlock> base = captured.empty() ? below : captured;
    if (!layer.clip) std::ranges::copy(reference.empty() ? below : reference, sampled.begin());
    layer.sample(rig, sampled);
    if (!reference.empty()) std::ignore = AddJob{base, reference, sampled, 1, joints, sampled}.run();
    if (!captured.empty()) std::ignore = BlendJob{captured, sampled, layer.weight, {}, sampled}.run();
    for (const PoseLayer::Patch& part : spared) {
        const std::uint32_t slot = rig.slot_of_bone[part.bone];
        patch(sampled, slot, part.property, get_property(get_joint(below, slot), part.property));
    }
    std::ignore = BlendJob{below, sampled, captured.empty() ? layer.weight : 1, joints, output}.run();
}

}  // namespace

void PoseLayer::sample(const Rig& rig, std::span<PoseBlock> output) const {
    if (clip) std::ignore = SampleJob{*clip, time, output}.run();
    for (const auto& [bone, property, value] : patches) patch(output, rig.slot_of_bone[bone], property, value);
}

PoseSystem::PoseSystem(World& world) : world_(world), scratch_(world.tasks().thread_count()) {
    watch_both<BasicSkeleton>(world, state_.changed, Change::edited);
    watch_both<BasicSkeleton>(world, state_.moved, Change::moved);
}

std::shared_ptr<const Rig> PoseSystem::rig_of(const Handle<Skeleton>& skeleton) {
    return skeleton ? rigs_.get(skeleton.shared(), nullptr, 0, [&] { return Rig(*skeleton); }) : nullptr;
}

PoseSystem::Posed* PoseSystem::find(NodeId id) {
    Posed* posed = state_.skeletons.find(id.index);
    return posed && posed->id == id ? posed : nullptr;
}

void PoseSystem::mark_stale(Posed& posed) {
    posed.is_built = false;
    if (!std::exchange(posed.stale, true)) state_.stale.push_back(posed.id);
}

void PoseSystem::mark_stale(NodeId skeleton) {
    if (Posed* posed = find(skeleton)) mark_stale(*posed);
}

void PoseSystem::refresh(NodeId id) {
    const bool known = find(id) != nullptr;
    std::vector<BoneOverride> overrides;
    if (!with_either<BasicSkeleton>(world_, id, [&](const auto& node) { overrides = overrides_of(node); })) {
        if (known) state_.skeletons.erase(id.index);
        if (known) state_.controls.erase(id.index);
        return;
    }
    const Handle<Skeleton>& bones = bones_of(world_, id);
    Posed& posed = state_.skeletons[id.index];
    if (auto rig = rig_of(bones); !known || rig != posed.rig) {
        state_.bone_swaps += known ? 1 : 0;
        state_.controls.erase(id.index);
        posed = {.id = id, .stale = known && posed.stale, .rig = std::move(rig)};
        if (bones && !bones->is_planar && !world_.is_3d(id)) world_.warn(id, "a Skeleton2D takes a .pskel2d file");
    }
    mark_stale(posed);
    if (posed.rig) take_overrides(posed, *bones, std::move(overrides));
}

void PoseSystem::take_overrides(Posed& posed, const Skeleton& skeleton, std::vector<BoneOverride> overrides) {
    if (!posed.is_baked) {
        posed.base.clear();
        posed.overrides.clear();
    }
    // A few are quicker to search for than to index.
    constexpr std::size_t few = 16;
    std::size_t searches = 0;
    std::optional<BoneIndex> index;
    const auto place = [&](const BoneOverride& given) {
        if (++searches == few) index.emplace(skeleton);
        const int bone = index ? index->find(given.bone) : skeleton.find(given.bone);
        if (bone < 0) return false;
        if (posed.base.empty()) posed.base = posed.rig->rest;
        const std::uint32_t slot = posed.rig->slot_of_bone[static_cast<std::size_t>(bone)];
        const Transform3D rest = get_joint(posed.rig->rest, slot);
        set_joint(posed.base, slot,
                  {given.position.value_or(rest.position), given.rotation.value_or(rest.rotation),
                   given.scale.value_or(rest.scale)});
        return true;
    };
    const auto only_in = [](const std::vector<BoneOverride>& these, const std::vector<BoneOverride>& others) {
        std::unordered_multimap<std::string_view, const BoneOverride*> by_bone;
        if (others.size() > few)
            for (const BoneOverride& other : others) by_bone.emplace(other.bone, &other);
        return std::views::filter(these, [&others, by_bone = std::move(by_bone)](const BoneOverride& own) {
            if (by_bone.empty()) return !std::ranges::contains(others, own);
            const auto [first, last] = by_bone.equal_range(own.bone);
            return std::none_of(first, last, [&](const auto& other) { return *other.second == own; });
        });
    };
    // Only what has changed is written, so that the pose a clip has left stays on the other bones.
    for (const BoneOverride& old : only_in(posed.overrides, overrides)) place({old.bone});
    HintBudget hints;
    for (const BoneOverride& given : only_in(overrides, posed.overrides))
        if (!place(given))
            world_.warn(posed.id,
                        formatted("the skeleton has no bone '{}'{}", given.bone,
                                  hints.spend() ? did_you_mean(given.bone, skeleton.bones, &Bone::name) : ""));
    posed.overrides = std::move(overrides);
}

void PoseSystem::take_changes() {
    state_.changed.drain([&](NodeId id) { refresh(id); });
}

PoseLayer* PoseSystem::edit_layer(NodeId skeleton, std::uint64_t player) {
    Posed* posed = find(skeleton);
    if (!posed || !posed->rig) return nullptr;
    mark_stale(*posed);
    const auto place = std::ranges::lower_bound(posed->layers, player, {}, &PoseLayer::player);
    return &*(place != posed->layers.end() && place->player == player ? place : posed->layers.insert(place, {player}));
}

void PoseSystem::remove_layer(NodeId skeleton, std::uint64_t player) {
    Posed* posed = find(skeleton);
    if (posed && std::erase_if(posed->layers, [&](const PoseLayer& layer) { return layer.player == player; }) != 0)
        mark_stale(*posed);
}

Pose PoseSystem::pose_below(NodeId skeleton, std::uint64_t player) {
    const Posed* posed = find(skeleton);
    return posed && posed->rig ? Pose(std::from_range, layer_up(*posed, player, 0)) : Pose();
}

void PoseSystem::bake_layer(NodeId skeleton, std::uint64_t player) {
    Posed* posed = find(skeleton);
    if (!posed) return;
    const auto layer = std::ranges::find(posed->layers, player, &PoseLayer::player);
    if (layer == posed->layers.end()) return;
    const std::shared_ptr<const PoseLayer::Mixing> mixing = layer->mixing;
    // Other additive layers go on adding their share, so it is left out of what is kept.
    std::vector<PoseLayer> all = posed->layers;
    std::erase_if(posed->layers, [&](const PoseLayer& other) {
        return other.player != player && other.mixing && other.mixing->captured.empty() &&
               !other.mixing->reference.empty();
    });
    const Pose shown = pose_below(skeleton, player + 1);
    posed->layers = std::move(all);
    if (posed->base.empty()) posed->base = posed->rig->rest;
    posed->is_baked = true;
    std::ignore = BlendJob{posed->base, shown, 1, mixing->joints, posed->base}.run();
    remove_layer(skeleton, player);
}

std::span<const Affine3> PoseSystem::matrices(NodeId skeleton) const {
    const Posed* posed = state_.skeletons.find(skeleton.index);
    return posed && posed->id == skeleton && world_.valid(skeleton) ? std::span(posed->matrices)
                                                                    : std::span<const Affine3>();
}

const Rig* PoseSystem::rig(NodeId skeleton) {
    take_changes();
    const Posed* posed = find(skeleton);
    return posed ? posed->rig.get() : nullptr;
}

BoneControls* PoseSystem::edit_controls(NodeId skeleton) {
    if (!rig(skeleton)) return nullptr;
    Posed& posed = *find(skeleton);
    mark_stale(posed);
    posed.has_controls = true;
    return &state_.controls[skeleton.index];
}

const BoneControls* PoseSystem::controls(NodeId skeleton) const {
    return world_.valid(skeleton) ? state_.controls.find(skeleton.index) : nullptr;
}

bool PoseSystem::take_place(const Posed& posed) {
    BoneControls* controls = posed.has_controls ? state_.controls.find(posed.id.index) : nullptr;
    if (!controls || !controls->needs_world()) return false;
    const Affine3 place = world_.world_matrix(posed.id);
    return std::exchange(controls->to_world, place) != place;
}

void PoseSystem::build_now(NodeId skeleton) {
    if (!rig(skeleton)) return;
    Posed& posed = *find(skeleton);
    if (take_place(posed)) mark_stale(posed);
    if (!posed.is_built) build(posed, 0);
}

std::span<const PoseBlock> PoseSystem::layer_up(const Posed& posed, std::uint64_t end, unsigned thread) {
    Scratch& scratch = scratch_[thread];
    const Rig& rig = *posed.rig;
    for (Pose* buffer : {&scratch.result, &scratch.layer}) buffer->resize(std::max(buffer->size(), rig.rest.size()));
    const auto result = std::span(scratch.result).first(rig.rest.size()),
               sampled = std::span(scratch.layer).first(rig.rest.size());

    std::span<const PoseBlock> pose = posed.base.empty() ? rig.rest : posed.base;
    for (const PoseLayer& layer : posed.layers) {
        if (layer.player >= end) break;
        if (layer.tree) {
            // The pose of one tree is in the memory that the next will write to.
            if (&layer != posed.layers.data() && (&layer)[-1].tree && pose.data() != result.data()) {
                std::ranges::copy(pose, result.begin());
                pose = result;
            }
            pose = trees->pose(layer.tree, posed.id, pose, thread);
            continue;
        }
        if (layer.mixing) mix_scripted(layer, rig, std::exchange(pose, result), sampled, result);
        if (layer.mixing || layer.weight <= 0) continue;
        // A clip leaves the bones that it doesn't key at rest, so over the rest pose it needs no blending.
        const bool replaces = layer.weight >= 1 && pose.data() == rig.rest.data();
        layer.sample(rig, replaces ? result : sampled);
        if (!replaces) std::ignore = BlendJob{pose, sampled, layer.weight, layer.clip->keyed, result}.run();
        pose = result;
    }
    return pose;
}

void PoseSystem::build(Posed& posed, unsigned thread) {
    posed.matrices.resize(posed.rig->joint_count());
    posed.is_built = true;
    const std::span<const PoseBlock> pose = layer_up(posed, ~std::uint64_t{0}, thread);
    if (posed.has_controls)
        state_.controls.find(posed.id.index)->apply(*posed.rig, pose, posed.matrices, scratch_[thread].limb);
    else
        std::ignore = LocalToModelJob{*posed.rig, pose, posed.matrices}.run();
}

void PoseSystem::build_stale(std::size_t first, std::size_t last, unsigned thread) {
    // What each reads lies all over the heap, so it is fetched while those before it are built.
    std::array<Posed*, skeletons_per_task> batch{};
    for (std::size_t start = first; start < last; start += batch.size()) {
        std::size_t count = 0;
        for (std::size_t i = start; i < std::min(start + batch.size(), last); ++i) {
            Posed* posed = find(state_.stale[i]);
            if (!posed) continue;
            posed->stale = false;
            if (!posed->rig || posed->is_built) continue;
            batch[count++] = posed;
            prefetch(std::span(posed->layers));
        }
        for (const Posed* posed : std::span(batch).first(count))
            for (const PoseLayer& layer : posed->layers)
                if (layer.tree) trees->expect(layer.tree);
        for (Posed* posed : std::span(batch).first(count)) {
            prefetch(std::span(posed->matrices));
            build(*posed, thread);
        }
    }
}

void PoseSystem::hash(Hasher& hasher) const {
    // The layers follow from the players and the operations.
    for (const Posed& posed : state_.skeletons.values()) {
        hasher.add_bytes(std::as_bytes(std::span(posed.base)));
        if (posed.has_controls) state_.controls.find(posed.id.index)->hash(hasher);
    }
}

void PoseSystem::run(Phase phase, double) {
    if (phase != Phase::pose) return;
    take_changes();
    if (!state_.controls.empty()) {
        world_.update_transforms();
        state_.moved.drain([&](NodeId id) {
            if (Posed* posed = find(id); posed && take_place(*posed)) mark_stale(*posed);
        });
        for (const NodeId id : state_.stale)
            if (Posed* posed = find(id); posed && take_place(*posed)) posed->is_built = false;
    } else {
        state_.moved.drain([](NodeId) {});
    }
    world_.tasks().for_chunks(
        state_.stale.size(), skeletons_per_task,
        [&](std::size_t first, std::size_t last, unsigned thread) { build_stale(first, last, thread); });
    for (const NodeId id : state_.stale) world_.notify(id, Change::posed);
    state_.stale.clear();
}

}  // namespace osier
