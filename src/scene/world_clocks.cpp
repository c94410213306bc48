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
    watchers_->far_paces.forget();
    const bool is_first = !state_->paces.find(id.index);
    if (std::exchange(state_->side(state_->paces, id.index), pace).is_stopped() != pace.is_stopped())
        state_->walk(id.index, [&](std::uint32_t index) {
            notify_index(index, Change::paced);
            return index == id.index || !this->pace(state_->id_of(index)).is_stopped();
        });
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

JointPace World::Watchers::with_paces(const World& world, NodeId id, JointPace own) {
    constexpr int most_walked = 16;  // So only a long chain takes the lock.
    const auto above = [&](NodeId source) { return world.clock_source(world.parent(source)); };
    const auto join = [&](const JointPace& others, NodeId source) {
        const Pace pace = world.pace(source);
        return others.with({pace.time_scale, pace.ignore_pause, pace.is_stopped()});
    };
    NodeId source = world.clock_source(id);
    for (int walked = 0; source && walked < most_walked; ++walked, source = above(source)) own = join(own, source);
    if (!source) return own;
    const std::scoped_lock lock(far_paces_mutex);
    return own.with(far_paces.of(source, above, join));
}

double World::rate(NodeId id) const {
    if (state_->paces.empty()) return state_->clock.rate();
    const JointPace all = watchers_->with_paces(*this, id, {state_->clock.scale});
    return all.is_stopped || (state_->clock.paused && !all.ignores_pause) ? 0 : all.scale;
}

bool World::is_suspended(NodeId id) const {
    return !state_->paces.empty() && watchers_->with_paces(*this, id, {}).is_stopped;
}

}  // namespace osier
