#include "scene/world_state.hpp"

namespace osier {

std::size_t SceneClock::take_ticks(double dt) {
    unticked += dt * rate();
    const double due = std::floor((unticked + time_slack) / tick);
    unticked = due > most_ticks ? 0 : unticked - due * tick;
    return static_cast<std::size_t>(std::clamp<double>(due, 0, most_ticks));
}

std::uint64_t World::frame() const { return state_->frame; }
double World::time() const { return state_->time; }
double World::frame_length() const { return state_->frame_length; }
SceneClock& World::clock() const { return state_->clock; }
Random& World::random() const { return state_->random; }

void World::begin_frame(double dt) {
    state_->drop_unused_names();
    ++state_->frame;
    state_->time += state_->frame_length = dt;
}

Pace World::pace(NodeId id) const { return state_->side_or(state_->paces, id, {}); }

void World::set_pace(NodeId id, const Pace& pace) {
    if (!valid(id) || this->pace(id) == pace) return;
    const bool is_first = !state_->paces.find(id.index);
    if (std::exchange(state_->side(state_->paces, id.index), pace).is_stopped() != pace.is_stopped())
        for (const NodeId under : tree::family(hierarchy(), id)) notify(under, Change::paced);
    if (is_first) inherit_clock(id.index);
}

void World::inherit_clock(std::uint32_t top) {
    State& state = *state_;
    const auto source_of = [&](std::uint32_t index) {
        return state.side_or(state.clock_sources, state.id_of(index), 0u);
    };
    state.walk(top, [&](std::uint32_t index) {
        const std::uint32_t source = state.paces.find(index) ? index : source_of(state.links[index].parent);
        notify_index(index, Change::paced);
        if (source == source_of(index)) return false;
        state.side(state.clock_sources, index) = source;
        return true;
    });
}

NodeId World::clock_source(NodeId id) const {
    return state_->paces.empty() ? NodeId{} : state_->id_of(state_->side_or(state_->clock_sources, id, 0u));
}

double World::rate(NodeId id) const {
    double scale = state_->clock.scale;
    bool paused = state_->clock.paused;
    for (NodeId source = clock_source(id); source; source = clock_source(parent(source))) {
        const Pace own = pace(source);
        if (own.is_stopped()) return 0;
        scale = std::min<double>(scale * own.time_scale, std::numeric_limits<float>::max());
        paused &= !own.ignore_pause;
    }
    return paused ? 0 : scale;
}

bool World::is_suspended(NodeId id) const {
    NodeId source = clock_source(id);
    while (source && !pace(source).is_stopped()) source = clock_source(parent(source));
    return static_cast<bool>(source);
}

}  // namespace osier
