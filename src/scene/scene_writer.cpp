#include "osier/scene/scene_writer.hpp"

#include "osier/text/printer.hpp"

namespace osier {
namespace {

class SceneWriter {
public:
    explicit SceneWriter(const World& world) : world_(world), blank_(world.registry(), world.assets(), world.tasks()) {}

    Result<std::string> run(std::span<const NodeId> tops) {
        std::vector<NodeId> nodes;
        for (const NodeId top : tops) {
            if (!world_.valid(top) || top == World::root())
                return fail(ErrorCode::stale_node, "there is no such node to save");
            nodes.push_back(top);
            nodes.append_range(world_.descendants(top));
        }
        if (nodes.empty()) return fail(ErrorCode::bad_value, "there are no nodes to save");
        for (const NodeId node : nodes) choose_key(node);
        if (keys_.size() != nodes.size())
            return fail(ErrorCode::bad_value, "one of the nodes to save is under another");
        text_ = formatted("$root = @{}\n", keys_[nodes[0]]);
        for (const NodeId node : nodes) write(node);
        return result_.transform([&] { return std::move(text_); });
    }

private:
    void choose_key(NodeId node) {
        std::string stem;
        for (std::string_view name = world_.name(node); !name.empty();) {
            const auto [letter, bytes] = first_code_point(name);
            stem += bytes > 0 && is_word_character(letter) ? name.substr(0, bytes) : "_";
            name.remove_prefix(std::max<std::size_t>(bytes, 1));
        }
        // In a script's variables, `null` would otherwise be taken for a node of that key.
        if (stem.empty() || (stem[0] >= '0' && stem[0] <= '9') || stem == "null") stem.insert(0, "_");
        std::string key = stem;
        for (std::size_t& uses = uses_[stem]; !taken_.insert(key).second;) key = formatted("{}_{}", stem, ++uses + 1);
        keys_[node] = std::move(key);
    }

    std::string refuse(std::string_view why) {
        if (result_)
            result_ = fail(ErrorCode::bad_value,
                           formatted("'{}' of '{}' cannot be saved: {}", subject_, world_.path(node_), why));
        return {};
    }

    std::string quoted(const std::string& text) {
        const bool can_be_read = !text.ends_with('\\') && !text.contains('\r') && !text.contains('\0') && is_utf8(text);
        return can_be_read ? text::print(text)
                           : refuse("a scene's text is UTF-8, with no carriage return and no backslash at its end");
    }

    /// With `exactly`, a number keeps all its digits, and not only those of a float.
    std::string printed(const Value& value, bool exactly = false) {
        const auto* const number = value.as<double>();
        const auto is_held = [](double part) { return std::abs(part) <= std::numeric_limits<float>::max(); };
        if ((number && !is_held(*number)) || !std::ranges::all_of(value.components(), is_held))
            return refuse("a number in it is not finite");
        if (number && exactly) return formatted("{}", *number);
        if (const auto* text = value.as<std::string>()) return quoted(*text);
        if (const auto* node = value.as<NodeId>()) return keys_.contains(*node) ? '@' + keys_[*node] : "null";
        if (value.as<Callback>() || value.as<Object>()) return refuse(formatted("it holds {}", value.kind_name()));
        std::string items;
        if (const List* list = value.as<List>()) {
            for (const Value& item : *list) items += (items.empty() ? "" : ", ") + printed(item, exactly);
            return '[' + items + ']';
        }
        if (!value.as<Map>()) return text::print(value);
        for (const Entry& entry : *value.as<Map>()) {
            // Only in a script's variables is nothing a value.
            if (!exactly && is_nothing(entry.value)) continue;
            items +=
                formatted("{} {} = {}", items.empty() ? "" : ",",
                          text::is_plain_key(entry.key) ? entry.key : quoted(entry.key), printed(entry.value, exactly));
        }
        return items.empty() ? "{}" : '{' + items + " }";
    }

    [[nodiscard]] bool is_nothing(const Value& value) const {
        return value.is_null() || (value.as<NodeId>() && !keys_.contains(*value.as<NodeId>()));
    }

    void assign(std::string_view name, const Value& value, bool is_field = false) {
        subject_ = name;
        text_ += formatted("{}{} = {}\n", is_field ? "        " : "", name, printed(value, name == "script_vars"));
    }

    void write_header(NodeId node) {
        if (world_.name(node) != keys_[node]) assign("name", world_.name(node));
        if (keys_.contains(world_.parent(node))) assign("parent", world_.parent(node));
        if (const List tags(std::from_range, world_.tags(node)); !tags.empty()) assign("tags", tags);
        if (!world_.model_path(node).empty()) assign("model", world_.model_path(node));
        if (world_.source_node(node) >= 0) assign("model_node", world_.source_node(node));
        const Scripts* scripts = world_.scripts(node);
        if (scripts && !scripts->paths.empty())
            assign("script", scripts->paths.size() == 1 ? Value(scripts->paths[0]) : encode(scripts->paths));
        if (scripts && !scripts->variables.empty()) assign("script_vars", scripts->variables);
    }

    void write_fields(NodeId node, const TypeInfo& part, NodeId blank) {
        if (part.base) write_fields(node, *part.base, blank);
        const TypeInfo& type = *world_.type_of(node);
        for (const Field& field : part.fields) {
            if (!field.stored || type.find_field(field.name) != &field) continue;
            const Value value = field.get(world_, node), usual = field.get(blank_, blank);
            if (value != usual && !(is_nothing(value) && is_nothing(usual))) assign(field.name, value, true);
        }
    }

    void write(NodeId node) {
        const TypeInfo& type = *world_.type_of(node_ = node);
        NodeId& blank = blanks_[&type];
        if (!blank) blank = blank_.create(type).value();
        text_ += formatted("\n[{}]\n", keys_[node]);
        write_header(node);
        const std::size_t block = text_.size();
        const std::size_t empty = (text_ += formatted("    [{}]\n", type.name)).size();
        write_fields(node, type, blank);
        if (text_.size() == empty)
            text_.replace(block, empty - block, formatted("    [{}/]\n", type.name));
        else
            text_ += formatted("    [/{}]\n", type.name);
        text_ += formatted("[/{}]\n", keys_[node]);
    }

    const World& world_;
    World blank_;  ///< Has a node of each type, for its defaults.
    std::map<const TypeInfo*, NodeId> blanks_;
    std::map<NodeId, std::string> keys_;
    std::set<std::string> taken_;
    std::map<std::string, std::size_t> uses_;
    NodeId node_;
    std::string_view subject_;
    std::string text_;
    Result<void> result_;
};

}  // namespace

Result<std::string> scene_text(const World& world, std::span<const NodeId> tops) {
    return SceneWriter(world).run(tops);
}

}  // namespace osier
