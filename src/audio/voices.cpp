#include "audio/voices.hpp"

namespace osier::audio {

Voices::Voices(World& world) : world_(world), master_(bus("master")) {}

Voices::~Voices() { connect(nullptr); }

Bus& Voices::bus(std::string_view name) {
    const auto known = buses_.find(name);
    return known != buses_.end() ? known->second : buses_[std::string(name)];
}

Result<VoiceId> Voices::start(const Playback& playback, Owner owner, const std::optional<Emission>& place) {
    if (voices_.size() >= most_live_voices)
        return fail(ErrorCode::over_limit,
                    formatted("a world holds at most {} voices that have not ended", with_thousands(most_live_voices)));
    const VoiceId id{++started_};
    voices_.emplace(id, VoiceState{playback, owner, &bus(playback.bus), place});
    return id;
}

VoiceState* Voices::find(VoiceId id) {
    const auto found = voices_.find(id);
    if (found == voices_.end()) return nullptr;
    const NodeId owner = found->second.owner.node;
    return !owner || world_.valid(owner) ? &found->second : nullptr;
}

void Voices::stop(VoiceId id) {
    if (auto voice = voices_.extract(id)) take_strip(voice.mapped());
}

void Voices::release(Owner owner) {
    std::erase_if(voices_,
                  [&](auto& entry) { return entry.second.owner == owner && (take_strip(entry.second), true); });
}

void Voices::advance(double dt) {
    scene_time += dt * world_.clock().rate();
    unheard_ = dt;
    std::erase_if(voices_, [&](auto& entry) {
        VoiceState& voice = entry.second;
        if (voice.owner.node && !world_.valid(voice.owner.node)) return take_strip(voice), true;
        Playback& playback = voice.playback;
        voice.from = {playback.time, playback.delay, playback.playing ? world_.rate(voice.owner.node) : 0};
        if (!playback.advance(dt * voice.from.rate)) return false;
        if (voice.on_finished)
            if (const auto posted = world_.events().post(voice.on_finished, {}, {.owner = voice.owner}); !posted)
                world_.warn(voice.owner.node, posted.error().text());
        ended_.push_back(std::move(voice));
        return true;
    });
}

}  // namespace osier::audio
