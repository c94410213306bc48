#include "osier/scene/api.hpp"
#include "osier/scene/scene.hpp"
#include "scene/scene_syntax.hpp"

namespace osier {
namespace {

constexpr std::array header_keys{"parent",      "name",    "tags",  "script",    "clear_script",
                                 "script_vars", "root_of", "model", "model_node"};

/// Gives a file's syntax its meaning: types, fields, parents and order.
class SceneBuilder {
public:
    SceneBuilder(const Source& source, const Registry& registry, Diagnostics& diagnostics)
        : registry_(registry),
          diagnostics_(diagnostics),
          parser_(source, diagnostics),
          variables_(parser_),
          scene_{source.file} {}

    std::optional<Scene> run(const Source& source) {
        SceneSyntax syntax = read_scene_syntax(source, parser_, variables_, diagnostics_);
        if (syntax.nodes.empty()) {
            if (!parser_.failed()) parser_.error({scene_.file}, "the scene has no nodes");
            return std::nullopt;
        }
        for (Assignment& assignment : syntax.assignments)
            if (assignment.has_variables) assignment.value = variables_.expand(assignment.value);
        declare_keys(syntax.nodes);

        const std::span assignments(syntax.assignments);
        for (const auto& [written, node] : std::views::zip(syntax.nodes, scene_.nodes)) {
            quiet_ = written.is_damaged;
            for (const Assignment& header : assignments.subspan(written.first, written.first_field - written.first))
                read_header(header, node);
            if (node.key.contains('/')) read_override(node);
            if (!written.type.empty())
                read_fields(written, assignments.subspan(written.first_field, written.end - written.first_field), node);
        }
        find_root();
        sort_nodes();
        if (parser_.failed()) return std::nullopt;
        return std::move(scene_);
    }

private:
    void warn(Position where, std::string message) {
        if (!quiet_) diagnostics_.warn(where, std::move(message));
    }

    void declare_keys(std::vector<NodeSyntax>& written) {
        scene_.nodes.reserve(written.size());
        scene_.by_key.reserve(written.size());
        for (NodeSyntax& node : written) {
            const auto [known, is_new] =
                scene_.by_key.try_emplace(node.key, static_cast<std::uint32_t>(scene_.nodes.size()));
            if (!is_new)
                parser_.error(node.position, formatted("duplicate key '{}': line {} has it too", node.key,
                                                       diagnostics_.locate(scene_.nodes[known->second].position).line));
            scene_.nodes.push_back({std::move(node.key), node.position});
        }
    }

    /// The node whose key starts `path`.
    std::uint32_t node_at(std::string_view path, Position where, std::string_view role) {
        const std::string_view key = path.substr(0, path.find('/'));
        if (const auto found = scene_.by_key.find(key); found != scene_.by_key.end()) return found->second;

        const std::string hint = hints_.spend() ? did_you_mean(key, scene_.nodes, &SceneNode::key) : "";
        parser_.error(where, formatted("the {} '{}' is not a node of this scene{}", role, key, hint));
        return SceneNode::none;
    }

    void set_parent(SceneNode& node, std::string_view path, Position where, std::string_view role) {
        node.parent = node_at(path, where, role);
        if (path.contains('/')) node.edit_extras().inner_path = Value(path.substr(path.find('/') + 1)).at(where);
    }

    void read_override(SceneNode& node) {
        if (node.parent != SceneNode::none || (node.extras && !node.extras->root_of.is_null()))
            parser_.error(node.position, "a node inside an instance keeps its parent and cannot take root_of");
        set_parent(node, node.key, node.position, "instance");
        node.edit_extras().is_override = true;
    }

    std::vector<std::string> texts_of(const Assignment& header, std::span<const Value> values) {
        std::vector<std::string> texts;
        for (const Value& value : values) {
            if (value.text())
                texts.push_back(*value.text());
            else
                warn(value.position, formatted("'{}' takes text, not {}", header.name, value.kind_name()));
        }
        return texts;
    }

    void read_scripts(const Assignment& header, SceneNode& node) {
        const Value& value = header.value;
        auto& scripts = node.edit_extras().scripts;
        if (scripts && scripts->empty()) return;  // Cleared.
        scripts.emplace();
        if (value.as<Symbol>() && value.is_word("null")) return;
        scripts = texts_of(header, value.as<List>() ? std::span(*value.as<List>()) : std::span(&value, 1));
        for (const std::string& path : *scripts) {
            if (extension_of(path) == ".rs")
                warn(value.position, formatted("Rust scripts don't run, so the node loads without \"{}\"", path));
            else if (!registry_.api().runs(extension_of(path)))
                warn(value.position, formatted("no script host is installed for \"{}\", so it doesn't run", path));
        }
        std::erase_if(*scripts, [](const std::string& path) { return extension_of(path) == ".rs"; });
    }

    void read_header(const Assignment& header, SceneNode& node) {
        const Value& value = header.value;
        const auto is = [&](bool matches, std::string_view expected) {
            if (!matches)
                warn(value.position, formatted("'{}' takes {}, not {}", header.name, expected, value.kind_name()));
            return matches;
        };
        if (header.name == "parent") {
            if (value.text())
                set_parent(node, *value.text(), value.position, "parent");
            else if (!value.is_null())
                parser_.error(value.position,
                              formatted("'parent' takes a node such as @Hall, not {}", value.kind_name()));
        } else if (header.name == "name") {
            if (is(value.text() != nullptr, "a string")) node.edit_extras().name = *value.text();
        } else if (header.name == "tags") {
            if (is(value.as<List>() != nullptr, "a list"))
                node.edit_extras().tags = texts_of(header, *value.as<List>());
            std::erase(node.edit_extras().tags, "demo_exclude");
        } else if (header.name == "script") {
            read_scripts(header, node);
        } else if (header.name == "clear_script") {
            if (is(value.as<bool>() != nullptr, "true or false") && *value.as<bool>())
                node.edit_extras().scripts.emplace();
        } else if (header.name == "script_vars") {
            if (is(value.as<Map>() != nullptr, "an object")) node.edit_extras().script_vars = value;
        } else if (header.name == "root_of") {
            if (is(value.text() != nullptr, "a path")) node.edit_extras().root_of = value;
        } else if (header.name == "model") {
            if (!is(value.text() != nullptr, "a path")) return;
            node.source_node = World::model_root;
            node.edit_extras().model = full_path(*value.text());
        } else if (header.name == "model_node") {
            const double* index = value.as<double>();
            if (is(index && *index >= 0 && *index <= 1e9, "an index")) node.source_node = static_cast<int>(*index);
        } else {
            const std::string hint = did_you_mean(header.name, header_keys);
            warn(header.position, formatted("a node's header has no key '{}'{}", header.name,
                                            hint.empty() ? "; fields go in the [Type] block" : hint));
        }
    }

    /// Null, after a warning, if the assignment can't be used.
    const Field* field_for(const TypeInfo& type, const Assignment& assignment) {
        const Field* field = type.find_field(assignment.name);
        if (!field) warn(assignment.position, type.no_such_field(assignment.name));
        if (!field || assignment.nested_type.empty() || assignment.nested_type == type.name) return field;
        if (type.base && type.base->find_field(assignment.name)) return field;
        warn(assignment.position, formatted("'{}' belongs in the [{}] block, not in [{}]", assignment.name, type.name,
                                            assignment.nested_type));
        return nullptr;
    }

    void read_fields(const NodeSyntax& written, std::span<Assignment> assignments, SceneNode& node) {
        node.type = registry_.find_type(written.type);
        if (!node.type || node.type->is_abstract) {
            parser_.error(written.type_position,
                          node.type ? formatted("{} is abstract", written.type) : registry_.no_such_type(written.type));
            return;
        }
        node.fields.reserve(assignments.size());
        for (Assignment& assignment : assignments) {
            const Field* field = field_for(*node.type, assignment);
            if (field && !(field->is_link && std::ranges::contains(node.fields, field, &SceneField::field)))
                node.fields.emplace_back(field, std::move(assignment.value));
        }
        std::vector<std::string_view> beaten;
        for (const SceneField& entry : node.fields)
            for (const std::string& name : entry.field->beats)
                if (!std::ranges::contains(beaten, name)) beaten.push_back(name);
        std::erase_if(node.fields,
                      [&](const SceneField& entry) { return std::ranges::contains(beaten, entry.field->name); });
        const auto is_early = [](const SceneField& entry) { return !entry.field->comes_last; };
        if (!std::ranges::is_partitioned(node.fields, is_early)) std::ranges::stable_partition(node.fields, is_early);
    }

    void find_root() {
        const Value* named = variables_.last("root");
        scene_.names_root = named != nullptr;
        if (!named || named->is_null()) {
            scene_.root = static_cast<std::uint32_t>(
                std::ranges::find(scene_.nodes, SceneNode::none, &SceneNode::parent) - scene_.nodes.begin());
        } else if (!named->text() || named->text()->contains('/')) {
            parser_.error(named->position, "$root takes a node of this file, such as @Hall");
        } else {
            scene_.root = node_at(*named->text(), named->position, "root");
            if (scene_.root != SceneNode::none && scene_.nodes[scene_.root].parent != SceneNode::none)
                parser_.error(scene_.nodes[scene_.root].position,
                              formatted("the root '{}' cannot have a parent", *named->text()));
        }
    }

    /// Depth first. Whatever is not reached hangs from a cycle.
    void sort_nodes() {
        const auto count = static_cast<std::uint32_t>(scene_.nodes.size());
        // Lists of children, where `count` stands for the top level.
        std::vector<std::uint32_t> first_child(count + 1, SceneNode::none), next(count, SceneNode::none);
        const auto prepend = [&](std::uint32_t node) {
            next[node] = std::exchange(first_child[std::min(scene_.nodes[node].parent, count)], node);
        };
        for (std::uint32_t node = count; node-- > 0;)
            if (node != scene_.root) prepend(node);
        if (scene_.root < count) prepend(scene_.root);

        scene_.order.reserve(count);
        for (std::vector pending{first_child[count]}; !pending.empty();) {
            const std::uint32_t node = pending.back();
            pending.pop_back();
            if (node == SceneNode::none) continue;
            scene_.order.push_back(node);
            pending.push_back(next[node]);
            pending.push_back(first_child[node]);
        }
        if (scene_.order.size() != count) report_cycles();
    }

    void report_cycles() {
        std::vector<std::size_t> visited_by(scene_.nodes.size(), SceneNode::none);
        for (std::size_t start = 0; start < scene_.nodes.size(); ++start) {
            std::size_t node = start;
            for (; node != SceneNode::none && visited_by[node] == SceneNode::none; node = scene_.nodes[node].parent)
                visited_by[node] = start;
            if (node != SceneNode::none && visited_by[node] == start)
                parser_.error(scene_.nodes[node].position,
                              formatted("'{}' is its own ancestor: its parents form a cycle", scene_.nodes[node].key));
        }
    }

    const Registry& registry_;
    Diagnostics& diagnostics_;
    text::Parser parser_;
    Variables variables_;
    Scene scene_;
    HintBudget hints_;
    bool quiet_ = false;
};

}  // namespace

std::optional<Scene> parse_scene(const Source& source, const Registry& registry, Diagnostics& diagnostics) {
    return SceneBuilder(source, registry, diagnostics).run(source);
}

}  // namespace osier
