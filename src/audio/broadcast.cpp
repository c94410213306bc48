#include "audio/voices.hpp"
#include "osier/physics/physics.hpp"

// The half of Voices that decides what is heard. Nothing here affects the game.
namespace osier::audio {
namespace {

/// A change takes a frame, so that a fade is one line, but no longer than this, in seconds.
constexpr double longest_ramp = 0.05;
/// Far past where the limiter holds a voice anyway.
constexpr double most_gain = 1e4;
/// A voice that is mixed gives way only to one this much louder, so that two don't keep changing places.
constexpr float incumbency = 1.25f;

float level_of(const Bus& bus) { return bus.muted || !(bus.volume > 0) ? 0 : bus.volume; }

/// With distance in its gain.
Arrival arrival_of(World& world, VoiceState& voice) {
    const Playback& playback = voice.playback;
    if (!voice.place) return hear_everywhere(world, playback.audio_layer.bits);
    if (world.valid(voice.place->node)) voice.place->position = world.world_position(voice.place->node);
    Emission emission = *voice.place;
    emission.layers = playback.audio_layer.bits;
    emission.is_flat |= !emission.node && hears_flat(world);
    Arrival arrival = hear(world, emission, voice.route);
    const float metre = emission.is_flat ? physics::settings(world).pixels_per_meter : 1;
    arrival.gain /= 1 + arrival.distance / (playback.half_distance > 0 ? playback.half_distance : metre);
    return arrival;
}

}  // namespace

void Voices::connect(const std::shared_ptr<Desk>& desk) {
    for (VoiceState& voice : std::views::values(voices_)) take_strip(voice);
    if (const auto old = desk_.lock()) old->cue(cues_, 0, settings.hrtf);
    cues_ = {};
    desk_ = desk;
}

void Voices::take_strip(VoiceState& voice) {
    if (!voice.strip) return;
    Mix last = voice.mix;
    last.state = Mix::State::released;
    cues_.changed.emplace_back(std::move(voice.strip), last);
}

void Voices::give_strip(VoiceState& voice) {
    const Sound& sound = *voice.playback.source;
    Result<std::unique_ptr<SoundReader>> reader = sound.open();
    if (!reader) {
        const Value source = voice.playback.source.source();
        world_.assets().diagnostics().report(
            Severity::error, {reader.error().code, reader.error().message, {source.text() ? *source.text() : ""}});
        return;
    }
    const auto first_frame = static_cast<std::uint64_t>(std::round(std::min(voice.from.time, 1e9) * sound.rate));
    voice.strip =
        std::make_shared<Strip>(Channel(sound, std::move(*reader), first_frame, voice.place.has_value()),
                                voice.from.delay / voice.from.rate, voice.keeps_schedule && voice.from.delay > 0);
    voice.strip_rate = voice.from.rate;
    cues_.added.push_back(voice.strip);
}

void Voices::listen_to(VoiceState& voice, double dt) {
    const Playback& playback = voice.playback;
    const bool starts_at_another_time = voice.from.delay > 0 && voice.from.rate != voice.strip_rate;
    // A strip is a little ahead of its voice, and may have ended before that was told to loop.
    const bool missed_its_loop = playback.loop && voice.strip && voice.strip->is_over;
    if (std::exchange(voice.has_jumped, false) || voice.from.rate <= 0 || starts_at_another_time || missed_its_loop)
        take_strip(voice);
    if (voice.from.rate <= 0) return;

    const Arrival arrival = arrival_of(world_, voice);
    // A voice that is only turned down keeps its strip, and so its place among the layers of a piece of music.
    if (!(arrival.gain > 0)) return take_strip(voice);

    const double buses = double{level_of(master_)} * (voice.bus == &master_ ? 1 : level_of(*voice.bus));
    const double gain = playback.volume * buses * arrival.gain;
    voice.mix = {.gain = gain > 0 ? static_cast<float>(std::min(gain, most_gain)) : 0,
                 .speed = static_cast<float>(std::clamp<double>(playback.pitch * voice.from.rate, least_pitch, 1e4)),
                 .ramp = static_cast<float>(std::min(dt, longest_ramp)),
                 .loop = playback.loop_frames(),
                 .direction = arrival.direction,
                 .dampening = arrival.dampening,
                 .reverb = arrival.reverb,
                 .echo = arrival.echo};
    audible_.push_back(&voice);
}

void Voices::broadcast() {
    if (!unheard_) return;
    const double dt = *unheard_;
    unheard_.reset();
    audible_.clear();
    const std::shared_ptr<Desk> desk = desk_.lock();
    if (desk || settings.debug_rays) {
        begin_hearing(world_, dt);
        for (VoiceState& voice : std::views::values(voices_)) listen_to(voice, dt);
        for (VoiceState& voice : ended_) listen_to(voice, dt);
    }
    if (desk) {
        if (audible_.size() > settings.max_voices) {
            const auto first_unmixed = audible_.begin() + settings.max_voices;
            std::ranges::nth_element(audible_, first_unmixed, std::greater(), [](const VoiceState* voice) {
                const bool has_begun = voice->playback.delay <= 0;
                return std::tuple(has_begun, voice->mix.gain * (voice->strip ? incumbency : 1),
                                  voice->strip != nullptr);
            });
            for (VoiceState* voice : std::ranges::subrange(first_unmixed, audible_.end())) take_strip(*voice);
            audible_.erase(first_unmixed, audible_.end());
        }
        for (VoiceState* voice : audible_) {
            if (!voice->strip) give_strip(*voice);
            if (!voice->playback.playing) voice->mix.state = Mix::State::playing_out;
            if (voice->strip) cues_.changed.emplace_back(voice->strip, voice->mix);
        }
        desk->cue(cues_, dt, settings.hrtf);
    }
    cues_.changed.clear();
    ended_.clear();
}

Result<std::shared_ptr<Mixer>> open_mixer(World& world) {
    auto loopback = Loopback::open();
    if (!loopback) return fail(loopback);
    auto desk = std::make_shared<Desk>(std::move(*loopback));
    world.system<Voices>().connect(desk);
    return desk;
}

}  // namespace osier::audio
