#include "anim/trees/bound_tree.hpp"
#include "anim/trees/lanes.hpp"
#include "anim/trees/masks.hpp"

namespace osier {
namespace {

using Kind = LaneTarget::Kind;

LaneTarget target_of(const World& world, const BoundChannel& bound) {
    const Property property = bound.channel->property;
    if (bound.weights)
        return {Kind::floats,
                bound.node,
                property,
                bound.weights,
                bound.weights->name,
                bound.weights->get(world, bound.node),
                0,
                static_cast<std::uint32_t>(bound.channel->curve.width)};
    return {Kind::transform,
            bound.node,
            property,
            nullptr,
            std::string(field_of(property)),
            property_value(*world.get<Node3D>(bound.node), property, Vec3{})};
}

LaneTarget target_of(const World& world, const BoundTrack& bound) {
    LaneTarget target{Kind::offset, bound.node, bound.property, bound.field, bound.field->name};
    if (bound.kind == BoundTrack::Kind::offset) {
        target.rest = property_value({}, bound.property, bound.keys[0]);
        return target;
    }
    target.kind = bound.field->set_floats ? Kind::floats : Kind::field;
    target.rest = bound.field->get(world, bound.node);
    for (const Value& key : bound.keys)
        if (target.kind == Kind::floats)
            target.width = std::max(target.width, static_cast<std::uint32_t>(key.as<List>()->size()));
    return target;
}

Lane::Mixing mixing_of(const LaneTarget& target) {
    using enum Lane::Mixing;
    if (target.kind == Kind::field && target.field->between != Field::Between::mixes)
        return target.field->between == Field::Between::rounds ? rounds : holds;
    if (target.rest.as<Quat>()) return turn;
    if (target.kind != Kind::offset && target.kind != Kind::transform) return line;
    return target.property == Property::scale ? scale : target.property == Property::rotation ? angle : line;
}

}  // namespace

void BoundTree::bind_lanes(const World& world, const BoundTree* old) {
    std::map<std::tuple<Kind, NodeId, std::string>, std::uint32_t> known;
    std::vector<std::set<std::string_view>> objects;  // By target.
    const auto add = [&](LaneTarget target, std::string_view object) {
        const auto [entry, is_new] = known.try_emplace({target.kind, target.node, target.name}, targets.size());
        const std::uint32_t width = target.width;
        if (is_new) targets.push_back(std::move(target));
        targets[entry->second].width = std::max(targets[entry->second].width, width);
        objects.resize(targets.size());
        objects[entry->second].insert(object);
        return entry->second;
    };
    for (const BoundClip& clip : clips) {
        first_source.push_back(static_cast<std::uint32_t>(sources.size()));
        for (const BoundChannel& channel : clip.channels)
            sources.push_back({add(target_of(world, channel), model_object), nullptr, channel.channel});
        for (const BoundTrack& track : clip.tracks)
            if (track.kind != BoundTrack::Kind::bone)
                sources.push_back({add(target_of(world, track), clip.clip->objects[track.track->object].name), &track});
    }
    first_source.push_back(static_cast<std::uint32_t>(sources.size()));

    for (const LaneTarget& before : old ? std::span(old->targets) : std::span<const LaneTarget>())
        if (const auto same = known.find({before.kind, before.node, before.name}); same != known.end())
            targets[same->second].rest = before.rest;
    for (LaneTarget& target : targets) {
        if (target.kind == Kind::floats)
            target.width = std::max(target.width, static_cast<std::uint32_t>(target.rest.as<List>()->size()));
        target.first_lane = static_cast<std::uint32_t>(lanes.size());
        const Lane::Mixing mixing = mixing_of(target);
        for (std::size_t lane = 0; lane < target.lane_count(); ++lane)
            lanes.push_back({mixing, mixing == Lane::Mixing::holds ? Vec4{-1} : lane_of(target.rest, lane)});
    }

    for (const AnimationGraph::Mask& mask : graph->masks) {
        std::vector<bool>& taken = lane_masks.emplace_back();
        for (const auto& [target, names] : std::views::zip(targets, objects)) {
            const bool may_be_bone = names.contains(model_object) && masks::takes_node(mask.bones, world, target.node);
            taken.resize(
                taken.size() + target.lane_count(),
                (mask.bones.empty() || may_be_bone) && masks::takes_field(mask.fields, target.name) &&
                    std::ranges::any_of(names, [&](auto name) { return masks::takes_object(mask.objects, name); }));
        }
    }
}

}  // namespace osier
