#include "osier/scene/node_paths.hpp"
#include "scene/api/modules.hpp"

namespace osier {
namespace {

Scripts scripts_of(const World& world, NodeId node) { return world.scripts(node) ? *world.scripts(node) : Scripts{}; }

std::vector<std::string> tags_of(const World& world, NodeId node) {
    return world.tags(node) | std::ranges::to<std::vector<std::string>>();
}

/// Calls `write` with `value` as a T, if it is one.
template <class T>
Result<void> write_as(const World& world, std::string_view name, const Value& value, const auto& write) {
    StrictDecoder decoder(world);
    decoder.subject = name;
    if (T read; decode(value, decoder, read) && decoder.result) write(std::move(read));
    return decoder.result;
}

}  // namespace

Result<Value> get_property(const World& world, NodeId node, std::string_view name) {
    if (name == "name") return world.name(node);
    if (name == "id") return entity_id(node);
    if (name == "tags") return encode(tags_of(world, node));
    if (name == "script") return encode(scripts_of(world, node).paths);
    if (name == "script_vars") return scripts_of(world, node).variables;
    return world.get(node, name);
}

Result<void> set_property(World& world, NodeId node, std::string_view name, const Value& value) {
    using Texts = std::vector<std::string>;
    const auto as_list = [&] { return value.text() ? Value(List{value}) : value.is_null() ? Value(List{}) : value; };
    if (name == "id") return fail(ErrorCode::bad_value, "a node's 'id' cannot be changed");
    if (name == "name")
        return write_as<std::string>(world, name, value, [&](const std::string& text) { world.set_name(node, text); });
    if (name == "tags")
        return write_as<Texts>(world, name, as_list(), [&](const Texts& tags) {
            for (const std::string& old : std::views::reverse(tags_of(world, node))) world.remove_tag(node, old);
            for (const std::string& tag : tags) world.add_tag(node, tag);
        });
    if (name == "script")
        return write_as<Texts>(world, name, as_list(), [&](Texts paths) {
            world.set_scripts(node, {std::move(paths), scripts_of(world, node).variables});
        });
    if (name == "script_vars")
        return write_as<Map>(world, name, value, [&](const Map& variables) {
            for (const Entry& entry : variables) world.set_script_variable(node, entry.key, entry.value);
        });
    return world.set(node, name, value);
}

const Value* script_variable(const World& world, NodeId node, std::string_view name) {
    const Scripts* scripts = world.scripts(node);
    if (!scripts) return nullptr;
    const auto found = std::ranges::find(scripts->variables, name, &Entry::key);
    return found == scripts->variables.end() ? nullptr : &found->value;
}

Result<NodeId> finish_node(World& world, const Result<NodeId>& node, const Map& properties) {
    if (!node) return node;
    const TypeInfo* type = world.type_of(*node);
    // As in a scene, since a script's table may have no order.
    for (const bool is_last : {false, true})
        for (const Entry& property : properties) {
            const Field* field = type ? type->find_field(property.key) : nullptr;
            if ((field && field->comes_last) != is_last) continue;
            if (const Result<void> written = set_property(world, *node, property.key, property.value); !written) {
                world.destroy(*node);
                return fail(written.error().code, formatted("in 'fields', {}", written.error().message));
            }
        }
    if (world.script_runner()) world.script_runner()->start_new();
    return node;
}

}  // namespace osier
