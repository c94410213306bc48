#include "anim/trees/tree_system.hpp"

namespace osier::anim_tree {
namespace {

using Graph = AnimationGraph;

const Graph* graph_of(const World& world, NodeId tree) {
    const auto* node = world.get<AnimationTree>(tree);
    return node ? node->tree.get() : nullptr;
}

/// Beyond the graph's slots if there is none.
std::size_t slot_index(const Graph& graph, NameOrIndex slot) {
    const auto* name = std::get_if<std::string_view>(&slot);
    return name ? graph.find_node(*name) : std::get<std::size_t>(slot);
}

/// Beyond the inputs if there is none.
std::size_t input_index(const Graph& graph, std::span<const Graph::Input> inputs, NameOrIndex input) {
    const auto* name = std::get_if<std::string_view>(&input);
    return name ? static_cast<std::size_t>(std::ranges::find(inputs, graph.find_node(*name), &Graph::Input::node) -
                                           inputs.begin())
                : std::get<std::size_t>(input);
}

/// `change` returns whether it did anything. It is given a copy if the tree has no entry for the slot yet.
bool edit_slot(World& world, NodeId tree, NameOrIndex slot, const auto& change) {
    const Graph* graph = graph_of(world, tree);
    const std::size_t index = graph ? slot_index(*graph, slot) : 0;
    if (!graph || index >= graph->slot_count) return false;
    const auto node = world.edit<AnimationTree>(tree);
    if (index < node->animations.size()) return change(node->animations[index]);
    AnimationSlot fresh;
    if (!change(fresh)) return false;
    node->animations.resize(index);
    node->animations.push_back(std::move(fresh));
    return true;
}

/// The one nearest the output that has this name, or any if that is empty, and that `is_wanted`. Else null.
const Graph::Node* find_machine(const Graph& graph, std::string_view name, const auto& is_wanted) {
    for (std::size_t index = graph.output + 1; index-- > 0;) {
        const Graph::Node& node = graph.nodes[index];
        if (node.kind == Graph::Kind::machine && (name.empty() || graph.node_names[index] == name) && is_wanted(node))
            return &node;
    }
    return nullptr;
}

}  // namespace

bool set_clip(World& world, NodeId tree, NameOrIndex slot, Handle<Clip> clip) {
    return edit_slot(world, tree, slot,
                     [&](AnimationSlot& own) { return own.animation = std::move(clip), own.time = 0, true; });
}

bool bind(World& world, NodeId tree, NameOrIndex slot, std::string_view object, NodeId node) {
    return edit_slot(world, tree, slot,
                     [&](AnimationSlot& own) { return rebind(own.bindings, own.animation, object, node); });
}

bool play_slot(World& world, NodeId tree, NameOrIndex slot) {
    return edit_slot(world, tree, slot, [&](AnimationSlot& own) {
        own.paused = false;
        const double speed = double{own.speed} * world.get<AnimationTree>(tree)->speed;
        if (own.animation && own.playback == Playback::once && speed != 0 &&
            Timeline(*own.animation, own.playback).is_stopped(own.time, speed))
            own.time = speed < 0 ? own.animation->end : 0;
        return true;
    });
}

bool pause_slot(World& world, NodeId tree, NameOrIndex slot, bool paused) {
    return edit_slot(world, tree, slot, [&](AnimationSlot& own) { return own.paused = paused, true; });
}

bool seek_slot_frame(World& world, NodeId tree, NameOrIndex slot, double frame) {
    const AnimationSlot* own = anim_tree::slot(world, tree, slot);
    return own && own->animation && seek_slot_time(world, tree, slot, frame / own->animation->fps);
}

bool seek_slot_time(World& world, NodeId tree, NameOrIndex slot, double seconds) {
    return std::isfinite(seconds) &&
           edit_slot(world, tree, slot, [&](AnimationSlot& own) { return own.time = seconds, true; });
}

bool set_slot_speed(World& world, NodeId tree, NameOrIndex slot, float speed) {
    return std::isfinite(speed) &&
           edit_slot(world, tree, slot, [&](AnimationSlot& own) { return own.speed = speed, true; });
}

bool set_slot_playback(World& world, NodeId tree, NameOrIndex slot, Playback playback) {
    return edit_slot(world, tree, slot, [&](AnimationSlot& own) { return own.playback = playback, true; });
}

const AnimationSlot* slot(const World& world, NodeId tree, NameOrIndex slot) {
    const Graph* graph = graph_of(world, tree);
    if (!graph) return nullptr;
    const std::vector<AnimationSlot>& slots = world.get<AnimationTree>(tree)->animations;
    const std::size_t index = slot_index(*graph, slot);
    return index < std::min(slots.size(), graph->slot_count) ? &slots[index] : nullptr;
}

bool set_weight(World& world, NodeId tree, std::string_view node, NameOrIndex input, float weight) {
    const Graph* graph = graph_of(world, tree);
    const std::uint32_t index = graph ? graph->find_node(node) : Graph::none;
    if (index == Graph::none) return false;
    const Graph::Node& mixer = graph->nodes[index];
    const auto inputs = graph->inputs_of(mixer).subspan(mixer.kind == Graph::Kind::add ? 1 : 0);
    const std::size_t place = input_index(*graph, inputs, input);
    return place < inputs.size() && inputs[place].weight != Graph::none &&
           set_parameter(world, tree, graph->parameters[inputs[place].weight].name, weight);
}

bool set_parameter(World& world, NodeId tree, std::string_view name, float value) {
    const Graph* graph = graph_of(world, tree);
    const std::uint32_t index = graph ? graph->find_parameter(name) : Graph::none;
    if (index == Graph::none || !std::isfinite(value)) return false;
    if (graph->parameters[index].type != Graph::Parameter::Type::number) value = value != 0 ? 1 : 0;
    std::vector<TreeParameter>& parameters = world.owned<AnimationTree>(tree)->parameters;
    const auto given = std::ranges::find_last(parameters, name, &TreeParameter::name);
    if (value == (given.empty() ? graph->parameters[index].initial : given.front().value)) return true;
    (given.empty() ? parameters.emplace_back(std::string(name)) : given.front()).value = value;
    world.system<TreeSystem>().set_parameter(tree, index, value);
    return true;
}

std::optional<float> parameter(const World& world, NodeId tree, std::string_view name) {
    const Graph* graph = graph_of(world, tree);
    const std::uint32_t index = graph ? graph->find_parameter(name) : Graph::none;
    if (index == Graph::none) return std::nullopt;
    const auto given = std::ranges::find_last(world.get<AnimationTree>(tree)->parameters, name, &TreeParameter::name);
    return given.empty() ? graph->parameters[index].initial : given.front().value;
}

std::optional<float> influence(const World& world, NodeId tree, std::string_view node) {
    const Graph* graph = graph_of(world, tree);
    const std::uint32_t index = graph ? graph->find_node(node) : Graph::none;
    if (index == Graph::none) return std::nullopt;
    return world.system<TreeSystem>().state_of(tree)->frame.influence[index];
}

bool set_state(World& world, NodeId tree, std::string_view state, double fade, std::string_view machine) {
    const Graph* graph = graph_of(world, tree);
    if (!graph || !(fade >= 0 && std::isfinite(fade))) return false;
    const auto index_in = [&](const Graph::Node& node) { return input_index(*graph, graph->inputs_of(node), state); };
    const Graph::Node* found =
        find_machine(*graph, machine, [&](const Graph::Node& node) { return index_in(node) < node.input_count; });
    if (found)
        world.system<TreeSystem>().enter(tree, found->detail,
                                         {.to = static_cast<std::uint32_t>(index_in(*found)), .fade = fade});
    return found != nullptr;
}

std::optional<std::string> state(const World& world, NodeId tree, std::string_view machine) {
    const Graph* graph = graph_of(world, tree);
    const Graph::Node* found = graph ? find_machine(*graph, machine, [](const Graph::Node&) { return true; }) : nullptr;
    if (!found) return std::nullopt;
    const std::uint32_t current = world.system<TreeSystem>().state_of(tree)->machines[found->detail].state;
    return graph->node_names[graph->inputs_of(*found)[current].node];
}

RootMotion root_motion(const World& world, NodeId tree) { return world.system<TreeSystem>().root_motion(tree); }

}  // namespace osier::anim_tree
