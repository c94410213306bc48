#include "anim/clip_plan.hpp"

namespace osier {
namespace {

std::string source_name(int source_node) { return formatted("node_{}", source_node); }

/// A `.panim`'s objects are the nodes of those names under the node. If just one is not there, it is the node itself.
std::vector<Binding> bindings_by_name(const World& world, NodeId node, const Clip& clip) {
    std::vector<Binding> bindings;
    bindings.reserve(clip.objects.size());
    for (const ClipObject& object : clip.objects)
        bindings.emplace_back(object.name, world.name(node) == object.name ? node : world.find(object.name, node));
    if (std::ranges::count(bindings, NodeId{}, &Binding::node) == 1 &&
        !std::ranges::contains(bindings, node, &Binding::node))
        std::ranges::find(bindings, NodeId{}, &Binding::node)->node = node;
    return bindings;
}

}  // namespace

ClipPlan::ClipPlan(World& world, NodeId target, ClipSource clip, std::vector<std::string> only)
    : node(target), source(std::move(clip)), mask(std::move(only)) {
    for (const animation::Marker& marker : source.markers)
        moments.push_back({std::min(marker.time, source.length(true)), marker.name});
    if (source.file) plan_file(world);
    for (const animation::KeyedTrack& track :
         source.keyed ? std::span(source.keyed->tracks) : std::span<const animation::KeyedTrack>())
        if (const Result<void> planned = plan_track(world, track); !planned && result)
            result = fail(planned.error().code, formatted("track '{}': {}", track.target, planned.error().message));
    for (Lane& lane : lanes)
        if (lane.name.empty()) lane.name = lane.target.field().name + (lane.is_offset() ? " offset" : "");
    const auto has_joints = [](const Posed& bones) { return std::ranges::contains(bones.mixing.joints, 1.0f); };
    if (!mask.empty() && result && lanes.empty() && morphs.empty() && std::ranges::none_of(skeletons, has_joints))
        world.warn(node, formatted("the mask matches no track of the clip '{}'", source.name));
    std::ranges::stable_sort(moments, {}, &Moment::time);
}

bool ClipPlan::is_outdated(const World& world) const {
    return std::ranges::any_of(skeletons, [&](const Posed& known) {
        return world.valid(known.node) && bones_of(world, known.node) != known.skeleton;
    });
}

bool ClipPlan::takes(std::string_view owner, std::string_view property) const {
    return mask.empty() || std::ranges::any_of(mask, [&](std::string_view entry) {
               if (entry.ends_with("/*")) entry.remove_suffix(2);
               if (owner == entry || (owner.starts_with(entry) && owner[entry.size()] == '/')) return true;
               const std::size_t slash = entry.rfind('/');
               return entry.substr(0, slash == std::string_view::npos ? 0 : slash) == owner &&
                      equal_ignoring_case(entry.substr(slash + 1), property);
           });
}

bool ClipPlan::takes_bone(const Skeleton& skeleton, int bone, Property property) const {
    const Bone& own = skeleton.bones[static_cast<std::size_t>(bone)];
    if (takes(own.name, field_of(property)) || takes(source_name(own.source_node), field_of(property))) return true;
    for (std::size_t height = 0; bone >= 0 && bone < std::ssize(skeleton.bones) && height < skeleton.bones.size();
         ++height) {
        const Bone& above = skeleton.bones[static_cast<std::size_t>(bone)];
        if (std::ranges::contains(mask, above.name + "/*") ||
            std::ranges::contains(mask, source_name(above.source_node) + "/*"))
            return true;
        bone = above.parent;
    }
    return false;
}

ClipPlan::Posed& ClipPlan::posed(World& world, NodeId skeleton) {
    const Handle<Skeleton>& bones = bones_of(world, skeleton);
    Posed& made = skeletons.emplace_back(skeleton, bones, world.system<PoseSystem>().rig_of(bones));
    made.mixing.joints.resize(made.rig->rest.size() * PoseBlock::joints);
    return made;
}

void ClipPlan::plan_packed(World& world, const BoundSkeleton& skeleton) {
    Posed& made = posed(world, skeleton.node);
    made.clip = skeleton.clip;
    made.mixing.joints = skeleton.clip->keyed;
    for (std::size_t slot = 0; slot < made.rig->joint_count() && !mask.empty(); ++slot) {
        const std::uint32_t bone = made.rig->slots[slot].bone;
        std::vector<PoseLayer::Patch> spared;
        for (const Property property : {Property::position, Property::rotation, Property::scale})
            if (!takes_bone(*made.skeleton, static_cast<int>(bone), property)) spared.push_back({bone, property});
        if (spared.size() == 3)
            made.mixing.joints[slot] = 0;
        else
            made.mixing.spared.append_range(spared);
    }
}

void ClipPlan::plan_file(World& world) {
    const Clip& clip = *source.file;
    const bool is_imported = !clip.channels.empty();
    bound = bind_clip(
        world, node,
        {source.file, is_imported ? std::vector<Binding>() : bindings_by_name(world, node, clip), source.model});
    for (const Channel& channel : clip.channels)
        if (channel.property == Property::morph_weights && source.lone_mesh >= 0 &&
            channel.source_node == source.lone_mesh)
            bound.channels.push_back({&channel, node, world.type_of(node)->find_field("blend_shape_weights")});
    if (is_imported && !bound.drives_model())
        result = fail(ErrorCode::not_found,
                      formatted("the clip '{}' matches no bone or node of '{}'; instance the model with root_of",
                                source.name, world.name(node)));
    for (const Binding& binding : bound.bindings)
        if (!binding.node)
            result = fail(ErrorCode::not_found, formatted("there is no node for the clip's object '{}' under '{}'",
                                                          binding.object, world.name(node)));

    for (const BoundSkeleton& skeleton : bound.skeletons)
        if (skeleton.clip) plan_packed(world, skeleton);
    for (const BoundChannel& driven : bound.channels) {
        const Channel& channel = *driven.channel;
        const std::string_view field = field_of(channel.property);
        if (!takes(channel.target, field) && !takes(source_name(channel.source_node), field)) continue;
        if (driven.weights)
            morphs.push_back(driven);
        else
            lanes.push_back(
                {Accessor::bind(world, driven.node, field).value_or(Accessor()), channel.property, &channel});
    }
    for (const BoundTrack& track : bound.tracks) {
        if (track.kind == BoundTrack::Kind::bone || !takes(clip.objects[track.track->object].name, track.field->name))
            continue;
        if (const auto target = Accessor::bind(world, track.node, track.field->name))
            lanes.push_back({*target, transform_property(track.field->name), nullptr, &track});
    }
    for (const ClipEvent& event : clip.events) moments.push_back({event.time, event.name, &event});
}

Result<void> ClipPlan::plan_track(World& world, const animation::KeyedTrack& track) {
    const std::string_view target = track.target, property = target.substr(target.rfind('/') + 1);
    const std::string_view path = target.substr(0, std::max<std::size_t>(target.size() - property.size(), 1) - 1);
    const std::optional<Property> transform =
        transform_property(equal_ignoring_case(property, "size") ? "scale" : lower_ascii(property));

    const NodeId skeleton_node = skeleton_of(world, source.model);
    const Skeleton* skeleton = bones_of(world, skeleton_node).get();
    const int bone = skeleton && transform && !path.empty() ? skeleton->find(path.substr(path.rfind('/') + 1)) : -1;
    if (!takes(path, property) && !(bone >= 0 && takes_bone(*skeleton, bone, transform.value_or(Property::position))))
        return {};

    // A bone's keys are read as its skeleton would read them.
    const NodeId driven = bone >= 0 ? skeleton_node : path.empty() ? node : world.find(path, node);
    if (!driven)
        return fail(ErrorCode::not_found,
                    formatted("there is no node or bone '{}' under '{}'", path, world.name(node)));
    const Result<Accessor> accessor = Accessor::bind(world, driven, property);
    if (!accessor) return fail(accessor);
    std::vector<Key> keys = track.keys;
    for (Key& key : keys) {
        const Result<Value> value = accessor->canonical(world, key.value);
        if (!value) return fail(value);
        key.value = value->as<Quat>() ? Value(normalize(*value->as<Quat>())) : *value;
    }
    if (bone < 0) {
        lanes.push_back(
            {.target = *accessor,
             .transform = accessor->is_whole_field() ? transform_property(accessor->field().name) : std::nullopt,
             .keys = std::move(keys),
             .name = accessor->is_whole_field() ? "" : lower_ascii(property)});
        return {};
    }
    Posed& bones = skeletons.empty() ? posed(world, skeleton_node) : skeletons[0];
    bones.mixing.joints[bones.rig->slot_of_bone[static_cast<std::size_t>(bone)]] = 1;
    bones.lanes.push_back({static_cast<std::uint32_t>(bone), transform.value_or(Property::position), std::move(keys)});
    return {};
}

}  // namespace osier
