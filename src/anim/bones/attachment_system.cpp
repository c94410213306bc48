#include "anim/bones/attachment_system.hpp"

#include "anim/bones/constraint_system.hpp"
#include "anim/pose_system.hpp"
#include "osier/scene/dimensions.hpp"

namespace osier {
namespace {

/// As a turned bone is under an unevenly scaled one.
bool is_sheared(const Affine3& map) {
    const Vec3 x = normalize(map.x_axis()), y = normalize(map.y_axis()), z = normalize(map.z_axis());
    return std::abs(dot(x, y)) + std::abs(dot(y, z)) + std::abs(dot(z, x)) > 1e-5f;
}

template <class Place>
bool move_to(World& world, NodeId id, const Affine3& local) {
    const Place placed = Place::from_matrix(local);
    if (placed == *world.get<Place>(id)) return false;
    *world.edit<Place>(id) = placed;
    return true;
}

}  // namespace

AttachmentSystem::AttachmentSystem(World& world) : world_(world) {
    watch_both<BasicBoneAttachment>(world, state_.edited, Change::edited);
    watch_both<BasicBoneAttachment>(world, state_.displaced, Change::moved | Change::reparented);
    watch_both<BasicSkeleton>(world, state_.skeletons_edited, Change::edited);
    watch_both<BasicSkeleton>(world, state_.skeletons_moved, Change::moved);
    watch_both<BasicSkeleton>(world, state_.skeletons_posed, Change::posed);
}

void AttachmentSystem::link(NodeId id) {
    world_.pin_local_matrix(id, std::nullopt);
    const auto relink = [&](const auto& node) { state_.links.link(world_, id, node.skeleton, node.bone); };
    if (with_either<BasicBoneAttachment>(world_, id, relink))
        state_.displaced.add(id);
    else
        state_.links.unlink(id);
}

bool AttachmentSystem::hangs_from(NodeId id, NodeId skeleton) const {
    return world_.parent(id) == skeleton && !world_.top_level(id);
}

bool AttachmentSystem::place(NodeId id) {
    const std::optional<BoneId> bone = state_.links.bone_of(id);
    const auto matrices = bone ? bone_matrices(world_, bone->skeleton) : std::span<const Affine3>();
    if (!bone || bone->index >= matrices.size() || !world_.valid(id)) return false;

    Affine3 local = matrices[bone->index];
    if (!hangs_from(id, bone->skeleton)) {
        // It would chase itself.
        if (tree::is_deep_child_of(world_.hierarchy(), id, bone->skeleton)) return false;
        local = inverse(world_.parent_matrix(id)) * world_.world_matrix(bone->skeleton) * local;
    }
    if (!world_.is_3d(id)) return move_to<Node2D>(world_, id, local);
    const bool pin_changed = world_.pin_local_matrix(id, is_sheared(local) ? std::optional(local) : std::nullopt);
    return move_to<Node3D>(world_, id, local) || pin_changed;
}

void AttachmentSystem::settle(NodeId id) {
    link(id);
    if (const std::optional<BoneId> bone = state_.links.bone_of(id))
        world_.system<PoseSystem>().build_now(bone->skeleton);
    place(id);
}

void AttachmentSystem::run(Phase phase, double) {
    if (phase != Phase::pose) return;
    state_.links.list_followers(state_.skeletons_edited, state_.edited);
    state_.edited.drain([&](NodeId id) { link(id); });

    // A skeleton, or an IK target, may itself hang from an attachment, so each round settles one more level.
    constexpr int most_rounds = 8;
    for (int round = 0; round < most_rounds; ++round) {
        if (!state_.links.empty()) world_.update_transforms();
        state_.links.list_followers(state_.skeletons_moved, state_.displaced);
        state_.links.list_followers(state_.skeletons_posed, state_.due);
        state_.displaced.drain([&](NodeId id) {
            // After the first round, only this system has moved anything.
            if (round == 0 || !hangs_from(id, state_.links.bone_of(id).value_or(BoneId{}).skeleton)) state_.due.add(id);
        });
        bool moved = false;
        state_.due.drain([&](NodeId id) { moved |= place(id); });
        if (!moved) break;
        world_.system<ConstraintSystem>().run(phase, 0);
        world_.system<PoseSystem>().run(phase, 0);
    }
}

}  // namespace osier
