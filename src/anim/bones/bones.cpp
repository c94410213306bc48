#include "anim/bones/attachment_system.hpp"
#include "anim/pose_system.hpp"
#include "osier/scene/dimensions.hpp"

namespace osier {
namespace {

bool exists(const World& world, BoneId bone) {
    const Handle<Skeleton>& bones = bones_of(world, bone.skeleton);
    return bones && bone.index < bones->bones.size();
}

template <class Place>
Result<NodeId> make_attachment(World& world, BoneId bone, const Bone& named) {
    // By name where that finds it, so that it stays on its bone if the file gains others.
    const bool is_unique = bones_of(world, bone.skeleton)->find(named.name) == static_cast<int>(bone.index);
    return world.create<BasicBoneAttachment<Place>>(
        bone.skeleton, named.name, {bone.skeleton, is_unique ? Value(named.name) : Value(bone.index), true});
}

}  // namespace

NodeId skeleton_of(const World& world, NodeId node) {
    if (is_either<BasicSkeleton>(world, node)) return node;
    for (const NodeId child : world.children(node))
        if (is_either<BasicSkeleton>(world, child)) return child;
    return {};
}

const Handle<Skeleton>& bones_of(const World& world, NodeId skeleton) {
    static const Handle<Skeleton> none;
    const Handle<Skeleton>* found = &none;
    with_either<BasicSkeleton>(world, skeleton, [&](const auto& node) { found = &node.skeleton; });
    return *found;
}

std::span<const Affine3> bone_matrices(const World& world, NodeId skeleton) {
    return world.system<PoseSystem>().matrices(skeleton);
}

Result<BoneId> find_bone(const World& world, NodeId node, const Value& bone) {
    const NodeId skeleton = skeleton_of(world, node);
    const Handle<Skeleton>& bones = bones_of(world, skeleton);
    if (!bones) return fail(ErrorCode::not_found, formatted("'{}' has no bones", world.name(node)));
    if (const std::string* name = bone.text()) {
        if (const int index = bones->find(*name); index >= 0)
            return BoneId{skeleton, static_cast<std::uint32_t>(index)};
        return fail(ErrorCode::not_found, formatted("the skeleton has no bone '{}'{}", *name,
                                                    did_you_mean(*name, bones->bones, &Bone::name)));
    }
    if (!bone.as<double>()) return fail(ErrorCode::bad_value, "a bone is given by its name or its index");
    const double index = *bone.as<double>();
    if (index >= 0 && index < static_cast<double>(bones->bones.size()))
        return BoneId{skeleton, static_cast<std::uint32_t>(index)};
    return fail(ErrorCode::not_found,
                formatted("bone {} is out of range: the skeleton has {}", index, bones->bones.size()));
}

std::optional<BoneId> attached_bone(const World& world, NodeId attachment) {
    std::optional<BoneId> bone;
    with_either<BasicBoneAttachment>(world, attachment, [&](const auto& node) {
        if (const Result<BoneId> found = find_bone(world, node.skeleton, node.bone)) bone = *found;
    });
    return bone;
}

Result<NodeId> bone_node(World& world, BoneId bone) {
    if (!exists(world, bone)) return fail(ErrorCode::not_found, "there is no such bone");
    for (const NodeId child : world.children(bone.skeleton)) {
        bool poses = false;
        with_either<BasicBoneAttachment>(world, child, [&](const auto& node) { poses = node.poses_bone; });
        if (poses && attached_bone(world, child) == bone) return child;
    }
    const Bone& named = bones_of(world, bone.skeleton)->bones[bone.index];
    const Result<NodeId> made = world.is_3d(bone.skeleton) ? make_attachment<Node3D>(world, bone, named)
                                                           : make_attachment<Node2D>(world, bone, named);
    if (!made) return made;
    world.set_source_node(*made, named.source_node);
    world.system<AttachmentSystem>().settle(*made);
    return made;
}

Transform3D bone_pose(const World& world, BoneId bone) {
    if (!exists(world, bone)) return {};
    auto& poses = world.system<PoseSystem>();
    const Rig& rig = *poses.rig(bone.skeleton);
    // Only a skeleton with controls keeps its local pose.
    if (!poses.controls(bone.skeleton)) std::ignore = poses.edit_controls(bone.skeleton);
    poses.build_now(bone.skeleton);
    return get_joint(poses.controls(bone.skeleton)->shown, rig.slot_of_bone[bone.index]);
}

Affine3 bone_world_matrix(const World& world, BoneId bone) {
    if (!exists(world, bone)) return {};
    world.system<PoseSystem>().build_now(bone.skeleton);
    return world.world_matrix(bone.skeleton) * bone_matrices(world, bone.skeleton)[bone.index];
}

void pose_bone(World& world, BoneId bone, const Transform3D& pose) {
    if (!exists(world, bone)) return;
    auto& poses = world.system<PoseSystem>();
    for (const Property property : {Property::position, Property::rotation, Property::scale})
        poses.edit_controls(bone.skeleton)->hold(*poses.rig(bone.skeleton), bone.index, property).value =
            get_property({pose.position, normalize(pose.rotation), pose.scale}, property);
}

}  // namespace osier
