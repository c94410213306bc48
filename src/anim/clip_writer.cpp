#include "anim/clip_writer.hpp"

#include "anim/player_system.hpp"

namespace osier {
namespace {

using PlannedLane = ClipPlan::Lane;

bool mixes(const Value& value) { return value.as<double>() || !value.components().empty(); }

Value live_value(World& world, const PlannedLane& lane) {
    if (!lane.is_offset()) return lane.target.get(world).value_or(Value{});
    return property_value(world.system<PlayerSystem>().offset(PoseLayer::first_scripted, lane.target.node()),
                          lane.track->property, lane.track->keys[0]);
}

LayerPile<Value>& pile_of(World& world, const PlannedLane& lane) {
    return world.system<ClipLibrary>().piles(lane.target.node()).by_lane[lane.name];
}

/// Morph weights count as zero beyond their end.
double weight_at(const Value& weights, std::size_t index) {
    const List& list = *weights.as<List>();
    return index < list.size() ? *list[index].as<double>() : 0;
}

Value weights_like(const Value& a, const Value& b, const auto& weight_for) {
    List weights(std::max(a.as<List>()->size(), b.as<List>()->size()));
    for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = weight_for(i);
    return weights;
}

/// Of lists, only morph weights are mixed.
Value between(const PlannedLane& lane, const Value& from, const Value& to, double progress) {
    if (!from.as<List>()) return extrapolate(from, to, progress);
    if (!lane.target.field().set_floats) return from;
    return weights_like(from, to,
                        [&](std::size_t i) { return std::lerp(weight_at(from, i), weight_at(to, i), progress); });
}

/// `open_start` stands in for the key before `time`, if that is open.
Value sample(const PlannedLane& lane, double time, const Value& open_start) {
    if (lane.channel) {
        const Vec4 sampled = lane.channel->curve.sample(time);
        return lane.channel->property == Property::rotation ? Value(std::bit_cast<Quat>(sampled))
                                                            : Value(sampled.xyz());
    }
    if (!lane.track) {
        const auto next = std::ranges::upper_bound(lane.keys, time, {}, &Key::time);
        if (next == lane.keys.begin() || next == lane.keys.end()) return sample_keys(lane.keys, time);
        const Key& from = next[-1];
        return between(lane, from.value, next->value,
                       ease(from.easing, smooth::inverse_lerp(from.time, next->time, time)));
    }
    const auto [key, progress] = locate_key(lane.track->track->times, lane.track->track->segments, time);
    const std::vector<Value>& keys = lane.track->keys;
    const Value &from = lane.track->is_open(key) ? open_start : keys[key],
                &to = keys[std::min(key + 1, keys.size() - 1)];
    return from.as<List>() ? between(lane, from, to, progress) : mix(from, to, progress);
}

Value with_difference(const Value& base, const Value& from, const Value& to, std::optional<Property> transform) {
    if (base.as<double>() && from.as<double>() && to.as<double>())
        return *base.as<double>() + *to.as<double>() - *from.as<double>();
    if (base.as<Quat>() && from.as<Quat>() && to.as<Quat>())
        return normalize(*base.as<Quat>()) * conjugate(*from.as<Quat>()) * *to.as<Quat>();
    if (base.as<List>())
        return weights_like(base, to,
                            [&](std::size_t i) { return weight_at(base, i) + weight_at(to, i) - weight_at(from, i); });
    if (base.components().empty()) return to;
    std::array<float, 4> parts{};
    for (const auto [part, own, a, b] : std::views::zip(parts, base.components(), from.components(), to.components()))
        part = transform != Property::scale ? own + b - a : a != 0 ? own * b / a : own;
    return with_components(base, parts);
}

void patch_bones(PoseLayer& layer, const ClipPlan::Posed& posed, double time) {
    layer.time = time;
    layer.patches.clear();
    for (const auto& [bone, property, keys] : posed.lanes)
        layer.patches.push_back({bone, property, as_property(sample_keys(keys, time), property)});
}

}  // namespace

void ClipWriter::begin(World& world) {
    lanes_.clear();
    for (const PlannedLane& lane : plan->lanes) lanes_.push_back({live_value(world, lane)});
    morphs_.assign(plan->morphs.size(), {});
    mixings_.clear();
    for (const ClipPlan::Posed& posed : plan->skeletons) {
        PoseLayer::Mixing mixing = posed.mixing;
        if (!layered_) mixing.captured = world.system<PoseSystem>().pose_below(posed.node, layer_);
        if (additive_) {
            PoseLayer first{.clip = posed.clip};
            patch_bones(first, posed, 0);
            first.sample(*posed.rig, mixing.reference = posed.rig->rest);
        }
        mixings_.push_back(std::make_shared<const PoseLayer::Mixing>(std::move(mixing)));
    }
}

void ClipWriter::write_lane(Run& run, const PlannedLane& lane, LaneState& state, double time, float weight) const {
    World& world = run.world;
    if (lane.track) {
        const std::size_t key = locate_key(lane.track->track->times, lane.track->track->segments, time).key;
        if (std::exchange(state.key, key) != key && lane.track->is_open(key)) state.entered = live_value(world, lane);
    }
    Value value = sample(lane, time, state.entered);
    if (!mixes(value) && !lane.target.field().set_floats) {
        // What cannot be mixed belongs to the stronger side, and is set only when it changes.
        if (weight < 0.5f) value = state.base;
        if (std::exchange(state.written, value) != value) run.check(lane.target.set(world, value));
        return;
    }
    LayerPile<Value>& pile = pile_of(world, lane);
    if (layered_)
        state.base = pile.base_for(layer_, live_value(world, lane));
    else
        pile.clear();
    if (additive_) value = with_difference(state.base, sample(lane, 0, state.entered), value, lane.transform);
    value = between(lane, state.base, value, weight);
    if (lane.target.field().between == Field::Between::rounds) value = std::round(*value.as<double>());
    if (lane.is_offset())
        world.system<PlayerSystem>().set_offset(PoseLayer::first_scripted, lane.target.node(), lane.track->property,
                                                value);
    else
        run.check(lane.target.set(world, value));
    if (layered_) pile.set_top(live_value(world, lane));
}

void ClipWriter::write_morph(World& world, const BoundChannel& morph, MorphState& state, double time,
                             float weight) const {
    const Curve& curve = morph.channel->curve;
    auto& pile = world.system<ClipLibrary>().piles(morph.node).morphs;
    if (state.first.empty() || layered_) state.base.assign_range(morph.weights->get_floats(world, morph.node));
    if (layered_)
        state.base = pile.base_for(layer_, state.base);
    else
        pile.clear();
    if (state.first.empty()) {
        state.first.resize(curve.width);
        curve.sample(0, state.first);
    }
    state.base.resize(curve.width);
    state.written.resize(curve.width);
    curve.sample(time, state.written);
    for (const auto [value, base, first] : std::views::zip(state.written, state.base, state.first))
        value = additive_ ? base + (value - first) * weight : std::lerp(base, value, weight);
    morph.weights->set_floats(world, morph.node, state.written);
    if (layered_) pile.set_top(state.written);
}

void ClipWriter::write(Run& run, std::uint64_t layer, double time, float weight) {
    World& world = run.world;
    auto& poses = world.system<PoseSystem>();
    poses.take_changes();
    if (plan->is_outdated(world)) {
        let_go(world);
        plan = std::make_shared<const ClipPlan>(world, plan->node, plan->source, plan->mask);
    }
    if (!run.check(plan->result)) return;
    if (std::exchange(layer_, layer) == 0) begin(world);

    for (const auto& [lane, state] : std::views::zip(plan->lanes, lanes_))
        if (world.valid(lane.target.node())) write_lane(run, lane, state, time, weight);
    for (const auto& [morph, state] : std::views::zip(plan->morphs, morphs_))
        if (world.valid(morph.node)) write_morph(world, morph, state, time, weight);
    for (const auto& [posed, mixing] : std::views::zip(plan->skeletons, mixings_)) {
        // Two of a clip's objects may be one skeleton, and then the first has it.
        PoseLayer* written = poses.edit_layer(posed.node, layer);
        if (!written || (written->mixing && written->mixing != mixing)) continue;
        written->clip = posed.clip;
        written->mixing = mixing;
        written->weight = weight;
        patch_bones(*written, posed, time);
    }
}

void ClipWriter::let_go(World& world) {
    if (layer_ == 0) return;
    for (const ClipPlan::Posed& posed : plan->skeletons) world.system<PoseSystem>().bake_layer(posed.node, layer_);
    for (const PlannedLane& lane : plan->lanes)
        if (world.valid(lane.target.node())) pile_of(world, lane).remove(layer_);
    for (const BoundChannel& morph : plan->morphs)
        if (world.valid(morph.node)) world.system<ClipLibrary>().piles(morph.node).morphs.remove(layer_);
    layer_ = 0;
}

void ClipWriter::hash(Hasher& hasher) const {
    hasher.add_text(plan->source.name);
    for (const LaneState& lane : lanes_) hasher.add_value(lane.base);
    for (const MorphState& morph : morphs_) hasher.add_bytes(std::as_bytes(std::span(morph.base)));
    for (const auto& mixing : mixings_) hasher.add_bytes(std::as_bytes(std::span(mixing->captured)));
}

}  // namespace osier
