#include "osier/script/sdk.hpp"

#include "osier/text/printer.hpp"
#include "script/sdk/model.hpp"

namespace osier {
namespace {

using sdk::doc_of, sdk::joined, sdk::is_property, sdk::named_types, sdk::written_parameters;

using Kind = ApiType::Kind;

/// How a type is written. What a function takes is wider than what it gives.
enum class Use : std::uint8_t { plain, given, taken };

std::string type_name(const ApiType& type, Use use);

/// What a named type stands for.
std::string spelled_out(const ApiType& type, Use use) {
    if (type.kind == Kind::word)
        return joined(type.words, "|", [](const std::string& word) { return '"' + word + '"'; });
    return joined(type.parts, "|", [&](const ApiType& part) { return type_name(part, use); });
}

std::string type_name(const ApiType& type, Use use) {
    const auto or_list = [&](std::string name) { return use == Use::taken ? name + "|number[]" : std::move(name); };
    if (!type.name.empty()) return type.name;
    switch (type.kind) {
        case Kind::nothing: return "nil";
        case Kind::boolean: return "boolean";
        case Kind::integer: return "integer";
        case Kind::number: return "number";
        case Kind::string: return "string";
        case Kind::bytes: return use == Use::plain ? "bytes" : "string";
        case Kind::vector2: return or_list(use == Use::plain ? "Vector2" : "Vector");
        case Kind::vector3: return or_list(use == Use::plain ? "Vector3" : "Vector");
        case Kind::quaternion: return or_list("Quaternion");
        case Kind::color: return or_list(use == Use::taken ? "Color|string" : "Color");
        case Kind::node: return use == Use::taken ? "Node|string" : "Node";
        case Kind::list: {
            const std::string item = type_name(type.parts[0], use);
            return item.contains('|') ? '(' + item + ")[]" : item + "[]";
        }
        case Kind::map: return formatted("table<string, {}>", type_name(type.parts[0], use));
        case Kind::callback:
            return formatted("fun({})",
                             joined(type.words, ", ", [](const std::string& name) { return name + ": any"; }));
        case Kind::either:
            if (type.parts[0].kind == Kind::vector2 && type.parts.size() == 2) return or_list("Vector");
            [[fallthrough]];
        case Kind::word: return spelled_out(type, use);
        default: return "any";
    }
}

std::string call_name(const ApiFunction& function) {
    return function.is_method() ? function.module + ':' + function.name : function.full_name();
}

std::string typed_parameters(std::span<const ApiParameter> parameters) {
    return joined(parameters, ", ", [](const ApiParameter& parameter) {
        return formatted("{}{}: {}", parameter.name, parameter.type.is_optional ? "?" : "",
                         type_name(parameter.type, Use::taken));
    });
}

std::string function_stub(const ApiFunction& function) {
    std::string text = formatted("\n---{}\n", function.doc);
    for (const ApiParameter& parameter : written_parameters(function))
        text += formatted("---@param {}{} {}\n", parameter.name, parameter.type.is_optional ? "?" : "",
                          type_name(parameter.type, Use::taken));
    const ApiType& result = function.result;
    if (result.kind != Kind::nothing)
        text += formatted("---@return {}{}\n", type_name(result, Use::given),
                          result.is_spread     ? " ..."
                          : result.is_optional ? "|nil"
                                               : "");
    if (function.may_omit_node)
        text += formatted("---@overload fun({}): {}\n", typed_parameters(written_parameters(function).subspan(1)),
                          type_name(result, Use::given));
    return text + formatted("function {}({}) end\n", call_name(function),
                            joined(written_parameters(function), ", ", std::mem_fn(&ApiParameter::name)));
}

std::string field_type(const Field& field) {
    static const std::map<std::string_view, std::string_view> known{
        {"bool", "boolean"},  {"int", "integer"}, {"float", "number"},     {"double", "number"},
        {"string", "string"}, {"vec2", "Vector"}, {"vec3", "Vector"},      {"quat", "Quaternion"},
        {"color", "Color"},   {"node", "Node?"},  {"float[]", "number[]"}, {"text", "string"}};
    const auto found = known.find(field.type);
    return std::string(found != known.end() ? found->second : field.type.starts_with("enum") ? "string" : "any");
}

std::string field_stubs(const TypeInfo& type) {
    return joined(type.fields, "", [](const Field& field) {
        return formatted("---@field {} {} {}\n", field.name, field_type(field), field.doc);
    });
}

/// What Lua gives a class beside its methods.
std::string own_members(const ApiModule& module, const Registry& registry) {
    if (module.name == "Node")
        return field_stubs(registry.types().front()) +
               "---@field name string\n---@field id string\n---@field tags string[]\n---@field script "
               "string|string[]\n---@field script_vars table<string, any>\n---@field [string] any\n";
    const std::string_view parts = module.name == "Vector"       ? "xyz"
                                   : module.name == "Quaternion" ? "xyzw"
                                   : module.name == "Color"      ? "rgba"
                                                                 : "";
    std::string text = joined(parts, "", [](char part) { return formatted("---@field {} number\n", part); });
    if (const ApiFunction* id = registry.api().find(formatted("{}.{}", module.name, id_property));
        id && is_property(*id))
        text += formatted("---@field {} {} {}\n", id->name, type_name(id->result, Use::given), id->doc);
    for (const char* operation : {"add(any)", "sub(any)", "mul(any)", "div(any)", "unm"})
        if (!parts.empty()) text += formatted("---@operator {}: {}\n", operation, module.name);
    return text;
}

std::string module_stub(const ApiModule& module, const Registry& registry) {
    std::string text;
    if (!module.name.empty()) {
        text = formatted("\n---{}\n---@class {}\n{}", module.doc, module.name, own_members(module, registry));
        if (const ApiFunction* maker = registry.api().find(module.name + ".new"))
            text += formatted("---@overload fun({}): {}\n", typed_parameters(maker->parameters),
                              type_name(maker->result, Use::given));
        text += formatted("{} = {{{}}}\n", module.name, joined(module.constants, ", ", [](const Entry& entry) {
                              return entry.key + " = " + text::print(entry.value);
                          }));
    }
    for (const std::string& name : module.other_names) text += formatted("{} = {}\n", name, module.name);
    for (const ApiFunction* function : module.functions)
        if (!is_property(*function)) text += function_stub(*function);
    return text;
}

constexpr std::string_view lua_only = R"(
---Lets time pass in any callback or coroutine: for some seconds, or until an operation ends, an event comes, or a node
---gives a signal. It returns the operation's status or the event's arguments.
---@param what? number|Operation|string|Node
---@param signal? string
---@return any ...
function wait(what, signal) end

---The canonical paths: `game.scene.Level.Door`, `game.rustic` and `game.rustic.files`.
---@type {scene: any, rustic: any, osier: any}
game = {}
)";

std::string in_table(std::string_view text) {
    return joined(std::views::split(text, '|'), "\\|",
                  [](const auto& part) { return std::string(std::from_range, part); });
}

std::string reference_row(const ApiFunction& function) {
    const std::string parameters = joined(written_parameters(function), ", ", [](const ApiParameter& parameter) {
        const bool has_fallback = !parameter.fallback.is_null() && !parameter.fallback.as<Map>();
        return formatted("{}{}: {}{}", parameter.name, parameter.type.is_optional && !has_fallback ? "?" : "",
                         type_name(parameter.type, Use::plain),
                         has_fallback ? " = " + text::print(parameter.fallback) : "");
    });
    const ApiType& result = function.result;
    const std::string returned = result.kind == Kind::nothing ? ""
                                                              : formatted("`{}{}`", type_name(result, Use::plain),
                                                                          result.is_spread     ? "…"
                                                                          : result.is_optional ? "?"
                                                                                               : "");
    if (is_property(function)) return formatted("| `.{}` | {} | {} |\n", function.name, returned, function.doc);
    const bool is_alias = !function.same_as.empty();
    return formatted("| `{}{}({})` | {} | {} |\n", function.is_method() ? ":" : "", function.name,
                     is_alias ? "…" : in_table(parameters), in_table(returned), doc_of(function));
}

}  // namespace

std::string lua_stubs(const Registry& registry) {
    std::string text = "---@meta\n-- Written by `osier sdk`.\n";
    for (const auto& [name, type] : named_types(registry.api())) {
        text += type->kind == Kind::record ? formatted("\n---@class {}\n", name)
                                           : formatted("\n---@alias {} {}\n", name, spelled_out(*type, Use::taken));
        if (type->kind != Kind::record) continue;
        for (const auto& [member, part] : std::views::zip(type->words, type->parts))
            text += formatted("---@field {}{} {}\n", member, part.is_optional ? "?" : "", type_name(part, Use::taken));
    }
    // By name, so that a module comes before those inside it.
    std::map<std::string_view, const ApiModule*> modules;
    for (const ApiModule& module : registry.api().modules()) modules[module.name] = &module;
    for (const auto& [name, module] : modules) text += module_stub(*module, registry);
    for (const TypeInfo& type : registry.types())
        if (type.base)
            text += formatted("\n---{}\n---@class {}: {}\n{}", type.doc, type.name, type.base->name, field_stubs(type));
    return text.append(lua_only);
}

std::string api_reference(const Api& api) {
    std::string text =
        "# Script API\n\nWritten by `osier sdk`. A name with `?` may be nil, and a `node?` that is left out is the "
        "script's own.\nA function with `:` is a method. See [scripting](scripting.md) for what each type is.\n";
    std::map<std::string, const ApiModule*> modules;
    for (const ApiModule& module : api.modules()) modules[lower_ascii(module.name)] = &module;
    for (const auto& [name, module] : modules) {
        text += formatted("\n## {}{}\n\n{}\n\n", name.empty() ? "Globals" : module->name,
                          joined(module->other_names, "", [](const std::string& other) { return " or " + other; }),
                          module->doc);
        if (!module->constants.empty())
            text += joined(module->constants, ", ", [](const Entry& entry) { return '`' + entry.key + '`'; }) + '\n';
        if (!module->functions.empty()) text += "| Function | Returns | |\n|---|---|---|\n";
        for (const ApiFunction* function : module->functions) text += reference_row(*function);
    }
    text += "\n## Types\n\n| Type | Is |\n|---|---|\n";
    for (const auto& [name, type] : named_types(api)) {
        const std::string members = joined(std::views::zip(type->words, type->parts), ", ", [](const auto& member) {
            return formatted("{}{}: {}", std::get<0>(member), std::get<1>(member).is_optional ? "?" : "",
                             type_name(std::get<1>(member), Use::plain));
        });
        text += formatted("| `{}` | `{}` |\n", name,
                          in_table(type->kind == Kind::record ? '{' + members + '}' : spelled_out(*type, Use::plain)));
    }
    return text;
}

}  // namespace osier
