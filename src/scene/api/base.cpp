#include "osier/scene/launcher.hpp"
#include "osier/scene/node_paths.hpp"
#include "osier/scene/shell.hpp"
#include "scene/api/modules.hpp"

namespace osier {
namespace {

using MaybeNode = std::optional<NodeId>;
using MaybeId = std::optional<EntityId>;

constexpr std::size_t log_characters = 4096;

std::string joined(const Spread<Shown>& values) {
    return values.items | std::views::transform(&Shown::text) | std::views::join_with('\t') |
           std::ranges::to<std::string>();
}

void write_log(Call& call, LogLevel level, std::string_view text) {
    std::size_t bytes = 0;
    for (std::size_t count = 0; count < log_characters && bytes < text.size(); ++count)
        bytes += std::max<std::size_t>(first_code_point(text.substr(bytes)).bytes, 1);
    if (const auto& listener = call.world.system<Shell>().on_log) listener(level, text.substr(0, bytes));
}

MaybeId find_entity(Call& call, const Value& source) {
    const NodeId node = source.as<NodeId>() ? *source.as<NodeId>()
                        : source.text()     ? resolve_or_make(call.world, *source.text()).value_or(NodeId{})
                                            : NodeId{};
    return call.world.valid(node) ? MaybeId({node}) : std::nullopt;
}

/// A script runs on to the end of the callback in which it destroys its own node.
std::unexpected<Error> own_node_is_gone() { return fail(ErrorCode::stale_node, "the script's node was destroyed"); }

Result<Value> get_attribute(Call& call, Target node, const std::string& name) {
    if (!call.world.valid(node)) return own_node_is_gone();
    const NodeId parent = call.world.parent(node);
    if (name == "Parent") return encode(EntityId{parent == World::root() ? NodeId{} : parent});
    if (name == "Anchored" && !call.world.type_of(node)->find_field(name)) return true;
    return get_property(call.world, node, name == "Name" ? "name" : name);
}

Result<void> edit_attribute(Call& call, Target node, const std::string& name, const Value& value) {
    if (!call.world.valid(node)) return own_node_is_gone();
    if (NodeId parent; name == "Parent")
        return decode(value, call, parent) ? call.world.reparent(node, parent ? parent : World::root()) : call.result;
    if (name == "Anchored" && !call.world.type_of(node)->find_field(name)) {
        if (value == Value(true)) return {};
        return fail(ErrorCode::unsupported,
                    formatted("'{}' is no rigid body, so it is always anchored", call.world.name(node)));
    }
    return set_property(call.world, node, name == "Name" ? "name" : name, value);
}

Target own_node(const Call& call) { return {call.caller.owner.node}; }

Result<void> set_own_property(Call& call, const std::string& name, Value value) {
    const Value* old = script_variable(call.world, own_node(call), name);
    if (!old) return fail(ErrorCode::not_found, formatted("'{}' is not among the node's script_vars", name));
    if (Mixable vector; !old->components().empty() && decode(value, call, vector) &&
                        vector.value.components().size() == old->components().size())
        value = with_components(*old, vector.value.components());
    if (NodeId node; old->as<NodeId>() && decode(value, call, node)) value = node;
    if (!old->is_null() && value.kind_name() != old->kind_name()) call.reject(value, old->kind_name());
    if (double number = 0; value.as<double>()) decode(value, call, number);
    if (call.result) call.world.set_script_variable(own_node(call), name, std::move(value));
    return call.result;
}

Result<NodeId> copy_with_parts(World& world, NodeId original, NodeId parent) {
    const std::vector children(std::from_range, world.children(original));
    const Result<NodeId> copy = world.clone(original, parent, false);
    for (const NodeId child : children)
        if (copy && world.has_tag(child, Registry::part_tag))
            if (const Result<NodeId> part = world.clone(child, *copy, false); !part) return world.destroy(*copy), part;
    return copy;
}

Result<EntityId> entity_of(World& world, const Result<NodeId>& made) {
    return finish_node(world, made).transform([](NodeId node) { return EntityId{node}; });
}

Result<EntityId> clone_instance(Call& call, const Value& source, MaybeNode parent) {
    World& world = call.world;
    if (source.text() && world.registry().scene_reader(extension_of(*source.text())))
        return entity_of(world, spawn(world, *source.text(), parent.value_or(World::root())));
    NodeId original;
    if (!call.read(0, original)) return fail(call.result);
    return entity_of(world, copy_with_parts(world, original, parent.value_or(World::root())));
}

Result<EntityId> add_instance(Call& call, const Value& source, MaybeNode parent) {
    const auto& makers = call.world.registry().part_makers();
    const auto maker = source.text() ? makers.find(*source.text()) : makers.end();
    return maker == makers.end() ? clone_instance(call, source, parent)
                                 : entity_of(call.world, maker->second(call.world, parent.value_or(World::root())));
}

Result<void> launch_project(Call& call, const std::string& name) {
    auto& launcher = call.world.system<Launcher>();
    const auto project = std::ranges::find(launcher.projects, name, &Entry::key);
    if (project == launcher.projects.end())
        return fail(ErrorCode::not_found, formatted("[launch] in project.toml has no '{}'{}", name,
                                                    did_you_mean(name, launcher.projects, &Entry::key)));
    launcher.wanted = *project->value.text();
    call.world.system<Shell>().exit_status = 0;
    return {};
}

void add_engine_functions(ApiModule& osier) {
    osier.other_names = {"rustic"};
    osier
        .add("frame()", "How many frames have begun: 0 in `Start`.",
             [](Call& call) { return static_cast<std::int64_t>(call.world.frame()); })
        .add("time()", "The total length of those frames, in real seconds.",
             [](Call& call) { return call.world.time(); })
        .add("realDelta()", "This frame's length, whatever the clocks say.",
             [](Call& call) { return call.world.frame_length(); })
        .add("delta_time()", "This frame's length on the clock of the script's node.",
             [](Call& call) { return call.world.frame_length() * call.world.rate(own_node(call)); })
        .add("fixed_delta_time()", "The length of a fixed tick.", [](Call& call) { return call.world.clock().tick; })
        .add("quit(status = 0)", "Ends the game after this frame.",
             [](Call& call, std::int64_t status) -> Result<void> {
                 if (status < 0 || status > 255)
                     return fail(ErrorCode::bad_value, "'status' takes a number from 0 to 255");
                 call.world.system<Shell>().exit_status = static_cast<int>(status);
                 return {};
             })
        .add("launch(name)", "Ends the game after this frame, to play a project of `[launch]` and then start again.",
             launch_project)
        .add("log(level, text)", "Writes up to 4096 characters to standard error.",
             [](Call& call, LogLevel level, const Shown& text) { write_log(call, level, text.text); })
        .add("set_enabled(enabled)", "False stops the calling script for good.", [](Call& call, bool enabled) {
            if (!enabled && call.world.script_runner()) call.world.script_runner()->disable(call.caller.owner);
        });
}

void add_entity_functions(ApiModule& osier) {
    osier.add("entity_id()", "Of the script's node.", [](Call& call) { return EntityId{own_node(call)}; })
        .add("find_entity(source)", "The id for a path or name, or nil.", find_entity)
        .add("get_translation()", "The x, y and z of the script's node, relative to its parent.",
             [](Call& call) {
                 return call.world.get(own_node(call), "position").transform([](const Value& position) {
                     Spread<float> numbers{{std::from_range, position.components()}};
                     numbers.items.resize(3);
                     return numbers;
                 });
             })
        .add("set_translation(x, y, z = 0)", "Sets them.",
             [](Call& call, float x, float y, float z) {
                 return call.world.set(own_node(call), "position", Vec3{x, y, z});
             })
        .add("get_attribute(name)",
             "`Name`, `Position`, `Size`, `Color`, `Parent`, `Anchored`, `CanCollide` or any field, of the script's "
             "node.",
             [](Call& call, const std::string& name) { return get_attribute(call, own_node(call), name); })
        .alias("GetAttribute")
        .add("edit_attribute(name, value)", "Sets one.",
             [](Call& call, const std::string& name, const Value& value) {
                 return edit_attribute(call, own_node(call), name, value);
             })
        .alias("EditAttribute")
        .add("get_object_attribute(node, name)", "The same for any node.", get_attribute)
        .canonical(Receiver::node, "GetAttribute")
        .add("edit_object_attribute(node, name, value)", "Sets one.", edit_attribute)
        .canonical(Receiver::node, "EditAttribute")
        .add("get_property(name)", "One of the `script_vars` of the script's node, or nil.",
             [](Call& call, const std::string& name) {
                 const Value* value = script_variable(call.world, own_node(call), name);
                 return value ? *value : Value{};
             })
        .add("set_property(name, value)", "Sets one that exists, keeping its type.", set_own_property);
}

}  // namespace

void add_base_api(Api& api) {
    api.module("", "Global functions.")
        .add("print(...)", "Writes a line to standard output, with tabs between the values.",
             [](Call& call, const Spread<Shown>& values) {
                 if (const auto& listener = call.world.system<Shell>().on_print) listener(joined(values));
             })
        .add("warn(...)", "Logs them as a warning.",
             [](Call& call, const Spread<Shown>& values) { write_log(call, LogLevel::warn, joined(values)); });

    ApiModule& osier = api.module("osier", "The engine, and the calling script's own node.");
    add_engine_functions(osier);
    add_entity_functions(osier);

    api.module("Game.scene", "Nodes by entity id.")
        .alias("Find", "osier.find_entity")
        .add("List(node)", "The ids of a node's children or, with none given, of every node.",
             [](Call& call, MaybeNode node) {
                 std::vector<EntityId> ids;
                 for (const NodeId id :
                      node ? call.world.children(*node) | std::ranges::to<std::vector>() : call.world.query({}))
                     ids.push_back({id});
                 return ids;
             });
    api.module("instance", "Makes nodes, and returns their entity ids.")
        .add("add(source, parent)",
             "Makes a rigid `Part`, `Cube`, `Sphere`, `Cylinder`, `Plane`, `Rectangle2D` or `Circle2D`; else as "
             "`clone`.",
             add_instance)
        .canonical(Receiver::node)
        .canonical(Receiver::file)
        .add("clone(source, parent)", "Instances a model or scene file, or copies a node without its children.",
             clone_instance)
        .canonical(Receiver::node)
        .canonical(Receiver::file);
}

}  // namespace osier
