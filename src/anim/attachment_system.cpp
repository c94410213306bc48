#include "anim/attachment_system.hpp"

namespace osier {
namespace {

/// As a turned bone is under an unevenly scaled one.
bool is_sheared(const Affine3& map) {
    const Vec3 x = normalize(map.x_axis()), y = normalize(map.y_axis()), z = normalize(map.z_axis());
    return std::abs(dot(x, y)) + std::abs(dot(y, z)) + std::abs(dot(z, x)) > 1e-5f;
}

}  // namespace

AttachmentSystem::AttachmentSystem(World& world) : world_(world) {
    world.watch<BoneAttachment3D>(state_.edited, Change::edited);
    world.watch<BoneAttachment3D>(state_.displaced, Change::moved | Change::reparented);
    world.watch<Skeleton3D>(state_.skeletons_edited, Change::edited);
    world.watch<Skeleton3D>(state_.skeletons_changed, Change::moved | Change::posed);
}

void AttachmentSystem::link(NodeId id) {
    if (const Link* old = state_.links.find(id.index); old && old->id == id) {
        if (auto* followers = state_.followers.find(old->skeleton.index);
            followers && std::erase(*followers, id) != 0 && followers->empty())
            state_.followers.erase(old->skeleton.index);
        state_.links.erase(id.index);
        world_.pin_local_matrix(id, std::nullopt);
    }
    const auto* node = world_.get<BoneAttachment3D>(id);
    if (!node || !world_.valid(node->skeleton)) return;
    const NodeId skeleton = skeleton_of(world_, node->skeleton);
    if (!skeleton) {
        world_.warn(id,
                    formatted("'{}' is neither a Skeleton3D nor a model that has one", world_.name(node->skeleton)));
        return;
    }

    int bone = node->bone.as<double>() ? static_cast<int>(std::clamp(*node->bone.as<double>(), -1.0, 1e9)) : -1;
    if (const Handle<Skeleton>& bones = world_.get<Skeleton3D>(skeleton)->skeleton; bones && node->bone.text()) {
        bone = bones->find(*node->bone.text());
        if (bone < 0)
            world_.warn(id, formatted("the skeleton has no bone '{}'{}", *node->bone.text(),
                                      did_you_mean(*node->bone.text(), bones->bones, &Bone::name)));
    } else if (bones && bone >= std::ssize(bones->bones)) {
        world_.warn(id, formatted("bone {} is out of range: the skeleton has {}", bone, bones->bones.size()));
    }
    state_.links[id.index] = {id, skeleton, bone};
    state_.followers[skeleton.index].push_back(id);
    state_.displaced.add(id);
}

bool AttachmentSystem::place(NodeId id) {
    const Link* link = state_.links.find(id.index);
    const auto matrices = link && link->id == id ? bone_matrices(world_, link->skeleton) : std::span<const Affine3>();
    if (matrices.empty() || link->bone < 0 || link->bone >= std::ssize(matrices)) return false;
    const Affine3& bone = matrices[static_cast<std::size_t>(link->bone)];

    Affine3 local = bone;
    if (world_.parent(id) != link->skeleton || world_.top_level(id)) {
        // It would chase itself.
        if (tree::is_deep_child_of(world_.hierarchy(), id, link->skeleton)) return false;
        local = inverse(world_.parent_matrix(id)) * world_.world_matrix(link->skeleton) * bone;
    }
    const Transform3D placed = Transform3D::from_matrix(local);
    const bool pin_changed = world_.pin_local_matrix(id, is_sheared(local) ? std::optional(local) : std::nullopt);
    if (placed == *world_.get<Node3D>(id)) return pin_changed;
    *world_.edit<Node3D>(id) = placed;
    return true;
}

void AttachmentSystem::list_followers(ChangeList& skeletons, ChangeList& attachments) {
    skeletons.drain([&](NodeId skeleton) {
        if (const auto* followers = state_.followers.find(skeleton.index))
            for (const NodeId id : *followers) attachments.add(id);
    });
}

void AttachmentSystem::run(Phase phase, double) {
    if (phase != Phase::pose) return;
    list_followers(state_.skeletons_edited, state_.edited);
    state_.edited.drain([&](NodeId id) { link(id); });

    // A skeleton may itself hang from an attachment, so each round settles one more level.
    constexpr int most_rounds = 8;
    bool moved = true;
    for (int round = 0; moved && round < most_rounds; ++round) {
        if (!state_.links.empty()) world_.update_transforms();
        list_followers(state_.skeletons_changed, state_.displaced);
        moved = false;
        state_.displaced.drain([&](NodeId id) { moved |= place(id); });
    }
}

}  // namespace osier
