#include "audio/module.hpp"
#include "audio/voices.hpp"

namespace osier::audio {
namespace {

VoiceState* state_of(const Voice& voice) { return voice.world().system<Voices>().find(voice.id()); }

std::unexpected<Error> voice_has_ended() { return fail(ErrorCode::bad_value, "the voice has ended"); }

template <class T>
Result<void> change_playback(const Voice& voice, T Playback::* part, T value) {
    VoiceState* state = state_of(voice);
    if (!state) return voice_has_ended();
    const T before = std::exchange(state->playback.*part, value);
    Result<void> checked = state->playback.check();
    if (!checked) state->playback.*part = before;
    return checked;
}

Result<void> check_position(Vec3 position) { return check_finite(position, "position"); }

Result<Voice> start_voice(World& world, const Playback& playback, Owner owner, const std::optional<Emission>& place) {
    return playback.check()
        .and_then([&] { return check_position(place ? place->position : Vec3{}); })
        .and_then([&] { return world.system<Voices>().start(playback, owner, place); })
        .transform([&](VoiceId id) { return Voice(world, id); });
}

/// Seconds by which a voice may differ from what it follows.
constexpr double unnoticed = 1e-4;

/// The end of a loop is the same place as its start.
bool is_at_time(const Playback& playback, double time) {
    const auto is_near = [](double one, double other) { return std::abs(one - other) <= unnoticed; };
    if (is_near(playback.time, time)) return true;
    const std::optional<Playback::Loop> loop = playback.loop_frames();
    const double rate = playback.source->rate;
    return loop && is_near(std::min(playback.time, time), static_cast<double>(loop->start) / rate) &&
           is_near(std::max(playback.time, time), static_cast<double>(loop->end) / rate);
}

template <float Playback::* Part>
Result<Dial> dial_of(const Voice& voice, double least) {
    const VoiceState* state = state_of(voice);
    if (!state) return voice_has_ended();
    const auto get = [](const World& world, std::uint64_t id) {
        const VoiceState* now = world.system<Voices>().find(VoiceId{id});
        return now ? std::optional<double>(now->playback.*Part) : std::nullopt;
    };
    const auto set = [](World& world, std::uint64_t id, double value) {
        world.system<Voices>().find(VoiceId{id})->playback.*Part = static_cast<float>(std::min(value, 1e30));
    };
    return Dial{std::to_underlying(voice.id()), get, set, least, state->owner.node};
}

}  // namespace

const Playback* Voice::playback() const {
    const VoiceState* state = state_of(*this);
    return state ? &state->playback : nullptr;
}

void Voice::pause() const { std::ignore = change_playback(*this, &Playback::playing, false); }
void Voice::resume() const { std::ignore = change_playback(*this, &Playback::playing, true); }
void Voice::stop() const { world_->system<Voices>().stop(id_); }
Result<void> Voice::set_volume(float volume) const { return change_playback(*this, &Playback::volume, volume); }
Result<void> Voice::set_pitch(float pitch) const { return change_playback(*this, &Playback::pitch, pitch); }
Result<void> Voice::set_loop(bool loop) const { return change_playback(*this, &Playback::loop, loop); }

Result<void> Voice::seek(double seconds) const {
    return change_playback(*this, &Playback::time, seconds).transform([&] { state_of(*this)->has_jumped = true; });
}

Result<void> Voice::set_position(Vec3 position) const {
    VoiceState* state = state_of(*this);
    if (!state) return voice_has_ended();
    if (!state->place) return fail(ErrorCode::bad_value, "the voice was not started at a place");
    Emission& place = *state->place;
    return check_position(position).transform(
        [&] { place.position = {position.x, position.y, place.is_flat ? 0 : position.z}; });
}

void Voice::on_finished(Callback callback) const {
    if (VoiceState* state = state_of(*this)) state->on_finished = std::move(callback);
}

Result<Voice> play(World& world, const Playback& playback, Owner owner) {
    return start_voice(world, playback, owner, std::nullopt);
}
Result<Voice> play_at(World& world, const Playback& playback, Vec3 position, Owner owner) {
    return start_voice(world, playback, owner, Emission{position});
}
Result<Voice> play_at(World& world, const Playback& playback, Vec2 position, Owner owner) {
    return start_voice(world, playback, owner, Emission{{position.x, position.y, 0}, true});
}

double time(const World& world) { return world.system<Voices>().scene_time; }

void start_at(const Voice& voice, double seconds) {
    VoiceState* state = state_of(voice);
    if (!state) return;
    const World& world = voice.world();
    const double wait = seconds - time(world), own_rate = world.rate(state->owner.node);
    const double pace = own_rate > 0 && world.clock().rate() > 0 ? own_rate / world.clock().rate() : 1;
    state->playback.delay = wait > 0 ? wait * pace : 0;
    state->keeps_schedule = true;
}

void follow(World& world, VoiceId& voice, NodeId node, const Playback& playback, bool has_place) {
    auto& voices = world.system<Voices>();
    VoiceState* state = voices.find(voice);
    if (!playback.playing || !playback.source || (!playback.loop && playback.time >= playback.source->duration())) {
        voices.stop(std::exchange(voice, {}));
    } else if (!state) {
        const Emission place{.is_flat = !world.is_3d(node), .node = node};
        voice = voices.start(playback, {node}, has_place ? std::optional(place) : std::nullopt).value_or(VoiceId{});
    } else {
        const Playback& was = state->playback;
        state->has_jumped |= was.source != playback.source || !is_at_time(playback, was.time) ||
                             std::abs(was.delay - playback.delay) > unnoticed;
        if (was.bus != playback.bus) state->bus = &voices.bus(playback.bus);
        state->playback = playback;
    }
}

Result<Dial> volume_dial(const Voice& voice) { return dial_of<&Playback::volume>(voice, 0); }
Result<Dial> pitch_dial(const Voice& voice) { return dial_of<&Playback::pitch>(voice, 1e-4); }

Action fade_in(const Voice& voice, const Timing& timing, float volume) {
    const Result<Dial> dial = volume_dial(voice);
    if (!dial) return fail(dial);
    Action action = tween::dial(*dial, volume, timing, 0);
    // It first advances in the next frame, and this one must not be heard at full volume.
    if (action.step) std::ignore = voice.set_volume(0);
    return action;
}

Action fade_out(const Voice& voice, const Timing& timing) {
    const Result<Dial> dial = volume_dial(voice);
    return dial ? tween::dial(*dial, 0, timing) : Action(fail(dial));
}

Action crossfade(const Voice& old_voice, const Voice& new_voice, const Timing& timing) {
    if (old_voice.id() == new_voice.id()) return fail(ErrorCode::bad_value, "it takes two different voices");
    const Action out = fade_out(old_voice, timing);
    return out.step ? parallel(std::array{out, fade_in(new_voice, timing)}) : out;
}

Bus& bus(World& world, std::string_view name) { return world.system<Voices>().bus(name); }

}  // namespace osier::audio
