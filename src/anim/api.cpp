#include "osier/actions/api.hpp"

#include "anim/clip_library.hpp"
#include "anim/module.hpp"
#include "osier/anim/nodes.hpp"

namespace osier {

namespace animation {

static void describe(RecordType<Marker>& record) {
    record.named("Marker").member("time", &Marker::time).member("name", &Marker::name);
}
static void describe(RecordType<KeyedTrack>& record) {
    record.named("Track").member("target", &KeyedTrack::target).member("keys", &KeyedTrack::keys);
}
static void describe(RecordType<KeyedClip>& record) {
    using C = KeyedClip;
    record.named("Clip")
        .member("name", &C::name)
        .member("duration", &C::duration)
        .member("tracks?", &C::tracks)
        .member("markers?", &C::markers);
}

}  // namespace animation

namespace {

using namespace animation;

/// A clip's name or path, or the clip itself.
struct ClipArgument {
    std::variant<std::string, KeyedClip> clip;
};

struct Options : PlayOptions {
    NonNegative fade_in, fade_out;
    std::optional<Ease> easing, in_easing, out_easing;

    [[nodiscard]] PlayOptions resolved() const {
        PlayOptions options = *this;
        options.blend_in = {fade_in.value, in_easing.value_or(easing.value_or(Ease::linear))};
        options.blend_out = {fade_out.value, out_easing.value_or(easing.value_or(Ease::linear))};
        return options;
    }
};

struct BlendOptions : Options {
    BlendOptions() { fade_in = {0.3}; }
};

template <class T>
void describe_playing(RecordType<T>& record, std::string_view fade_in) {
    using O = Options;
    record.member("speed?", &O::speed)
        .member("loop?", &O::loop)
        .member(fade_in, &O::fade_in)
        .member("blendOut?", &O::fade_out);
    record.member("easing?", &O::easing).member("blendInEase?", &O::in_easing).member("blendOutEase?", &O::out_easing);
    record.member("progressionEase?", &O::progression).member("weight?", &O::weight).member("additive?", &O::additive);
    record.member("mask?", &O::mask).member("layered?", &O::layered);
}

void describe(RecordType<Options>& record) { describe_playing(record.named("PlayOptions"), "blendIn?"); }
void describe(RecordType<BlendOptions>& record) { describe_playing(record.named("BlendOptions"), "duration?"); }

}  // namespace

template <>
struct Codec<ClipArgument> {
    static ApiType api_type() {
        return {ApiType::Kind::either, {}, {{ApiType::Kind::string}, osier::api_type<KeyedClip>()}};
    }
    static bool decode(const Value& value, Decoder& decoder, ClipArgument& output) {
        if (value.text()) return output.clip = *value.text(), true;
        return value.as<Map>() ? osier::decode(value, decoder, output.clip.emplace<KeyedClip>())
                               : decoder.reject(value, "a clip or its name");
    }
};

namespace {

Action action_of(Call& call, NodeId node, const ClipArgument& given, const Options& options) {
    return std::visit([&](const auto& which) { return clip(call.world, node, which, options.resolved()); }, given.clip);
}

Result<OperationId> play_values(Call& call, std::vector<Key> keys, const ValueCallback& callback) {
    call.subject = "keys";
    for (Key& key : keys) {
        Mixable read;
        if (!decode(key.value, call, read)) return fail(call.result);
        key.value = read.value;
    }
    return start(call, tween::keys(std::move(keys), callback));
}

void add_clip_functions(ApiModule& module) {
    module
        .add("clips(node)", "The names of its clips, sorted. A node that shows a model has that model's.",
             [](Call& call, Target node) { return clips(call.world, node); })
        .add("load(node, source)",
             "Adds the clip of a `.panim` or a selector; or instances a model under a node that has no clips. Returns "
             "the names.",
             [](Call& call, Target node, const std::string& source) {
                 return load(call.world, node, source).transform([&] { return clips(call.world, node); });
             })
        .canonical(Receiver::file, "loadAnimation")
        .add("register(node, clip)", "Adds a clip, or replaces the one of that name.",
             [](Call& call, Target node, KeyedClip keyed) { return add_clip(call.world, node, std::move(keyed)); })
        .add("addMarker(node, clip, time, name)", "For later plays.",
             [](Call& call, Target node, const std::string& clip_name, double time, std::string name) {
                 return add_marker(call.world, node, clip_name, {time, std::move(name)});
             })
        .add("play(node, clip, options = {})",
             "Plays a clip by name or path, or a clip table. However it ends, it leaves the pose as it is.",
             [](Call& call, Target node, const ClipArgument& given, const Options& options) {
                 return start(call, action_of(call, node, given, options));
             })
        .canonical(Receiver::node, "playAnimation")
        .add("blend(node, from, to, options = {})",
             "Plays `to`, fading from `from` over `options.duration` (0.3). It doesn't stop the operation that plays "
             "`from`.",
             [](Call& call, Target node, const std::string& from, const std::string& to, const BlendOptions& options) {
                 return start(call, blend(call.world, node, from, to, options.resolved()));
             })
        .alias("transition")
        .add("value(keys, callback)", "Hands each frame's value of some keys to a callback. The first is at time 0.",
             play_values);
}

void add_handle_functions(ApiModule& module) {
    for (const auto& [name, method] :
         {std::pair("stop", "cancel"), {"pause", "pause"}, {"speed", "speed"}, {"loop", "loop"}}) {
        module.alias(name, formatted("Operation.{}", method));
        module.last().parameters[0].name = "handle";
    }
}

template <class T>
Result<std::string> checked_path(Call& call, const std::string& source) {
    return call.assets().load<T>(source).transform([&](const Handle<T>&) { return full_path(source); });
}

void add_player_methods(Api& api) {
    api.module("Resources")
        .add("clip(source)", "Loads a clip, and returns its path for an AnimationPlayer's `animation`.",
             checked_path<Clip>)
        .add("skeleton(source)", "Loads a skeleton, and returns its path for a skeleton's `skeleton`.",
             checked_path<Skeleton>);
    api.module("Node")
        .add("setClip(self, clip)",
             "Gives an AnimationPlayer a clip, from its start. False for another node, or a bad path.",
             [](Call& call, NodeId player, const std::string& path) {
                 return call.world.get<AnimationPlayer>(player) && call.world.set(player, "animation", path) &&
                        seek_frame(call.world, player, 0);
             })
        .add("bind(self, object, node)",
             "Says which node an object of an AnimationPlayer's clip is. False if there is no such object.",
             [](Call& call, NodeId player, const std::string& object, NodeId node) {
                 return bind_object(call.world, player, object, node);
             })
        .add("seekFrame(self, frame)", "False unless it is an AnimationPlayer with a clip.",
             [](Call& call, NodeId player, NonNegative frame) { return seek_frame(call.world, player, frame.value); })
        .add("play(self)", "Lets an AnimationPlayer or AnimationTree go on. False for another node.",
             [](Call& call, NodeId player) { return set_paused(call.world, player, false); })
        .add("pause(self, paused = true)", "Holds an AnimationPlayer or AnimationTree. False for another node.",
             [](Call& call, NodeId player, bool paused) { return set_paused(call.world, player, paused); });
}

}  // namespace

void add_clip_api(Api& api) {
    ApiModule& module = api.module("Animation", "Plays a node's clips, on its clock.");
    add_clip_functions(module);
    add_handle_functions(module);
    api.module("Sequence")
        .add("animation(self, node, clip, options = {})", "Lasts as long as the clip.",
             [](Call& call, const SharedSequence& builder, Target node, const ClipArgument& given,
                const Options& options) { return append(builder, action_of(call, node, given, options)); });
    add_player_methods(api);
}

}  // namespace osier
