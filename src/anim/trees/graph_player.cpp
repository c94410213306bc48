#include "anim/trees/graph_player.hpp"

#include "anim/graph/parts.hpp"
#include "osier/anim/jobs.hpp"

namespace osier {

using Graph = AnimationGraph;

GraphState::GraphState(const Graph& graph)
    : frame{std::vector<float>(graph.inputs.size()), std::vector<float>(graph.nodes.size()),
            std::vector<double>(graph.slot_count)},
      cursors(graph.slot_count),
      parameters(graph.parameters.size()),
      machines(graph.machines.size()),
      fading_from(graph.machines.empty() ? 0 : graph.inputs.size()),
      beats(graph.groups.size()) {
    for (const Graph::Machine& machine : graph.machines) frame.weights[graph.nodes[machine.node].first_input] = 1;
}

void GraphState::hash(Hasher& hasher) const {
    for (const auto* floats : {&frame.weights, &fading_from}) hasher.add_bytes(std::as_bytes(std::span(*floats)));
    hasher.add_bytes(std::as_bytes(std::span(beats)));
    for (const Cursor& cursor : cursors)
        hasher.add(std::array{cursor.shown, 1.0 * cursor.synced_way, cursor.started ? 1.0 : 0.0});
    for (const Machine& machine : machines) {
        hasher.add(std::array<std::uint32_t, 5>{machine.state, machine.is_running, machine.was_chosen,
                                                machine.interruptible, std::to_underlying(machine.easing)});
        hasher.add(std::array{machine.faded, machine.fade});
    }
}

void GraphPlayer::weigh() {
    const auto parameter = [&](std::uint32_t index, float otherwise) {
        return index == Graph::none ? otherwise : state_.parameters[index];
    };
    for (const Graph::Node& node : std::span(graph_.nodes).subspan(graph_.slot_count)) {
        const std::span<float> weights = std::span(state_.frame.weights).subspan(node.first_input, node.input_count);
        if (node.kind == Graph::Kind::machine) continue;
        if (node.kind == Graph::Kind::space) {
            const Graph::Space& space = graph_.spaces[node.detail];
            graph::weigh(space, {parameter(space.parameters[0], 0), parameter(space.parameters[1], 0)}, weights);
            continue;
        }
        double sum = 0;
        for (const auto& [weight, input] : std::views::zip(weights, graph_.inputs_of(node))) {
            weight = parameter(input.weight, 1);
            sum += weight = node.kind == Graph::Kind::blend ? std::max(weight, 0.0f)
                                                            : std::clamp(weight, -AddJob::heaviest, AddJob::heaviest);
        }
        if (node.kind != Graph::Kind::blend) continue;
        const bool has_weight = sum > std::numeric_limits<float>::epsilon();
        for (float& weight : weights) weight = has_weight ? static_cast<float>(weight / sum) : 0;
        if (!has_weight) weights[0] = 1;
    }
}

void GraphPlayer::spread() {
    std::vector<float>& influence = state_.frame.influence;
    std::ranges::fill(influence, 0.0f);
    influence[graph_.output] = 1;
    for (std::size_t index = graph_.output + 1; index-- > graph_.slot_count;) {
        const Graph::Node& node = graph_.nodes[index];
        for (std::uint32_t i = node.first_input; influence[index] > 0 && i < node.first_input + node.input_count; ++i) {
            const float weight =
                i == node.first_input && node.mask != Graph::none ? 1 : std::abs(state_.frame.weights[i]);
            // However little it is, it must not round to nothing.
            if (weight > 0) influence[graph_.inputs[i].node] += std::clamp(influence[index] * weight, 1e-30f, 1e30f);
        }
    }
}

void GraphPlayer::spread_root(Property property, std::vector<float>& shares) {
    if (!bound_.root) return;
    const GraphRig& rig = *bound_.root->skeleton.rig;
    const std::size_t part =
        std::to_underlying(property) * rig.rig->rest.size() * PoseBlock::joints + bound_.root->track.slot;
    const auto is_masked = [&](const Graph::Node& node) {
        return node.mask != Graph::none && rig.masks[node.mask][part] == 0;
    };
    const auto weight_of = [&](const Graph::Node& node, std::uint32_t input) {
        return !is_masked(node) ? state_.frame.weights[input] : input == node.first_input ? 1.0f : 0.0f;
    };

    // As in the pose, a Blend shares it among only the inputs that key it.
    std::vector<float>& keyed = scratch_.keyed_weights;
    keyed.assign(graph_.output + 1, 0);
    for (std::size_t index = 0; index <= graph_.output; ++index) {
        const Graph::Node& node = graph_.nodes[index];
        if (index < graph_.slot_count) keyed[index] = (*rig.slots[index].keyed)[part];
        for (std::uint32_t i = node.first_input; i < node.first_input + node.input_count; ++i)
            if (keyed[graph_.inputs[i].node] > 0) keyed[index] += std::abs(weight_of(node, i));
    }

    shares.assign(graph_.nodes.size(), 0);
    shares[graph_.output] = 1;
    for (std::size_t index = graph_.output + 1; index-- > graph_.slot_count;) {
        const Graph::Node& node = graph_.nodes[index];
        if (keyed[index] == 0) continue;
        const float factor = node.kind == Graph::Kind::blend                        ? 1 / keyed[index]
                             : node.kind == Graph::Kind::invert && !is_masked(node) ? -1
                                                                                    : 1;
        for (std::uint32_t i = node.first_input; i < node.first_input + node.input_count; ++i)
            if (keyed[graph_.inputs[i].node] > 0)
                shares[graph_.inputs[i].node] += shares[index] * weight_of(node, i) * factor;
    }
}

void GraphPlayer::note_events(std::uint32_t slot, const Timeline& timeline, bool was_set) {
    const GraphState::Cursor& cursor = state_.cursors[slot];
    const Clip& clip = *playing(slot)->animation;
    if (notes_.size() >= most_notes_) return;
    if (!clip.events.empty()) {
        scratch_.hits.clear();
        if (!cursor.started || (was_set && cursor.from == cursor.to))
            timeline.find_events_at(cursor.from, scratch_.hits);
        timeline.find_events(cursor.from, cursor.to, most_notes_, scratch_.hits);
        for (const Timeline::Hit& hit : scratch_.hits)
            if (!is_echo(slot, clip.events[hit.event])) notes_.push_back({GraphNote::Kind::event, slot, hit.event});
    }
    if (const std::size_t ends = timeline.ends_passed(cursor.from, cursor.to, most_notes_))
        notes_.push_back({GraphNote::Kind::ends, slot, ends});
}

void GraphPlayer::move_slot(std::uint32_t slot, double from, double to) {
    AnimationSlot& own = node_.animations[slot];
    GraphState::Cursor& cursor = state_.cursors[slot];
    const Timeline timeline(*own.animation, own.playback);
    cursor.from = from;
    cursor.to = to;

    const bool shows = state_.frame.influence[slot] > 0;
    if (shows && (!own.animation->events.empty() || timeline.ends_passed(from, to, 1) != 0))
        note_events(slot, timeline, own.time != cursor.shown);
    cursor.started |= shows || from != to;
    cursor.shown = own.time = timeline.wrapped(to);
    state_.frame.times[slot] = timeline.clip_time(own.time);
    is_busy_ |= !timeline.is_stopped(own.time, own.paused || node_.paused ? 0 : double{own.speed} * node_.speed);

    if (!bound_.root || from == to || (scratch_.shift_shares[slot] == 0 && scratch_.turn_shares[slot] == 0)) return;
    if (const auto& clip = bound_.root->skeleton.rig->slots[slot].clip) {
        const Stride travel = bound_.root->track.travel(*clip, timeline, from, to);
        step_stride_.shift = step_stride_.shift + travel.shift * scratch_.shift_shares[slot];
        step_stride_.angle += travel.angle * scratch_.turn_shares[slot];
    }
}

void GraphPlayer::move(double dt) {
    if (bound_.root) {
        spread_root(Property::position, scratch_.shift_shares);
        spread_root(Property::rotation, scratch_.turn_shares);
    }
    for (std::uint32_t slot = 0; slot < graph_.slot_count; ++slot) {
        const AnimationSlot* own = playing(slot);
        if (!own || (graph_.nodes[slot].detail != Graph::none && is_synced(slot))) continue;
        const double from = Timeline(*own->animation, own->playback).wrapped(own->time);
        move_slot(slot, from, own->paused ? from : from + dt * own->speed);
    }
    for (std::uint32_t group = 0; group < graph_.groups.size(); ++group) move_group(group, dt);
    if (bound_.root) stride = bound_.root->track.then(stride, std::exchange(step_stride_, {}));
}

bool GraphPlayer::advance(double dt) {
    dt *= node_.paused ? 0 : node_.speed;
    if (std::exchange(state_.needs_weighing, false)) {
        weigh();
        spread();
    }
    if (graph_.machines.empty()) {
        align_groups();
        move(dt);
    } else {
        advance_machines(dt);
    }
    state_.has_begun = true;
    return is_busy_;
}

}  // namespace osier
