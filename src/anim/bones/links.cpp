#include "anim/bones/links.hpp"

namespace osier {

void BoneLinks::link(const World& world, NodeId id, NodeId reference, const Value& bone) {
    const NodeId skeleton = skeleton_of(world, reference);
    const Handle<Skeleton>& bones = bones_of(world, skeleton);
    const Link* old = links_.find(id.index);
    if (old && old->id == id && old->skeleton == skeleton && old->bones == bones && old->selector == bone) return;
    unlink(id);
    if (!world.valid(reference)) return;
    if (!skeleton || world.is_3d(skeleton) != world.is_3d(id)) {
        world.warn(id, formatted("'{}' is neither a Skeleton{}D nor a model that has one", world.name(reference),
                                 world.is_3d(id) ? 3 : 2));
        return;
    }
    Link& link = links_[id.index] = {id, skeleton, bone, bones};
    followers_[skeleton.index].push_back(id);
    if (!bones || bone.is_null() || (bone.as<double>() && *bone.as<double>() < 0)) return;
    if (const Result<BoneId> found = find_bone(world, skeleton, bone))
        link.bone = *found;
    else
        world.warn(id, found.error().message);
}

void BoneLinks::unlink(NodeId id) {
    const Link* old = links_.find(id.index);
    if (!old || old->id != id) return;
    if (auto* followers = followers_.find(old->skeleton.index);
        followers && std::erase(*followers, id) != 0 && followers->empty())
        followers_.erase(old->skeleton.index);
    links_.erase(id.index);
}

std::optional<BoneId> BoneLinks::bone_of(NodeId id) const {
    const Link* link = links_.find(id.index);
    return link && link->id == id ? link->bone : std::nullopt;
}

void BoneLinks::list_followers(ChangeList& skeletons, ChangeList& nodes) const {
    skeletons.drain([&](NodeId skeleton) {
        if (const auto* followers = followers_.find(skeleton.index))
            for (const NodeId id : *followers) nodes.add(id);
    });
}

}  // namespace osier
