#include "anim/player_system.hpp"

namespace osier {

PlayerSystem::PlayerSystem(World& world) : world_(world), poses_(world.system<PoseSystem>()) {
    world.watch<AnimationPlayer>(state_.changed, Change::edited | Change::reparented);
}

PlayerSystem::Player* PlayerSystem::find(NodeId id) {
    Player* player = state_.players.find(id.index);
    return player && player->id == id ? player : nullptr;
}

void PlayerSystem::unbind(const Player& player) {
    for (const BoundSkeleton& skeleton : player.bound->skeletons) poses_.remove_layer(skeleton.node, player.serial);
    for (const BoundTrack& track : player.bound->tracks) remove_offset(player.serial, track.node);
}

void PlayerSystem::refresh(NodeId id, bool rebind) {
    const auto* node = world_.get<AnimationPlayer>(id);
    Player* player = find(id);
    if (!node) {
        if (player) unbind(*player);
        if (player) state_.players.erase(id.index);
        return;
    }
    if (!player) player = &(state_.players[id.index] = {id, ++state_.players_made});

    const BoundClip* old = player->bound.get();
    if (rebind || !old || old->clip != node->animation || old->bindings != node->bindings ||
        old->parent != world_.parent(id)) {
        auto bound = std::make_shared<const BoundClip>(bind_clip_to(world_, id, node->animation, node->bindings));
        // A clip that opens on a live value must see the offsets of the one before.
        std::vector<TrackState> tracks(bound->tracks.size());
        for (const auto& [track, state] : std::views::zip(bound->tracks, tracks))
            if (track.is_open(0) && world_.valid(track.node)) state = {0, live_value(*player, track)};
        if (old) unbind(*player);
        player->started &= old && old->clip == bound->clip;
        player->bound = std::move(bound);
        player->tracks = std::move(tracks);
    }
    if (player->bound->clip && !std::exchange(player->awake, true)) state_.awake.emplace_back(player->serial, id);
}

bool PlayerSystem::advance(Player& player, double dt) {
    if (!player.bound->clip) return false;
    AnimationPlayer& node = *world_.owned<AnimationPlayer>(player.id);
    const Clip& clip = *player.bound->clip;
    const Timeline timeline(clip, node.playback);
    const double speed = node.paused ? 0 : node.speed, from = timeline.wrapped(node.time), to = from + dt * speed;

    hits_.clear();
    if (!player.started || (node.paused && node.time != player.shown)) timeline.find_events_at(from, hits_);
    timeline.find_events(from, to, world_.events().capacity(), hits_);
    player.started = true;
    player.shown = node.time = timeline.wrapped(to);
    if (node.playback == Playback::loop && node.time != to)
        for (TrackState& track : player.tracks) track.key = TrackState::no_key;

    const bool stopped = timeline.is_stopped(node.time, speed);
    apply(player, timeline.clip_time(node.time), node.bone_weight);
    for (const Timeline::Hit& hit : hits_) fire_event(world_, player.id, *player.bound, clip.events[hit.event]);
    signal_ends(world_, player.id, clip.name, timeline.loops(),
                timeline.ends_passed(from, to, world_.events().capacity()));
    return !stopped;
}

void PlayerSystem::run(Phase phase, double dt) {
    if (phase != Phase::animate) return;
    const std::size_t awake_before = state_.awake.size();
    poses_.take_changes();
    const bool bones_swapped = std::exchange(state_.bone_swaps, poses_.bone_swaps()) != poses_.bone_swaps();
    state_.changed.drain([&](NodeId id) { refresh(id, false); });
    if (bones_swapped)
        for (const Player& player : state_.players.values())
            if (!player.bound->skeletons.empty()) refresh(player.id, player.bound->is_outdated(world_));
    if (state_.awake.size() != awake_before) std::ranges::sort(state_.awake);

    std::size_t kept = 0;
    for (const auto entry : state_.awake) {
        Player* player = find(entry.second);
        if (!player) continue;
        player->awake = world_.is_suspended(player->id) || advance(*player, dt * world_.rate(player->id));
        if (player->awake) state_.awake[kept++] = entry;
    }
    state_.awake.resize(kept);
}

void PlayerSystem::hash(Hasher& hasher) const {
    for (const Player& player : state_.players.values()) {
        hasher.add(player.id);
        hasher.add(player.serial);
        hasher.add(std::array{player.awake, player.started});
        hasher.add(player.shown);
        for (const TrackState& track : player.tracks) {
            hasher.add(track.key);
            hasher.add_value(track.start);
        }
    }
}

}  // namespace osier
