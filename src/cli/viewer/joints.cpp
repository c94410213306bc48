#include "cli/viewer/joints.hpp"

#include "osier/anim/bones.hpp"
#include "osier/visual/nodes.hpp"

namespace osier::cli {
namespace {

/// By bone: whether any vertex has a weight for it. With no such bone, all count.
std::vector<bool> weighted_bones(const World& world, NodeId model_root, const Skeleton& skeleton) {
    std::vector<bool> weighted(skeleton.bones.size());
    for (const NodeId node : world.descendants(model_root)) {
        const auto* shown = world.get<MeshInstance3D>(node);
        if (!shown || !shown->mesh || !shown->skeleton || shown->skin >= std::ssize(skeleton.skins)) continue;
        const Skin& skin = skeleton.skins[static_cast<std::size_t>(shown->skin)];
        for (const auto& [bone, moved] : std::views::zip(skin.bones, shown->mesh->joint_bounds))
            if (!moved.empty()) weighted[bone] = true;
    }
    if (!std::ranges::contains(weighted, true)) weighted.flip();
    return weighted;
}

}  // namespace

Joints::Joints(const World& world, NodeId model_root) : skeleton_(skeleton_of(world, model_root)) {
    const Handle<Skeleton>& skeleton = bones_of(world, skeleton_);
    if (!skeleton) {
        std::map<NodeId, int> joint_of{{model_root, -1}};
        for (const NodeId node : world.descendants(model_root)) {
            joint_of[node] = static_cast<int>(joints_.size());
            joints_.push_back({.parent = joint_of[world.parent(node)]});
            nodes_.push_back(node);
        }
        return;
    }
    // A skeleton also has the nodes above its joints, which would show as a stalk from the file's origin.
    std::vector<bool> is_joint(skeleton->bones.size());
    for (const Skin& skin : skeleton->skins)
        for (const std::uint32_t bone : skin.bones) is_joint[bone] = true;
    const std::vector<bool> weighted = weighted_bones(world, model_root, *skeleton);
    std::vector<int> nearest_joint(skeleton->bones.size(), -1);
    for (const std::uint32_t bone : skeleton->by_depth()) {
        const int parent = skeleton->bones[bone].parent;
        const int above = parent < 0 ? -1 : nearest_joint[static_cast<std::size_t>(parent)];
        nearest_joint[bone] = is_joint[bone] ? static_cast<int>(joints_.size()) : above;
        if (!is_joint[bone]) continue;
        joints_.push_back({.parent = above, .is_limb = weighted[bone]});
        bones_.push_back(bone);
    }
}

std::span<const Joints::Joint> Joints::pose(const World& world) {
    const Affine3 place = world.world_matrix(skeleton_);
    const std::span<const Affine3> matrices = bone_matrices(world, skeleton_);
    for (const auto& [joint, bone] : std::views::zip(joints_, bones_))
        if (bone < matrices.size()) joint.place = place * matrices[bone];
    for (const auto& [joint, node] : std::views::zip(joints_, nodes_)) joint.place = world.world_matrix(node);
    return joints_;
}

}  // namespace osier::cli
