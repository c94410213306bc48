#include "osier/scene/api.hpp"

#include "anim/codecs.hpp"
#include "anim/module.hpp"
#include "osier/anim/tree.hpp"

namespace osier {

static void describe(RecordType<RootMotion>& record) {
    record.named("RootMotion").member("position", &RootMotion::position).member("rotation", &RootMotion::rotation);
}

namespace {

struct NumberOrFlag {
    Value value;
};

}  // namespace

template <>
struct Codec<NumberOrFlag> {
    static ApiType api_type() {
        return {ApiType::Kind::either, {}, {{ApiType::Kind::number}, {ApiType::Kind::boolean}}};
    }
    static bool decode(const Value& value, Decoder& decoder, NumberOrFlag& output) {
        if (double number = 0; !value.as<bool>() && !osier::decode(value, decoder, number)) return false;
        output = {value};
        return true;
    }
    static Value encode(const NumberOrFlag& input) { return input.value; }
};

namespace {

NameOrIndex which(const NameOrNumber& given) {
    if (const std::string* name = given.value.text()) return *name;
    const double* number = given.value.as<double>();
    return number && *number >= 0 && *number == std::floor(*number) ? static_cast<std::size_t>(*number)
                                                                    : ~std::size_t{0};
}

void add_slot_methods(ApiModule& nodes) {
    using Slot = const NameOrNumber&;
    nodes
        .add("setSlotClip(self, slot, clip)",
             "Gives a slot of an AnimationTree a clip, from its start. A slot is a name, or an index from 0. This and "
             "the calls below return false for another node, or a name that the graph lacks.",
             [](Call& call, NodeId tree, Slot slot, const std::string& path) {
                 const auto clip = call.assets().load<Clip>(path);
                 return clip && anim_tree::set_clip(call.world, tree, which(slot), *clip);
             })
        .add("bindSlot(self, slot, object, node)", "Says which node an object of the slot's clip is.",
             [](Call& call, NodeId tree, Slot slot, const std::string& object, NodeId node) {
                 return anim_tree::bind(call.world, tree, which(slot), object, node);
             })
        .add("playSlot(self, slot)", "Lets it go on; from its start, if it plays once and has ended.",
             [](Call& call, NodeId tree, Slot slot) { return anim_tree::play_slot(call.world, tree, which(slot)); })
        .add("pauseSlot(self, slot, paused = true)", "Holds its cursor.",
             [](Call& call, NodeId tree, Slot slot, bool paused) {
                 return anim_tree::pause_slot(call.world, tree, which(slot), paused);
             })
        .add("seekSlotFrame(self, slot, frame)", "Those that keep in step with it go too.",
             [](Call& call, NodeId tree, Slot slot, NonNegative frame) {
                 return anim_tree::seek_slot_frame(call.world, tree, which(slot), frame.value);
             })
        .add("seekSlotTime(self, slot, seconds)", "Likewise.",
             [](Call& call, NodeId tree, Slot slot, NonNegative seconds) {
                 return anim_tree::seek_slot_time(call.world, tree, which(slot), seconds.value);
             })
        .add("setSlotSpeed(self, slot, speed)", "Negative plays backward.",
             [](Call& call, NodeId tree, Slot slot, float speed) {
                 return anim_tree::set_slot_speed(call.world, tree, which(slot), speed);
             })
        .add("setSlotPlayback(self, slot, playback)", "What it does at its end.",
             [](Call& call, NodeId tree, Slot slot, Playback playback) {
                 return anim_tree::set_slot_playback(call.world, tree, which(slot), playback);
             })
        .add("slotTime(self, slot)", "Seconds into its cycle, or nil.", [](Call& call, NodeId tree, Slot slot) {
            const AnimationSlot* own = anim_tree::slot(call.world, tree, which(slot));
            return own ? std::optional(own->time) : std::nullopt;
        });
}

void add_graph_methods(ApiModule& nodes) {
    using Name = const std::string&;
    nodes
        .add("setWeight(self, node, input, weight)", "For an input of a Blend or an Add, by name or by index from 0.",
             [](Call& call, NodeId tree, Name node, const NameOrNumber& input, float weight) {
                 return anim_tree::set_weight(call.world, tree, node, which(input), weight);
             })
        .add("setParameter(self, name, value)", "To tween one, use `parameters.name`.",
             [](Call& call, NodeId tree, Name name, const NumberOrFlag& given) {
                 const double number = given.value.as<double>()     ? *given.value.as<double>()
                                       : given.value == Value(true) ? 1
                                                                    : 0;
                 return anim_tree::set_parameter(call.world, tree, name, static_cast<float>(number));
             })
        .add("getParameter(self, name)", "Its value, or nil.",
             [](Call& call, NodeId tree, Name name) -> std::optional<NumberOrFlag> {
                 if (!anim_tree::parameter(call.world, tree, name)) return std::nullopt;
                 return NumberOrFlag{call.world.get(tree, "parameters." + name).value_or(Value{})};
             })
        .add("setTrigger(self, name)", "Sets a trigger, which stays set until a transition takes it.",
             [](Call& call, NodeId tree, Name name) { return anim_tree::set_parameter(call.world, tree, name); })
        .add("getInfluence(self, node)", "A slot's or graph node's share in the output, as of the last frame; or nil.",
             [](Call& call, NodeId tree, Name node) { return anim_tree::influence(call.world, tree, node); })
        .add("getState(self, machine)",
             "The current state of a StateMachine, by default the one nearest the output; or nil.",
             [](Call& call, NodeId tree, const std::optional<std::string>& machine) {
                 return anim_tree::state(call.world, tree, machine.value_or(""));
             })
        .add("setState(self, state, fade = 0, machine)", "Fades to a state, whatever the transitions say.",
             [](Call& call, NodeId tree, Name state, NonNegative fade, const std::optional<std::string>& machine) {
                 return anim_tree::set_state(call.world, tree, state, fade.value, machine.value_or(""));
             })
        .add("rootMotion(self)", "How far the tree's `root_bone` went and turned in this frame, in the world's axes.",
             [](Call& call, NodeId tree) { return anim_tree::root_motion(call.world, tree); });
}

}  // namespace

void add_tree_api(Api& api) {
    add_slot_methods(api.module("Node"));
    add_graph_methods(api.module("Node"));
}

}  // namespace osier
