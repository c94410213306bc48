#include "audio/propagation/node_types.hpp"

#include "osier/audio/acoustics.hpp"
#include "osier/audio/listener.hpp"
#include "osier/physics/sound.hpp"

namespace osier {

template <>
struct Codec<AudioEffect> {
    static std::string name() { return "{reverb_send,echo,dampening}"; }
    static bool decode(const Value& value, Decoder& decoder, AudioEffect& output) {
        Record record(value, decoder, "an audio effect");
        if (!record) return false;
        output = {};
        record.read({"reverb_send", "reverb"}, output.reverb_send);
        record.read({"echo"}, output.echo);
        record.read({"dampening", "damping", "low_pass"}, output.dampening);
        for (float* share : {&output.reverb_send, &output.echo, &output.dampening})
            *share = std::clamp(*share, 0.0f, 1.0f);
        return true;
    }
    static Value encode(const AudioEffect& input) {
        return Map{{"reverb_send", osier::encode(input.reverb_send)},
                   {"echo", osier::encode(input.echo)},
                   {"dampening", osier::encode(input.dampening)}};
    }
};

/// A list, or one effect alone.
template <>
struct Codec<std::vector<AudioEffect>> : ListCodec<AudioEffect> {
    static bool decode(const Value& value, Decoder& decoder, std::vector<AudioEffect>& output) {
        if (!value.as<Map>()) return ListCodec::decode(value, decoder, output);
        output.resize(1);
        return osier::decode(value, decoder, output.front());
    }
};

namespace {

template <float AudioEffect::* share>
void describe_first_effect(const Fields::Members<AudioEffects>& field, const char* name,
                           const std::vector<std::string>& aliases = {}) {
    field.view<float>(
        name, [](const AudioEffects& own) { return own.effects.empty() ? 0 : own.effects.front().*share; },
        [](AudioEffects& own, float amount) {
            if (own.effects.empty() && amount > 0) own.effects.push_back({.reverb_send = 0});
            if (!own.effects.empty()) own.effects.front().*share = amount;
        },
        "Of the first of `effects`.", {.range = {0, 1}, .aliases = aliases});
}

void describe_audio_effects(const Fields::Members<AudioEffects>& field, std::vector<std::string> mask_aliases) {
    field("audio_mask", &AudioEffects::audio_mask, "Its effects leave out sounds on these layers.",
          {.aliases = std::move(mask_aliases)});
    field("effects", &AudioEffects::effects, "On sounds, in order. Each has `reverb_send`, `echo` and `dampening`.",
          {.aliases = {"effect", "effect_chain", "effectChain"}});
    describe_first_effect<&AudioEffect::reverb_send>(field, "reverb", {"reverb_send", "reverbSend"});
    describe_first_effect<&AudioEffect::echo>(field, "echo");
    describe_first_effect<&AudioEffect::dampening>(field, "dampening", {"damping", "low_pass", "lowPass"});
}

template <class Place, class T>
Fields::Members<T> describe_acoustic(Fields& type, const char* doc) {
    type.is_a<Place>(doc);
    return type.members<T>()("active", &T::active, "Off, it takes no part.", {.aliases = {"enabled"}});
}

template <class T>
void add_acoustic_shapes(World& world, bool needs_shapes) {
    const auto solid_of = [](const World& in, NodeId id) { return Solid{{in.get<T>(id)->active}}; };
    physics::add_sound_type(world, slot_of<T>(), solid_of, needs_shapes);
}

}  // namespace

template <class Place>
static void describe(NodeType<BasicAudioMask<Place>>& described) {
    using T = BasicAudioMask<Place>;
    Fields type(described);
    const auto field = describe_acoustic<Place, T>(type, "Its shapes muffle and reflect sound, and stop nothing else.");
    field("audio_interaction", &T::audio_interaction, "What it does to sound, as for a body.");
}

template <class Place>
static void describe(NodeType<BasicAudioEffectZone<Place>>& described) {
    using T = BasicAudioEffectZone<Place>;
    Fields type(described);
    const auto field =
        describe_acoustic<Place, T>(type, "Adds effects to a sound whose path starts in, ends in or crosses it.");
    field("bounce", &T::bounce, "It reflects sound, and adds its effects only to what it reflects.");
    describe_audio_effects(type.members<T, AudioEffects>(), {"audio_masks", "mask", "masks"});
}

template <class Place>
static void describe(NodeType<BasicAudioPortal<Place>>& described) {
    using T = BasicAudioPortal<Place>;
    Fields type(described);
    const auto field = describe_acoustic<Place, T>(type, "Sound that enters its shapes also comes out of its targets.");
    field("strength", &T::strength, "The share of the level that passes. Of two portals, the lower counts.",
          {.range = {0, 1}});
    field("targets", &T::targets, "Other portals. Sound goes only from this one to them.",
          {.aliases = {"connections", "connected"}});
}

void audio::describe_listener(const Fields::Members<AudioEffects>& field) {
    describe_audio_effects(field, {"audio_masks"});
    field.fields.add(gathering_field("audio_options", "Sets `audio_mask`, `effects`, `reverb`, `echo` and `dampening`.",
                                     {{"audio_mask", {"audio_mask", "audio_masks"}},
                                      {"effects", {"effects", "effect", "effect_chain"}},
                                      {"reverb", {"reverb", "reverb_send"}},
                                      {"echo", {"echo"}},
                                      {"dampening", {"dampening", "damping", "low_pass"}}}));
}

void audio::add_acoustic_types(Registry& registry) {
    registry.add_type<AudioMask2D>("AudioMask2D");
    registry.add_type<AudioEffectZone2D>("AudioEffectZone2D");
    registry.add_type<AudioPortal2D>("AudioPortal2D");
    registry.add_type<AudioMask3D>("AudioMask3D");
    registry.add_type<AudioEffectZone3D>("AudioEffectZone3D");
    registry.add_type<AudioPortal3D>("AudioPortal3D");
}

void audio::add_acoustic_geometry(World& world) {
    add_acoustic_shapes<AudioMask2D>(world, true);
    add_acoustic_shapes<AudioMask3D>(world, true);
    add_acoustic_shapes<AudioEffectZone2D>(world, true);
    add_acoustic_shapes<AudioEffectZone3D>(world, true);
    // A portal that is only an exit has no use for a shape.
    add_acoustic_shapes<AudioPortal2D>(world, false);
    add_acoustic_shapes<AudioPortal3D>(world, false);
}

}  // namespace osier
