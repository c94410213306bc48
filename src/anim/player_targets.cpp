#include "anim/player_system.hpp"

namespace osier {
namespace {

float number_at(const Value& list, std::size_t index) {
    return index < list.as<List>()->size() ? static_cast<float>(*(*list.as<List>())[index].as<double>()) : 0;
}

}  // namespace

void PlayerSystem::apply(Player& player, double time, float bone_weight) {
    const BoundClip& bound = *player.bound;
    for (const BoundSkeleton& skeleton : bound.skeletons) {
        PoseLayer* layer = skeleton.clip ? poses_.edit_layer(skeleton.node, player.serial) : nullptr;
        if (!layer) continue;
        if (layer->clip != skeleton.clip) layer->clip = skeleton.clip;
        layer->time = time;
        layer->weight = bone_weight > 0 ? std::min(bone_weight, 1.0f) : 0;
        layer->patches.clear();
    }
    for (const BoundChannel& channel : bound.channels)
        if (world_.valid(channel.node)) apply_channel(channel, time);
    for (const auto& [track, state] : std::views::zip(bound.tracks, player.tracks))
        if (world_.valid(track.node)) apply_track(player, track, state, time);
}

void PlayerSystem::apply_channel(const BoundChannel& bound, double time) {
    const Curve& curve = bound.channel->curve;
    if (bound.weights) {
        floats_.resize(curve.width);
        curve.sample(time, floats_);
        bound.weights->set_floats(world_, bound.node, floats_);
    } else {
        set_property(*world_.edit<Node3D>(bound.node), bound.channel->property, curve.sample(time));
    }
}

void PlayerSystem::apply_track(const Player& player, const BoundTrack& bound, TrackState& state, double time) {
    const Track& track = *bound.track;
    const auto [key, progress] = locate_key(track.times, track.segments, time);
    const bool entered = std::exchange(state.key, key) != key, is_last = key + 1 == bound.keys.size();
    const bool holds = bound.field->between == Field::Between::holds, is_open = bound.is_open(key);
    if (entered) state.start = is_open ? live_value(player, bound) : Value{};
    const Value &from = is_open ? state.start : bound.keys[key], &to = bound.keys[is_last ? key : key + 1];

    Decoder decoder(world_.assets());
    if (bound.kind == BoundTrack::Kind::offset) {
        set_offset(player.serial, bound.node, bound.property, mix(from, to, progress));
    } else if (bound.kind == BoundTrack::Kind::bone) {
        if (PoseLayer* layer = poses_.edit_layer(bound.node, player.serial))
            layer->patches.push_back(
                {bound.bone, bound.property, as_property(mix(from, to, progress), bound.property)});
    } else if (holds) {
        // A path is looked up when it is set, so it is set only at its key.
        if (entered || from.as<bool>()) bound.field->set(world_, bound.node, from, decoder);
    } else if (bound.field->set_floats) {
        floats_.resize(std::max(from.as<List>()->size(), to.as<List>()->size()));
        for (std::size_t i = 0; i < floats_.size(); ++i)
            floats_[i] = mix(number_at(from, i), number_at(to, i), progress);
        bound.field->set_floats(world_, bound.node, floats_);
    } else {
        const Value value = mix(from, to, progress);
        bound.field->set(
            world_, bound.node,
            bound.field->between == Field::Between::rounds ? Value(std::round(*value.as<double>())) : value, decoder);
    }
}

Value PlayerSystem::live_value(const Player& player, const BoundTrack& bound) const {
    if (bound.kind == BoundTrack::Kind::field) return bound.field->get(world_, bound.node);
    Transform3D live;
    if (bound.kind == BoundTrack::Kind::bone) {
        // The clip itself may just have given the node other bones.
        const Handle<Skeleton>& skeleton = bones_of(world_, bound.node);
        if (!skeleton || bound.bone >= skeleton->bones.size()) return bound.keys[0];
        const Bone& bone = skeleton->bones[bound.bone];
        const auto matrices = poses_.matrices(bound.node);
        const Affine3 parent = bone.parent >= 0 && bone.parent < std::ssize(matrices)
                                   ? matrices[static_cast<std::size_t>(bone.parent)]
                                   : Affine3{};
        live = bound.bone >= matrices.size() ? bone.rest
                                             : Transform3D::from_matrix(inverse(parent) * matrices[bound.bone]);
    } else {
        live = offset(player.serial, bound.node);
    }
    return property_value(live, bound.property, bound.keys[0]);
}

Transform3D PlayerSystem::offset(std::uint64_t player, NodeId node) const {
    if (const auto* offsets = state_.offsets.find(node.index))
        for (const Offset& known : *offsets)
            if (known.player == player && known.node == node) return known.transform;
    return {};
}

void PlayerSystem::set_offset(std::uint64_t player, NodeId node, Property property, const Value& value) {
    std::vector<Offset>& offsets = state_.offsets[node.index];
    std::erase_if(offsets, [&](const Offset& known) { return known.node != node; });  // Of a node that had this index.
    auto place = std::ranges::lower_bound(offsets, player, {}, &Offset::player);
    if (place == offsets.end() || place->player != player) place = offsets.insert(place, {player, node});
    set_property(place->transform, property, as_property(value, property));
    publish_offset(node);
}

void PlayerSystem::remove_offset(std::uint64_t player, NodeId node) {
    auto* offsets = state_.offsets.find(node.index);
    if (offsets && std::erase_if(*offsets, [&](const Offset& offset) { return offset.player == player; }) != 0)
        publish_offset(node);
}

void PlayerSystem::publish_offset(NodeId node) {
    const std::vector<Offset>& offsets = state_.offsets[node.index];
    Transform3D sum;
    for (const Offset& offset : offsets)
        sum = {sum.position + offset.transform.position, sum.rotation * offset.transform.rotation,
               sum.scale * offset.transform.scale};
    world_.set_offset(node, offsets.empty() ? std::nullopt : std::optional(sum));
    if (offsets.empty()) state_.offsets.erase(node.index);
}

}  // namespace osier
