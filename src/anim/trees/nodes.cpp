#include "anim/codecs.hpp"
#include "anim/graph/parts.hpp"
#include "anim/module.hpp"
#include "osier/anim/tree.hpp"
#include "osier/scene/node_type.hpp"

namespace osier {

template <>
struct Codec<Handle<AnimationGraph>> {
    static std::string name() { return "graph"; }
    static bool decode(const Value& value, Decoder& decoder, Handle<AnimationGraph>& output) {
        return decode_asset(value, decoder, output);
    }
    static Value encode(const Handle<AnimationGraph>& input) { return input.source(); }
};

template <>
struct Codec<AnimationSlot> {
    static std::string name() { return "{animation, bindings, speed, paused, playback, time}"; }
    static bool decode(const Value& value, Decoder& decoder, AnimationSlot& output) {
        if (!entries_of(value)) return osier::decode(value, decoder, output.animation);
        Record record(value, decoder, "a slot");
        record.read({"animation", "clip", "source"}, output.animation);
        record.read({"bindings"}, output.bindings);
        record.read({"speed"}, output.speed);
        record.read({"paused"}, output.paused);
        record.read({"playback", "playback_type"}, output.playback);
        record.read({"time"}, output.time);
        return true;
    }
    static Value encode(const AnimationSlot& input) {
        return Map{{"animation", input.animation.source()},     {"bindings", osier::encode(input.bindings)},
                   {"speed", osier::encode(input.speed)},       {"paused", input.paused},
                   {"playback", osier::encode(input.playback)}, {"time", input.time}};
    }
};

template <>
struct Codec<std::vector<TreeParameter>> {
    static std::string name() { return "{name = float|bool}"; }
    static bool decode(const Value& value, Decoder& decoder, std::vector<TreeParameter>& output) {
        if (!entries_of(value)) return decoder.reject(value, "an object of numbers and flags");
        output.clear();
        for (const Entry& entry : *entries_of(value)) {
            float number = entry.value == Value(true) ? 1 : 0;
            if (entry.value.as<bool>() || osier::decode(entry.value, decoder, number))
                output.emplace_back(entry.key, number);
        }
        return true;
    }
    static Value encode(const std::vector<TreeParameter>& input) {
        Map map;
        for (const auto& [name, value] : input) map.emplace_back(name, osier::encode(value));
        return map;
    }
};

static void describe(NodeType<AnimationTree>& type) {
    using T = AnimationTree;
    type.doc(
            "Mixes many clips through a graph. Its signals are `state_entered`, `state_exited`, `clip_ended` and "
            "`clip_looped`.")
        .has_parts()
        .field("tree", &T::tree, "A .panimtree file.")
        .field("animations", &T::animations, "A clip's path, or an object, for each of the graph's slots in turn.")
        .field("parameters", &T::parameters,
               "In place of the graph's initial values. An input's weight is `\"Node.Input\"`.")
        .field("speed", &T::speed, "Multiplies that of every slot and fade.")
        .field("paused", &T::paused, "Holds the cursors and the states.")
        .property<NameOrNumber>(
            "root_bone", [](const World& world, NodeId id) { return NameOrNumber{world.get<T>(id)->root_bone}; },
            [](World& world, NodeId id, NameOrNumber bone) { world.edit<T>(id)->root_bone = std::move(bone.value); },
            "The bone whose travel is taken out of the pose, as root motion.")
        .field("root_motion_target", &T::root_motion_target,
               "The node that root motion moves. With none, a script reads it.")
        .field("root_motion_vertical", &T::root_motion_vertical, "Root motion also takes what the bone does along y.")
        .field("root_motion_turns", &T::root_motion_turns, "It also takes the bone's turn about y, or in 2D about z.");
}

namespace {

template <class V>
Field parameter_field(std::string_view path, const std::string& name) {
    return make_field<V>(
        std::string(path),
        [name](const World& world, NodeId id) {
            return static_cast<V>(anim_tree::parameter(world, id, name).value_or(0));
        },
        [name](World& world, NodeId id, V value) { anim_tree::set_parameter(world, id, name, value); });
}

/// `parameters.speed`, whether or not the node has given it a value.
Result<PartField> find_parameter(const World& world, NodeId id, std::string_view path) {
    constexpr std::string_view opening = "parameters.";
    const auto* node = path.starts_with(opening) ? world.get<AnimationTree>(id) : nullptr;
    if (!node || !node->tree) return PartField{};
    const std::string name(path.substr(opening.size()));
    const std::uint32_t index = node->tree->find_parameter(name);
    if (index == AnimationGraph::none) return fail(ErrorCode::not_found, graph::no_such_parameter(*node->tree, name));
    const bool is_number = node->tree->parameters[index].type == AnimationGraph::Parameter::Type::number;
    return PartField{std::make_shared<const Field>(is_number ? parameter_field<float>(path, name)
                                                             : parameter_field<bool>(path, name)),
                     path.size()};
}

}  // namespace

void add_tree_type(Registry& registry) {
    registry.add_type<AnimationTree>("AnimationTree");
    registry.add_part_finder(find_parameter);
    registry.add_asset_checker<AnimationGraph>(".panimtree");
}

}  // namespace osier
