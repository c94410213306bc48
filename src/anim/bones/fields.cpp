#include "anim/module.hpp"
#include "anim/pose_system.hpp"
#include "osier/scene/dimensions.hpp"
#include "osier/scene/node_type.hpp"

namespace osier {
namespace {

constexpr std::array<std::string_view, 4> members{"position", "rotation", "scale", "rotation_deg"};

/// `read(Vec4)` gives a V from the bone's property, and `write(V)` the reverse.
template <class V>
Field bone_field(BoneId bone, std::size_t member, auto read, auto write) {
    const Property property = member == 3 ? Property::rotation : static_cast<Property>(member);
    const auto get = [=](const World& world, NodeId) -> V {
        auto& poses = world.system<PoseSystem>();
        if (const BoneControls* controls = poses.rig(bone.skeleton) ? poses.controls(bone.skeleton) : nullptr) {
            for (const BoneHold& hold : controls->holds) {
                const auto outdoes = [&](const BoneGoal& goal) {
                    return property == Property::rotation &&
                           is_part_of(*poses.rig(bone.skeleton), goal, bone.index, false);
                };
                if (hold.bone != bone.index || hold.property != property || hold.grip.strength != 1 ||
                    std::ranges::any_of(controls->goals, outdoes))
                    continue;
                StrictDecoder decoder(world);
                V written{};
                return hold.spelling == member && !hold.written.is_null() && decode(hold.written, decoder, written)
                           ? written
                           : read(hold.value);
            }
        }
        return read(get_property(bone_pose(world, bone), property));
    };
    const auto set = [=](World& world, NodeId, V value) {
        auto& poses = world.system<PoseSystem>();
        const Rig* rig = poses.rig(bone.skeleton);
        if (!rig || bone.index >= rig->joint_count()) return;
        BoneHold& hold = poses.edit_controls(bone.skeleton)->hold(*rig, bone.index, property);
        hold.value = write(value);
        hold.written = encode(value);
        hold.spelling = static_cast<std::uint8_t>(member);
    };
    Field field = make_field<V>(formatted("bone[{}].{}", bone.index, members[member]), get, set);
    field.frame = [bone](const World& world) {
        const Rig* rig = world.system<PoseSystem>().rig(bone.skeleton);
        const std::uint32_t parent =
            rig && bone.index < rig->joint_count() ? rig->parent_of(bone.index) : Rig::no_parent;
        return parent == Rig::no_parent ? world.world_matrix(bone.skeleton)
                                        : bone_world_matrix(world, {bone.skeleton, parent});
    };
    return field;
}

Field field_in_space(BoneId bone, std::size_t member) {
    if (members[member] == "rotation")
        return bone_field<Quat>(bone, member, unit_quat, [](Quat turn) { return normalize(turn).xyzw(); });
    if (members[member] == "rotation_deg")
        return bone_field<Vec3>(
            bone, member, [](Vec4 turn) { return to_euler(unit_quat(turn)) * to_degrees(1); },
            [](Vec3 degrees) { return from_euler_degrees(degrees).xyzw(); });
    return bone_field<Vec3>(
        bone, member, [](Vec4 parts) { return parts.xyz(); }, [](Vec3 v) { return Vec4{v.x, v.y, v.z}; });
}

Field field_in_plane(BoneId bone, std::size_t member) {
    if (members[member].starts_with("rotation")) {
        const float unit = members[member] == "rotation" ? 1 : to_radians(1);
        return bone_field<float>(
            bone, member, [unit](Vec4 turn) { return angle_in_plane(unit_quat(turn)) / unit; },
            [unit](float angle) { return in_space(angle * unit).xyzw(); });
    }
    const float z = members[member] == "scale" ? 1 : 0;
    return bone_field<Vec2>(
        bone, member, [](Vec4 parts) { return Vec2{parts.x, parts.y}; }, [z](Vec2 v) { return Vec4{v.x, v.y, z}; });
}

/// Which of the `members` a path starts with, in any spelling that a node takes; else their number.
std::size_t member_of(std::string_view word) {
    const std::string lower = lower_ascii(word);
    return static_cast<std::size_t>(std::ranges::find(members, lower == "size" ? "scale" : lower) - members.begin());
}

PartField part_of(const World& world, BoneId bone, std::size_t member, std::size_t length) {
    return {std::make_shared<const Field>(world.is_3d(bone.skeleton) ? field_in_space(bone, member)
                                                                     : field_in_plane(bone, member)),
            length};
}

Result<PartField> find_bone_field(const World& world, NodeId node, std::string_view path) {
    const auto first_word = [](std::string_view text) { return text.substr(0, text.find_first_of(".[")); };
    if (!path.starts_with("bone[")) {
        bool poses = false;
        with_either<BasicBoneAttachment>(world, node, [&](const auto& attachment) { poses = attachment.poses_bone; });
        const std::size_t member = poses ? member_of(first_word(path)) : members.size();
        const std::optional<BoneId> bone = member < members.size() ? attached_bone(world, node) : std::nullopt;
        return bone ? part_of(world, *bone, member, first_word(path).size()) : PartField{};
    }
    const std::size_t close = path.find("].");
    const std::string_view word = close == std::string_view::npos ? "" : first_word(path.substr(close + 2));
    if (member_of(word) == members.size())
        return fail(ErrorCode::not_found,
                    formatted("there is no '{}': a bone has .position, .rotation, .rotation_deg and .scale", path));
    std::string_view name = path.substr(5, close - 5);
    const std::optional<double> index = parse_number<std::uint32_t>(name);
    if (name.size() > 1 && (name[0] == '"' || name[0] == '\'') && name.back() == name[0])
        name = name.substr(1, name.size() - 2);
    return find_bone(world, node, index ? Value(*index) : Value(name)).transform([&](BoneId bone) {
        return part_of(world, bone, member_of(word), close + 2 + word.size());
    });
}

/// A bone's name, perhaps after those of other bones.
int bone_at(const Skeleton& skeleton, std::string_view path) {
    int bone = skeleton.find(path);
    if (bone >= 0) return bone;
    for (const auto name : std::views::split(path, '/')) {
        bone = skeleton.find(std::string_view(name));
        if (bone < 0) break;
    }
    return bone;
}

NodeId find_bone_node(World& world, NodeId from, std::string_view path) {
    if (const std::optional<BoneId> above = attached_bone(world, from)) from = above->skeleton;
    for (const NodeId node : tree::family(world.hierarchy(), from)) {
        const Handle<Skeleton>& bones = bones_of(world, node);
        if (const int bone = bones ? bone_at(*bones, path) : -1; bone >= 0)
            return bone_node(world, {node, static_cast<std::uint32_t>(bone)}).value_or(NodeId{});
    }
    return {};
}

}  // namespace

void add_bone_fields(Registry& registry) {
    registry.add_part_finder(find_bone_field);
    registry.add_node_finder(find_bone_node);
}

}  // namespace osier
