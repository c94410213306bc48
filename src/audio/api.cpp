#include "osier/actions/api.hpp"

#include "audio/module.hpp"

namespace osier {
namespace {

constexpr std::string_view voice_class = "Voice", voice_prefix = "voice:";

/// A voice, or the text of its id.
std::optional<audio::VoiceId> voice_in(const Value& value) {
    if (const auto* object = value.as<Object>(); object && object->kind == voice_class)
        return audio::VoiceId{object->id};
    if (!value.text() || !value.text()->starts_with(voice_prefix)) return std::nullopt;
    return parse_number<std::uint64_t>(std::string_view(*value.text()).substr(voice_prefix.size()))
        .transform([](std::uint64_t number) { return audio::VoiceId{number}; });
}

}  // namespace

template <>
struct Codec<audio::VoiceId> : IdCodec<audio::VoiceId> {
    static constexpr const char* name = voice_class.data();  // NOLINT(bugprone-suspicious-stringview-data-usage)
    static bool decode(const Value& value, Decoder& decoder, audio::VoiceId& output) {
        const std::optional<audio::VoiceId> id = voice_in(value);
        output = id.value_or(output);
        return id || decoder.reject(value, "a Voice or its id");
    }
};

namespace audio {
namespace {

struct PlayOptions {
    NonNegative volume{1};
    Positive pitch;
    bool loop = false;
    NonNegative loop_start, loop_end, time, delay;
    std::optional<double> at;
    std::string bus = "master";
    BitMask layer = BitMask::all();
};

struct PlaceOptions : PlayOptions {
    std::optional<Positive> half_distance;
};

template <class Options>
void describe_options(RecordType<Options>& record) {
    using O = PlayOptions;
    record.member("volume?", &O::volume).member("pitch?", &O::pitch).member("loop?", &O::loop);
    record.member("loopStart?", &O::loop_start).member("loopEnd?", &O::loop_end).member("time?", &O::time);
    record.member("delay?", &O::delay).member("at?", &O::at).member("bus?", &O::bus).member("layer?", &O::layer);
}

void describe(RecordType<PlayOptions>& record) { describe_options(record.named("SoundOptions")); }

void describe(RecordType<PlaceOptions>& record) {
    describe_options(record.named("PlacedSoundOptions"));
    record.member("halfDistance?", &PlaceOptions::half_distance);
}

/// What `Audio.load` returns.
struct LoadedSound {
    static constexpr const char* api_class = "AudioClip";

    Handle<Sound> sound;
    std::vector<VoiceId> voices;  ///< That it started. Some may have ended.
};
using SharedSound = std::shared_ptr<LoadedSound>;

/// The scene doesn't keep it.
Result<Handle<Sound>> load_for_clip(World& world, std::string_view source) {
    Assets::Keeper* const scene = world.assets().keep_in(nullptr);
    Result<Handle<Sound>> sound = world.assets().load<Sound>(source);
    world.assets().keep_in(scene);
    return sound;
}

/// As its file was last read, which a reload changes.
const Handle<Sound>& latest_sound(World& world, LoadedSound& clip) {
    if (const Value source = clip.sound.source(); source.text())
        clip.sound = load_for_clip(world, *source.text()).value_or(clip.sound);
    return clip.sound;
}

Result<VoiceId> start_sound(Call& call, Handle<Sound> sound, const PlaceOptions& options,
                            const std::optional<Vector>& place) {
    if (options.at && options.delay.value > 0)
        return fail(ErrorCode::bad_value, "'options' takes only one of 'at' and 'delay'");
    World& world = call.world;
    const Playback playback{.source = std::move(sound),
                            .volume = static_cast<float>(options.volume.value),
                            .pitch = static_cast<float>(options.pitch.value),
                            .loop = options.loop,
                            .loop_start = options.loop_start.value,
                            .loop_end = options.loop_end.value,
                            .time = options.time.value,
                            .delay = options.delay.value,
                            .bus = options.bus,
                            .audio_layer = options.layer,
                            .half_distance = static_cast<float>(options.half_distance.value_or(Positive{0}).value)};
    const Owner owner = call.caller.owner;
    const Result<Voice> voice = !place         ? play(world, playback, owner)
                                : place->is_2d ? play_at(world, playback, Vec2{place->xyz.x, place->xyz.y}, owner)
                                               : play_at(world, playback, place->xyz, owner);
    if (voice && options.at) start_at(*voice, *options.at);
    return voice.transform(&Voice::id);
}

Result<VoiceId> start_file(Call& call, const std::string& source, const PlaceOptions& options,
                           const std::optional<Vector>& place) {
    return call.world.assets().load<Sound>(source).and_then(
        [&](const Handle<Sound>& sound) { return start_sound(call, sound, options, place); });
}

Result<VoiceId> start_clip(Call& call, const SharedSound& clip, const PlaceOptions& options,
                           const std::optional<Vector>& place) {
    if (!clip->sound) return fail(ErrorCode::bad_value, "the clip was unloaded");
    std::erase_if(clip->voices, [&](VoiceId id) { return !Voice(call.world, id).playback(); });
    const Result<VoiceId> voice = start_sound(call, latest_sound(call.world, *clip), options, place);
    if (voice) clip->voices.push_back(*voice);
    return voice;
}

using Time = const TimingArgument&;

void add_playing(ApiModule& audio) {
    audio
        .add("play(source, options = {})", "Plays a sound file, on the clock of the script's node.",
             [](Call& call, const std::string& source, const PlayOptions& options) {
                 return start_file(call, source, {options}, std::nullopt);
             })
        .canonical(Receiver::file)
        .add("playAt(source, position, options = {})",
             "From a point of the world, with a gain of 1 / (1 + distance / halfDistance).",
             [](Call& call, const std::string& source, const Vector& position, const PlaceOptions& options) {
                 return start_file(call, source, options, position);
             })
        .canonical(Receiver::file)
        .add("load(source)", "Reads a sound file now, and keeps it.",
             [](Call& call, const std::string& source) {
                 return load_for_clip(call.world, source).transform([](const Handle<Sound>& read) {
                     return std::make_shared<LoadedSound>(read);
                 });
             })
        .canonical(Receiver::file)
        .add("time()", "Seconds of sound so far, on the scene's clock: what the option `at` is measured in.",
             [](Call& call) { return time(call.world); });
}

void add_changes(ApiModule& audio) {
    audio
        .add("volume(voice, volume)", "An error once the voice has ended.",
             [](Call& call, VoiceId voice, NonNegative volume) {
                 return Voice(call.world, voice).set_volume(static_cast<float>(volume.value));
             })
        .add("pitch(voice, pitch)", "Likewise. It multiplies the speed too.",
             [](Call& call, VoiceId voice, Positive pitch) {
                 return Voice(call.world, voice).set_pitch(static_cast<float>(pitch.value));
             })
        .add("fadeIn(voice, timing = 0, easing = Linear, volume = 1)", "From silence.",
             [](Call& call, VoiceId voice, Time timing, Ease easing, NonNegative volume) {
                 return start(call,
                              fade_in({call.world, voice}, timing.with(easing), static_cast<float>(volume.value)));
             })
        .add("fadeOut(voice, timing = 0, easing = Linear)", "To silence. The voice goes on.",
             [](Call& call, VoiceId voice, Time timing, Ease easing) {
                 return start(call, fade_out({call.world, voice}, timing.with(easing)));
             })
        .add("crossfade(oldVoice, newVoice, timing = 0, easing = Linear)", "Fades one out, and the other in to 1.",
             [](Call& call, VoiceId old_voice, VoiceId new_voice, Time timing, Ease easing) {
                 return start(call, crossfade({call.world, old_voice}, {call.world, new_voice}, timing.with(easing)));
             });
}

void add_buses(ApiModule& audio) {
    audio
        .add("setBusVolume(bus, volume)", "Scales every voice that names the bus. `master` scales them all.",
             [](Call& call, const std::string& name, NonNegative volume) {
                 bus(call.world, name).volume = static_cast<float>(std::min(volume.value, 1e30));
             })
        .add("busVolume(bus)", "1 until it is set.",
             [](Call& call, const std::string& name) { return bus(call.world, name).volume; })
        .add("muteBus(bus, muted = true)", "Its voices go on in silence, and its volume is kept.",
             [](Call& call, const std::string& name, bool muted) { bus(call.world, name).muted = muted; })
        .add("isBusMuted(bus)", "False until it is muted.",
             [](Call& call, const std::string& name) { return bus(call.world, name).muted; })
        .add("setHrtf(on)", "Places sounds for headphones, behind and above as well.",
             [](Call& call, bool on) {
                 AudioSettings changed = settings(call.world);
                 changed.hrtf = on;
                 configure(call.world, changed);
             })
        .add("hrtf()", "Whether that is on.", [](Call& call) { return settings(call.world).hrtf; });
}

auto on_voice(void (Voice::*act)() const) {
    return [act](Call& call, VoiceId id) { return (Voice(call.world, id).*act)(), id; };
}

template <class Read>
auto of_playback(Read read) {
    return [read](Call& call, VoiceId id) {
        const Playback* playback = Voice(call.world, id).playback();
        return playback ? std::optional<double>(std::invoke(read, *playback)) : std::nullopt;
    };
}

void add_voices(Api& api) {
    api.module(voice_class, "A sound that has been started. `Tween.to` takes one, for its `Volume` or `Pitch`.")
        .add("id(self)", "Text that stands for the voice in any call, and can travel in an event.",
             [](VoiceId id) { return formatted("{}{}", voice_prefix, std::to_underlying(id)); })
        .add("pause(self)", "Holds it where it is.", on_voice(&Voice::pause))
        .add("resume(self)", "Lets it go on.", on_voice(&Voice::resume))
        .add("stop(self)", "Ends it, and cancels its fades.", on_voice(&Voice::stop))
        .add("seek(self, time)", "To so many seconds into the sound.",
             [](Call& call, VoiceId id, NonNegative seconds) { return Voice(call.world, id).seek(seconds.value); })
        .add("loop(self, on = true)", "Turned off, it plays on to the end of the sound.",
             [](Call& call, VoiceId id, bool on) { return Voice(call.world, id).set_loop(on); })
        .add("setPosition(self, position)", "Moves one that `playAt` started.",
             [](Call& call, VoiceId id, const Vector& to) { return Voice(call.world, id).set_position(to.xyz); })
        .add("onFinished(self, callback)", "Only if it plays to its end. A second callback replaces the first.",
             [](Call& call, VoiceId id, const Callback& callback) {
                 return Voice(call.world, id).on_finished(callback), id;
             })
        .add("isPlaying(self)", "Neither paused nor ended.",
             [](Call& call, VoiceId id) {
                 const Playback* playback = Voice(call.world, id).playback();
                 return playback && playback->playing;
             })
        .add("time(self)", "Seconds into the sound; nil once it has ended.", of_playback(&Playback::time))
        .add("duration(self)", "Of the sound, likewise.",
             of_playback([](const Playback& playback) { return playback.source->duration(); }))
        .add("volume(self)", "Likewise.", of_playback(&Playback::volume))
        .add("pitch(self)", "Likewise.", of_playback(&Playback::pitch));
}

auto on_voices(void (Voice::*act)() const) {
    return [act](Call& call, const SharedSound& clip) {
        for (const VoiceId id : clip->voices) (Voice(call.world, id).*act)();
    };
}

void add_clips(Api& api) {
    api.module(LoadedSound::api_class, "A sound that `Audio.load` has read.")
        .add("play(self, options = {})", "As `Audio.play`.",
             [](Call& call, const SharedSound& clip, const PlayOptions& options) {
                 return start_clip(call, clip, {options}, std::nullopt);
             })
        .add("playAt(self, position, options = {})", "As `Audio.playAt`.",
             [](Call& call, const SharedSound& clip, const Vector& position, const PlaceOptions& options) {
                 return start_clip(call, clip, options, position);
             })
        .add("pause(self)", "Every voice that it started.", on_voices(&Voice::pause))
        .add("resume(self)", "Likewise.", on_voices(&Voice::resume))
        .add("stop(self)", "Likewise.", on_voices(&Voice::stop))
        .add("unload(self)", "Stops them, and lets the sound go.",
             [](Call& call, const SharedSound& clip) {
                 on_voices (&Voice::stop)(call, clip);
                 *clip = {};
             })
        .add("duration(self)", "In seconds; 0 once it is unloaded.", [](Call& call, const SharedSound& clip) {
            return clip->sound ? latest_sound(call.world, *clip)->duration() : 0;
        });
}

}  // namespace

std::optional<Result<Dial>> find_voice_dial(World& world, const Value& subject, std::string_view property) {
    const std::optional<VoiceId> id = voice_in(subject);
    if (!id) return std::nullopt;
    if (equal_ignoring_case(property, "volume")) return volume_dial({world, *id});
    if (equal_ignoring_case(property, "pitch")) return pitch_dial({world, *id});
    return fail(ErrorCode::not_found, formatted("a voice has 'Volume' and 'Pitch', but no '{}'", property));
}

void add_audio_api(Api& api) {
    ApiModule& audio = api.module("Audio", "Sounds. A voice ends with the script that started it.");
    add_playing(audio);
    add_changes(audio);
    add_buses(audio);
    add_voices(api);
    add_clips(api);
}

}  // namespace audio
}  // namespace osier
