#include "audio/module.hpp"
#include "osier/audio/nodes.hpp"
#include "osier/scene/fields.hpp"
#include "osier/scene/signals.hpp"

namespace osier {

template <>
struct Codec<Handle<Sound>> {
    static std::string name() { return "sound"; }
    static bool decode(const Value& value, Decoder& decoder, Handle<Sound>& output) {
        return decode_asset(value, decoder, output);
    }
    static Value encode(const Handle<Sound>& input) { return input.source(); }
};

namespace audio {
namespace {

void set_playing(Playback& node, bool playing) {
    if (playing && !node.playing && node.source && node.time >= node.source->duration()) node.time = 0;
    node.playing = playing;
}

void describe_playback(const Fields::Members<Playback>& field, bool has_place) {
    using P = Playback;
    field("source", &P::source, "A sound file.", {.aliases = {"path", "sound", "stream"}});
    field.view<bool>("playing", [](const P& node) { return node.playing; }, set_playing,
                     "False pauses it. It becomes false at the end, with the signal `finished`. Made true there, it "
                     "starts again.",
                     {.aliases = {"play", "autoplay"}});
    field.fields.named("playing").stored = true;
    field("volume", &P::volume, "Multiplies its samples.", {.range = at_least(0)});
    field("pitch", &P::pitch, "Multiplies its speed too.", {.range = at_least(least_pitch)});
    field("loop", &P::loop, "Goes back to `loop_start` at `loop_end`.", {.aliases = {"looping"}});
    field("loop_start", &P::loop_start, "In seconds, to the nearest sample.", {.range = at_least(0)});
    field("loop_end", &P::loop_end, "Likewise; 0 for the end of the sound.", {.range = at_least(0)});
    field("time", &P::time, "Seconds from the start. Write it to seek.", {.range = at_least(0)});
    field("delay", &P::delay, "Seconds still to wait before it sounds.", {.range = at_least(0)});
    field("bus", &P::bus, "The name of the bus that scales it.");
    field("audio_layer", &P::audio_layer, "What a camera's or a zone's `audio_mask` tells it by.");
    if (has_place)
        field("half_distance", &P::half_distance, "How far off it has half its level.", {.range = at_least(1e-6)});
}

template <class T, class Base>
void describe_player(NodeType<T>& described, const char* doc) {
    Fields type(described);
    type.is_a<Base>(doc);
    describe_playback(type.members<T, Playback>(), !std::is_same_v<Base, Node>);
}

/// A player's fields are the game's state, and its voice only follows them.
class Players final : public StatelessSystem {
public:
    explicit Players(World& world) : world_(world) {
        for (const TypeSlot type : {slot_of<AudioPlayer>(), slot_of<AudioPlayer2D>(), slot_of<AudioPlayer3D>()})
            world.watch(type, edited_, Change::edited);
    }

    void run(Phase phase, double dt) override {
        if (phase != Phase::finish) return;
        edited_.drain([&](NodeId id) { take_edit(id); });
        std::erase_if(playing_, [&](const auto& entry) {
            const NodeId id = entry.first;
            if (!playback_of(id)->advance(dt * world_.rate(id))) return false;
            send_signal(world_, id, "finished");
            return true;
        });
    }

    void restore(const std::any&) override {
        edited_ = {};
        for (const NodeId id : std::views::keys(playing_)) edited_.add_last_time(id);
        world_.list_all(edited_);
    }

private:
    [[nodiscard]] Playback* playback_of(NodeId id) const {
        if (Playback* node = world_.owned<AudioPlayer3D>(id)) return node;
        if (Playback* node = world_.owned<AudioPlayer2D>(id)) return node;
        return world_.owned<AudioPlayer>(id);
    }

    void take_edit(NodeId id) {
        const Playback* node = playback_of(id);
        follow(world_, playing_[id], id, node ? *node : Playback(), !world_.get<AudioPlayer>(id));
        if (!node || !node->playing || !node->source) {
            playing_.erase(id);
        } else if (const Result<void> checked = node->check(); !checked) {
            world_.warn(id, checked.error().message);
        }
    }

    World& world_;
    ChangeList edited_;
    std::map<NodeId, VoiceId> playing_;
};

}  // namespace
}  // namespace audio

static void describe(NodeType<AudioPlayer>& type) {
    audio::describe_player<AudioPlayer, Node>(type, "Plays a sound that has no place, such as music.");
}
static void describe(NodeType<AudioPlayer2D>& type) {
    audio::describe_player<AudioPlayer2D, Node2D>(type, "Plays a sound from where it is.");
}
static void describe(NodeType<AudioPlayer3D>& type) {
    audio::describe_player<AudioPlayer3D, Node3D>(type, "Plays a sound from where it is.");
}

void audio::add_player_types(Registry& registry) {
    registry.add_type<AudioPlayer>("AudioPlayer");
    registry.add_type<AudioPlayer2D>("AudioPlayer2D");
    registry.add_type<AudioPlayer3D>("AudioPlayer3D");
}

void audio::add_player_system(Registry& registry) { registry.add_system<Players>(); }

}  // namespace osier
