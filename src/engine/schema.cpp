#include "engine/json_values.hpp"
#include "osier/engine/reports.hpp"
#include "osier/text/printer.hpp"

namespace osier {
namespace {

/// Read from a new node. Null for an abstract type.
Value default_of(World& world, const TypeInfo& type, const Field& field) {
    const Result<NodeId> id = world.create(type);
    if (!id) return {};
    Value value = field.get(world, *id);
    world.destroy(*id);
    return value;
}

std::string cell(std::string_view text) {
    std::string escaped;
    for (const char c : text) escaped += c == '|' ? std::string_view("\\|") : std::string_view(&c, 1);
    return escaped;
}

}  // namespace

std::string schema_json(World& world) {
    JsonWriter json;
    json.begin_object().key("types").begin_array();
    for (const TypeInfo& type : world.registry().types()) {
        json.begin_object()
            .key("name")
            .string(type.name)
            .key("doc")
            .string(type.doc)
            .key("abstract")
            .boolean(type.is_abstract);
        write_value(json.key("base"), type.base ? Value(type.base->name) : Value{}, world);
        write_value(json.key("aliases"), encode(type.aliases), world);
        json.key("fields").begin_array();
        for (const Field& field : type.fields) {
            json.begin_object()
                .key("name")
                .string(field.name)
                .key("type")
                .string(field.type)
                .key("doc")
                .string(field.doc);
            write_value(json.key("aliases"), encode(field.aliases), world);
            write_value(json.key("default"), default_of(world, type, field), world);
            json.end_object();
        }
        json.end_array().end_object();
    }
    return json.end_array().end_object().finish();
}

std::string schema_markdown(World& world) {
    std::string text = "# Node types\n\n`osier schema` writes this page. A type also has the fields of its base.\n";
    for (const TypeInfo& type : world.registry().types()) {
        text += formatted("\n## {}\n\n{}{}\n", type.name, type.doc,
                          type.base ? formatted(" Base: {}.", type.base->name) : "");
        if (!type.fields.empty()) text += "\n| Field | Type | Default | Meaning |\n|---|---|---|---|\n";
        for (const Field& field : type.fields) {
            if (field.is_folded) continue;
            std::string names = formatted("`{}`", field.name);
            for (const std::string& alias : field.aliases) names += formatted(", `{}`", alias);
            text += formatted("| {} | {} | `{}` | {} |\n", names, cell(field.type),
                              cell(text::print(default_of(world, type, field))), cell(field.doc));
        }
        if (auto folded = type.fields | std::views::filter(&Field::is_folded); !folded.empty())
            text += formatted("| `{}` and {} more | | | {} |\n", folded.front().name, std::ranges::distance(folded) - 1,
                              cell(folded.front().doc));
    }
    return text;
}

}  // namespace osier
