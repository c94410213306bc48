#include "anim/graph/parts.hpp"
#include "anim/trees/graph_player.hpp"

namespace osier {
namespace {

using Graph = AnimationGraph;

/// How far a cursor is into its cycle, counted the way that it is going.
double progress_of(const Timeline& timeline, double cursor, double speed) {
    return speed >= 0 ? cursor : timeline.loops() && cursor <= time_slack ? 0 : timeline.period() - cursor;
}

/// From there to a share of the cycle. A loop that is on it has a whole cycle to go.
double distance_to(const Timeline& timeline, double progress, double share) {
    const double distance = share * timeline.period() - progress;
    return timeline.loops() && distance <= time_slack ? distance + timeline.period() : distance;
}

}  // namespace

void GraphPlayer::note_state(GraphNote::Kind kind, std::uint32_t machine) {
    const std::uint32_t node = graph_.machines[machine].node;
    notes_.push_back({kind, graph_.inputs_of(graph_.nodes[node])[state_.machines[machine].state].node, node});
}

void GraphPlayer::restart(std::uint32_t node) {
    std::vector<std::uint8_t>& marked = scratch_.marked;
    marked.assign(node + 1, 0);
    marked[node] = 1;
    // A machine restarts its own states, when it starts running.
    for (std::size_t index = node + 1; index-- > graph_.slot_count;)
        if (marked[index] && graph_.nodes[index].kind != Graph::Kind::machine)
            for (const Graph::Input& input : graph_.inputs_of(graph_.nodes[index])) marked[input.node] = 1;

    const auto shows = [&](std::uint32_t slot) { return state_.frame.influence[slot] > 0; };
    for (std::uint32_t slot = 0; slot < std::min(marked.size(), graph_.slot_count); ++slot) {
        AnimationSlot* own = marked[slot] ? playing(slot) : nullptr;
        if (!own) continue;
        // A loop that can be seen goes on, as does one that keeps in step with such a loop.
        const std::uint32_t group = graph_.nodes[slot].detail;
        const bool is_seen = group != Graph::none && is_synced(slot)
                                 ? std::ranges::any_of(graph_.groups[group].slots, shows)
                                 : shows(slot);
        if (is_seen && own->playback != Playback::once) continue;
        const double speed = double{own->speed} * node_.speed;
        own->time = speed < 0 && own->playback == Playback::once ? own->animation->end : 0;
        state_.cursors[slot].from = state_.cursors[slot].to = own->time;
        state_.cursors[slot].started = false;
        state_.frame.times[slot] = own->time;
    }
}

void GraphPlayer::enter(std::uint32_t machine, const Graph::Transition& transition) {
    const Graph::Node& node = graph_.nodes[graph_.machines[machine].node];
    GraphState::Machine& own = state_.machines[machine];
    const std::span<float> weights = std::span(state_.frame.weights).subspan(node.first_input, node.input_count);
    if (own.is_running) note_state(GraphNote::Kind::exited, machine);
    if (transition.restart) restart(graph_.inputs_of(node)[transition.to].node);
    own = {transition.to, own.is_running, transition.interruptible, false, transition.easing, 0, transition.fade};
    if (own.fade <= 0) {
        std::ranges::fill(weights, 0.0f);
        weights[own.state] = 1;
    }
    std::ranges::copy(weights, state_.fading_from.begin() + node.first_input);
    if (own.is_running) note_state(GraphNote::Kind::entered, machine);
    has_new_weights_ = is_busy_ = true;
}

void GraphPlayer::choose_state(std::uint32_t machine, const Graph::Transition& transition) {
    enter(machine, transition);
    state_.machines[machine].was_chosen = !state_.machines[machine].is_running;
    // A pose may be asked for before the next frame, so the influences must follow the weights at once.
    if (state_.has_begun) take_transitions(false, false);
}

void GraphPlayer::set_running(std::uint32_t machine, bool is_running) {
    GraphState::Machine& own = state_.machines[machine];
    if (own.is_running == is_running) return;
    // One that is still fading out is taken up where it is.
    if (is_running && !std::exchange(own.was_chosen, false) && state_.has_begun &&
        state_.frame.influence[graph_.machines[machine].node] == 0)
        enter(machine, {});
    own.is_running = is_running;
    note_state(is_running ? GraphNote::Kind::entered : GraphNote::Kind::exited, machine);
}

bool GraphPlayer::is_open(const Graph::Transition& transition, const GraphState::Machine& machine) const {
    return (transition.from == machine.state || (transition.from == Graph::none && transition.to != machine.state)) &&
           (machine.interruptible || machine.fade <= 0) &&
           std::ranges::all_of(transition.conditions,
                               [&](const auto& condition) { return graph::holds(condition, state_.parameters); });
}

std::uint32_t GraphPlayer::leader(std::uint32_t machine) const {
    std::uint32_t index = graph_.machines[machine].node;
    while (index >= graph_.slot_count) {
        const Graph::Node& node = graph_.nodes[index];
        const auto weights = std::span(state_.frame.weights).subspan(node.first_input, node.input_count);
        const std::size_t heaviest =
            node.kind == Graph::Kind::machine ? state_.machines[node.detail].state
            : node.kind == Graph::Kind::add
                ? 0
                : static_cast<std::size_t>(std::ranges::max_element(weights) - weights.begin());
        index = graph_.inputs_of(node)[heaviest].node;
    }
    return index;
}

bool GraphPlayer::has_reached(std::uint32_t slot, double exit_time, bool has_moved) const {
    const AnimationSlot* own = playing(slot);
    if (!own) return true;
    const Timeline timeline(*own->animation, own->playback);
    const GraphState::Cursor& cursor = state_.cursors[slot];
    const double speed = double{own->speed} * node_.speed;
    if (timeline.period() <= 0) return true;
    if (!timeline.loops())
        return distance_to(timeline, progress_of(timeline, timeline.wrapped(own->time), speed), exit_time) <=
               time_slack;
    return has_moved && distance_to(timeline, progress_of(timeline, cursor.from, speed), exit_time) <=
                            std::abs(cursor.to - cursor.from) + time_slack;
}

void GraphPlayer::take_transitions(bool at_start, bool may_leave) {
    // A machine runs unless it is under a state that is not the current one.
    std::vector<std::uint8_t>& running = scratch_.running;
    running.assign(graph_.nodes.size(), 0);
    running[graph_.output] = 1;
    scratch_.taken_triggers.clear();
    for (std::size_t index = graph_.output + 1; index-- > graph_.slot_count;) {
        const Graph::Node& node = graph_.nodes[index];
        if (node.kind != Graph::Kind::machine) {
            for (const Graph::Input& input : graph_.inputs_of(node)) running[input.node] |= running[index];
            continue;
        }
        set_running(node.detail, running[index] != 0);
        if (!running[index]) continue;
        for (const Graph::Transition& transition : graph_.machines[node.detail].transitions) {
            if (!may_leave || !(at_start || transition.exit_time) ||
                !is_open(transition, state_.machines[node.detail]) ||
                (transition.exit_time && !has_reached(leader(node.detail), *transition.exit_time, !at_start)))
                continue;
            for (const Graph::Condition& condition : transition.conditions)
                if (graph_.parameters[condition.parameter].type == Graph::Parameter::Type::trigger)
                    scratch_.taken_triggers.push_back(condition.parameter);
            enter(node.detail, transition);
            break;
        }
        running[graph_.inputs_of(node)[state_.machines[node.detail].state].node] = 1;
    }
    for (const std::uint32_t trigger : scratch_.taken_triggers) {
        state_.parameters[trigger] = 0;
        for (TreeParameter& given : node_.parameters)
            if (given.name == graph_.parameters[trigger].name) given.value = 0;
    }
    if (!scratch_.taken_triggers.empty()) weigh();
    if (std::exchange(has_new_weights_, false)) spread();
}

double GraphPlayer::time_to_next_change() const {
    double soonest = std::numeric_limits<double>::infinity();
    for (std::uint32_t machine = 0; machine < state_.machines.size(); ++machine) {
        const GraphState::Machine& state = state_.machines[machine];
        if (state.fade > 0) soonest = std::min(soonest, state.fade - state.faded);
        for (const Graph::Transition& transition : graph_.machines[machine].transitions) {
            if (!state.is_running || !transition.exit_time || !is_open(transition, state)) continue;
            const std::uint32_t slot = leader(machine);
            const AnimationSlot* own = playing(slot);
            if (!own || own->paused) continue;
            const Timeline timeline(*own->animation, own->playback);
            const double way = double{own->speed} * node_.speed;
            const double distance =
                distance_to(timeline, progress_of(timeline, timeline.wrapped(own->time), way), *transition.exit_time);
            if (distance <= time_slack || own->speed == 0) continue;
            const bool keeps_step = graph_.nodes[slot].detail != Graph::none && is_synced(slot);
            soonest = std::min(soonest, keeps_step ? seconds_to_go(slot, distance) : distance / std::abs(own->speed));
        }
    }
    return soonest;
}

void GraphPlayer::fade(double dt) {
    bool has_faded = false;
    for (const auto& [machine, own] : std::views::zip(graph_.machines, state_.machines)) {
        if (own.fade <= 0) continue;
        has_faded = is_busy_ = true;
        own.faded += dt;
        const bool is_done = own.faded + time_slack >= own.fade;
        const auto t = is_done ? 1 : static_cast<float>(std::clamp(ease(own.easing, own.faded / own.fade), 0.0, 1.0));
        // The others all fall from where they were, so that an interruption shows no jump.
        const Graph::Node& node = graph_.nodes[machine.node];
        for (std::uint32_t i = 0; i < node.input_count; ++i)
            state_.frame.weights[node.first_input + i] =
                state_.fading_from[node.first_input + i] * (1 - t) + (i == own.state ? t : 0);
        if (is_done) own.fade = own.faded = 0;
    }
    if (has_faded) spread();
}

void GraphPlayer::advance_machines(double dt) {
    // The frame is cut wherever a fade ends or an exit time comes, so that its length doesn't change what happens.
    constexpr int most_cuts = 256;
    const bool may_leave = dt != 0;
    double left = std::abs(dt);
    for (int cut = 0; cut == 0 || left > 0; ++cut) {
        take_transitions(true, may_leave);
        align_groups();
        const double step = cut < most_cuts ? std::min(left, time_to_next_change()) : left;
        // Halfway through, the weights are those of the whole step.
        fade(step / 2);
        move(std::copysign(step, dt));
        fade(step / 2);
        left -= step;
        take_transitions(false, may_leave);
    }
}

}  // namespace osier
