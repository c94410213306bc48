#include "anim/trees/bound_tree.hpp"

#include "anim/trees/masks.hpp"
#include "anim/trees/tree_system.hpp"
#include "osier/anim/jobs.hpp"

namespace osier {

using Graph = AnimationGraph;

namespace {

GraphRig::Planes planes_of(const Rig& rig, const auto& is_set) {
    const std::size_t size = rig.rest.size() * PoseBlock::joints;
    GraphRig::Planes planes(3 * size);
    for (std::size_t slot = 0; slot < rig.joint_count(); ++slot)
        for (std::size_t property = 0; property < 3; ++property)
            planes[property * size + slot] = is_set(slot, static_cast<Property>(property)) ? 1 : 0;
    return planes;
}

void add_slot(GraphRig& made, const std::shared_ptr<const PackedClip>& clip) {
    const auto is_keyed = [&](std::size_t slot, Property property) {
        return clip && (clip->keyed_properties[slot] >> std::to_underlying(property) & 1) != 0;
    };
    GraphRig::Slot& slot = made.slots.emplace_back(clip, &*made.planes.insert(planes_of(*made.rig, is_keyed)).first);
    if (clip) std::ignore = SampleJob{*clip, 0, slot.first_frame = made.rig->rest}.run();
}

/// The times of a clip's markers, if they come round in the order of the group's.
std::vector<double> beats_in(const Clip& clip, const List& markers) {
    std::vector<const ClipEvent*> events;
    for (const ClipEvent& event : clip.events)
        if (event.time <= clip.cycle + time_slack && masks::takes_object(markers, event.name)) events.push_back(&event);
    // One at the very end is the one at the start, met again.
    if (events.size() > 1 && events.back()->name == events[0]->name &&
        events.back()->time - events[0]->time > clip.cycle - 1e-6)
        events.pop_back();
    const auto first =
        static_cast<std::size_t>(std::ranges::find(events, *markers[0].text(), &ClipEvent::name) - events.begin());
    std::vector<double> beats;
    for (std::size_t i = 0; i < events.size(); ++i) {
        const ClipEvent& event = *events[(first + i) % events.size()];
        if (event.name != *markers[i % markers.size()].text()) return {};
        beats.push_back(event.time + (first + i >= events.size() ? clip.cycle : 0));
    }
    return beats.size() % markers.size() == 0 ? beats : std::vector<double>();
}

}  // namespace

BoundTree::BoundTree(World& world, NodeId id, const AnimationTree& node, const BoundTree* old)
    : graph(node.tree.get()), bound_from_(node), parent_(world.parent(id)), animation_count_(node.animations.size()) {
    bound_from_.animations = {};
    bound_from_.parameters = {};
    if (!graph) return;
    if (node.animations.size() > graph->slot_count)
        world.warn(id, formatted("there are {} animations, but the graph has {} slots", node.animations.size(),
                                 graph->slot_count));
    clips.resize(graph->slot_count);
    for (const auto& [clip, slot] : std::views::zip(clips, node.animations))
        clip = bind_clip_to(world, id, slot.animation, slot.bindings);
    for (const BoundClip& clip : clips)
        for (const BoundSkeleton& skeleton : clip.skeletons)
            if (skeleton.clip && !std::ranges::contains(skeletons, skeleton.node, &Rigged::node))
                bind_skeleton(world, skeleton.node);
    bind_lanes(world, old);
    bind_root(world, id);
    bind_beats(world);
    check_masks(world);
}

bool BoundTree::fits(const World& world, NodeId id, const AnimationTree& node) const {
    const auto settings = [](const AnimationTree& tree) {
        return std::tie(tree.tree, tree.root_bone, tree.root_motion_vertical, tree.root_motion_turns);
    };
    if (settings(node) != settings(bound_from_) || world.parent(id) != parent_ ||
        node.animations.size() != animation_count_)
        return false;
    return std::ranges::all_of(std::views::zip(clips, node.animations), [&](const auto& both) {
        const auto& [clip, slot] = both;
        return clip.clip == slot.animation && clip.bindings == slot.bindings && !clip.is_outdated(world);
    });
}

void BoundTree::bind_skeleton(World& world, NodeId skeleton) {
    const Handle<Skeleton>& bones = bones_of(world, skeleton);
    const std::shared_ptr<const Rig> rig = world.system<PoseSystem>().rig_of(bones);
    // A packed clip is of one object of one clip for one rig, so these say all that the result depends on.
    std::vector<std::shared_ptr<const void>> key{bound_from_.tree.shared(), rig};
    std::vector<std::shared_ptr<const PackedClip>> packed;
    std::vector<std::string_view> objects;
    for (const BoundClip& clip : clips) {
        const auto own = std::ranges::find(clip.skeletons, skeleton, &BoundSkeleton::node);
        key.push_back(packed.emplace_back(own == clip.skeletons.end() ? nullptr : own->clip));
        if (packed.back()) objects.push_back(clip.clip->objects[own->object].name);
    }
    skeletons.emplace_back(skeleton, world.system<TreeSystem>().share_rig(key, [&](GraphRig& made) {
        made.rig = rig;
        for (const auto& clip : packed) add_slot(made, clip);
        for (const Graph::Mask& mask : graph->masks) {
            const bool has_object =
                std::ranges::any_of(objects, [&](auto name) { return masks::takes_object(mask.objects, name); });
            made.masks.push_back(planes_of(*rig, [&](std::size_t slot, Property property) {
                return has_object && masks::takes_field(mask.fields, field_of(property)) &&
                       masks::takes_bone(mask.bones, *bones, rig->slots[slot].bone);
            }));
        }
    }));
}

void BoundTree::bind_root(const World& world, NodeId id) {
    if (bound_from_.root_bone.is_null()) {
        if (bound_from_.root_motion_target) world.warn(id, "root motion needs a 'root_bone'");
        return;
    }
    Result<BoneId> bone = fail(ErrorCode::not_found, "the clips key no skeleton");
    for (const Rigged& skeleton : skeletons) {
        bone = find_bone(world, skeleton.node, bound_from_.root_bone);
        if (!bone) continue;
        root.emplace(RootTrack(*skeleton.rig->rig, bone->index, !world.is_3d(skeleton.node),
                               bound_from_.root_motion_vertical, bound_from_.root_motion_turns),
                     skeleton);

        return;
    }
    if (std::ranges::any_of(clips, [](const BoundClip& clip) { return static_cast<bool>(clip.clip); }))
        world.warn(id, "in 'root_bone', " + bone.error().message);
}

void BoundTree::bind_beats(const World& world) {
    if (!graph->groups.empty()) beats.resize(graph->slot_count);
    for (const Graph::SyncGroup& group : graph->groups) {
        for (const std::uint32_t slot : group.slots) {
            if (!clips[slot].clip) continue;
            beats[slot] = group.markers.empty() ? std::vector{0.0} : beats_in(*clips[slot].clip, group.markers);
            if (beats[slot].empty())
                world.assets().diagnostics().warn(
                    group.markers[0].position,
                    formatted("the clip of '{}' doesn't have these markers in this order, so it keeps its own time",
                              graph->node_names[slot]));
        }
    }
}

void BoundTree::check_masks(const World& world) const {
    // While clips are still missing, they may be the ones meant.
    if (!std::ranges::all_of(clips, [](const BoundClip& clip) { return static_cast<bool>(clip.clip); })) return;
    Diagnostics& diagnostics = world.assets().diagnostics();
    for (const Graph::Mask& mask : graph->masks) {
        for (const Value& entry : mask.objects) {
            const auto has_it = [&](const BoundClip& clip) {
                return std::ranges::contains(clip.clip->objects, *entry.text(), &ClipObject::name);
            };
            if (std::ranges::none_of(clips, has_it))
                diagnostics.warn(entry.position,
                                 formatted("none of the tree's clips has an object '{}'", *entry.text()));
        }
        for (const Value& entry : mask.fields) {
            const auto takes = [&](std::string_view field) { return masks::takes_field({&entry, 1}, field); };
            if (!takes("position") && !takes("rotation") && !takes("scale") &&
                std::ranges::none_of(targets, takes, &LaneTarget::name))
                diagnostics.warn(entry.position,
                                 formatted("none of the tree's clips keys a field '{}'", *entry.text()));
        }
        for (const Value& entry : mask.bones) {
            std::string name = entry.text() ? *entry.text() : formatted("{}", *entry.as<double>());
            if (name.ends_with("/*")) name.resize(name.size() - 2);
            const Value bone = parse_number<int>(name).transform([](int index) { return Value(index); }).value_or(name);
            const auto has_it = [&](const Rigged& skeleton) {
                return find_bone(world, skeleton.node, bone).has_value();
            };
            const auto is_it = [&](const LaneTarget& target) {
                return masks::takes_node({&entry, 1}, world, target.node);
            };
            if (std::ranges::none_of(skeletons, has_it) && std::ranges::none_of(targets, is_it))
                diagnostics.warn(entry.position, skeletons.empty()
                                                     ? formatted("the tree drives no bone or node '{}'", name)
                                                     : find_bone(world, skeletons[0].node, bone).error().message);
        }
    }
}

}  // namespace osier
