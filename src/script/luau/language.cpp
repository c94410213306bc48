#include "script/language.hpp"

#include "script/sdk/model.hpp"

namespace osier::sdk::luau {
namespace {

using Kind = ApiType::Kind;

constexpr std::string_view fixed_part =
#include "embedded/osier.d.luau.inc"
    ;

/// The members that the prelude gives each kind of numbers, by the letters of its parts.
constexpr auto number_classes =
    std::to_array<std::array<std::string_view, 2>>({{"Vector", "xyz"}, {"Quaternion", "xyzw"}, {"Color", "rgba"}});

/// Quoted, since it may be one of Luau's own words.
std::string key_of(std::string_view name) { return formatted("[\"{}\"]", name); }

/// What a function takes is wider than what it gives.
std::string type_name(const ApiType& type, bool is_taken) {
    const auto or_taken = [&](const char* given, const char* taken) { return is_taken ? taken : given; };
    const auto inner = [&](const ApiType& part) { return type_name(part, is_taken) + (part.is_optional ? "?" : ""); };
    switch (type.kind) {
        case Kind::nothing: return "()";
        case Kind::boolean: return "boolean";
        case Kind::integer:
        case Kind::number: return "number";
        case Kind::string: return "string";
        case Kind::bytes: return or_taken("string", "(string | buffer)");
        case Kind::vector2:
        case Kind::vector3: return or_taken("Vector", "(Vector | vector | { number })");
        case Kind::quaternion: return or_taken("Quaternion", "(Quaternion | { number })");
        case Kind::color: return or_taken("Color", "(Color | { number } | string)");
        case Kind::node: return or_taken("Node", "(Node | string)");
        case Kind::object: return type.name;
        case Kind::list: return formatted("{{ {} }}", inner(type.parts[0]));
        case Kind::map: return formatted("{{ [string]: {} }}", inner(type.parts[0]));
        case Kind::callback: return "((...any) -> ...any)";
        case Kind::either: return '(' + joined(type.parts, " | ", inner) + ')';
        case Kind::word: return type.name.empty() ? "string" : type.name;
        case Kind::record:
            return formatted("{{ {} }}", joined(std::views::zip(type.words, type.parts), ", ", [&](const auto& member) {
                                 return key_of(std::get<0>(member)) + ": " + inner(std::get<1>(member));
                             }));
        default: return "any";
    }
}

/// `spread` is how a declaration of this kind begins the type of its last arguments.
std::string parameters_of(std::span<const ApiParameter> parameters, std::string_view spread) {
    return joined(parameters, ", ", [&](const ApiParameter& own) {
        const bool is_reserved =
            std::ranges::contains(std::array{"end", "function", "in", "repeat", "until"}, own.name);
        const std::string type = type_name(own.type, true);
        return own.type.is_spread
                   ? formatted("{}{}", spread, type)
                   : formatted("{}{}: {}{}", own.name, is_reserved ? "_" : "", type, own.type.is_optional ? "?" : "");
    });
}

std::string result_of(const ApiFunction& function) {
    const ApiType& result = function.result;
    return (result.is_spread ? "..." : "") + type_name(result, false) + (result.is_optional ? "?" : "");
}

std::string comment_of(std::string doc, std::string_view indent) {
    std::ranges::replace(doc, '\n', ' ');
    return doc.empty() ? "" : formatted("{}-- {}\n", indent, doc);
}

std::string function_type(const ApiFunction& function) {
    const auto taking = [&](std::span<const ApiParameter> parameters) {
        return formatted("({}) -> {}", parameters_of(parameters, "..."), result_of(function));
    };
    const std::span parameters = function.parameters;
    return function.may_omit_node ? formatted("({}) & ({})", taking(parameters), taking(parameters.subspan(1)))
                                  : taking(parameters);
}

std::string class_of(const ApiModule& module, const Registry& registry) {
    std::string members;
    for (const ApiFunction* function : module.functions) {
        if (!function->is_method()) continue;
        const std::string others = parameters_of(written_parameters(*function), "...: ");
        members += comment_of(doc_of(*function), "  ") +
                   (is_property(*function) ? formatted("  {}: {}\n", function->name, result_of(*function))
                                           : formatted("  function {}(self{}{}): {}\n", function->name,
                                                       others.empty() ? "" : ", ", others, result_of(*function)));
    }
    if (module.name == "Node")
        for (const auto& [name, field] : node_fields(registry))
            members +=
                formatted("{}  {}: {}\n", comment_of(field.doc, "  "), key_of(name), type_name(field.type, false));
    for (const auto& [name, letters] : number_classes) {
        if (name != module.name) continue;
        for (const char letter : letters) members += formatted("  {}: number\n", letter);
        for (const char* operation : {"add", "sub", "mul", "div"})
            members += formatted("  function __{}(self, other: any): {}\n", operation, name);
        members += formatted("  function __unm(self): {}\n  [number]: number\n", name);
    }
    return formatted("{}declare extern type {} with\n{}end\n\n", comment_of(module.doc, ""), module.name, members);
}

std::string table_of(const ApiModule& module, const Api& api) {
    std::string members, maker;
    for (const Entry& constant : module.constants)
        members += formatted("  {}: {},\n", key_of(constant.key),
                             constant.value.text() ? '"' + *constant.value.text() + '"' : "any");
    for (const ApiFunction* function : module.functions) {
        members += formatted("{}  {}: {},\n", comment_of(doc_of(*function), "  "), key_of(function->name),
                             function_type(*function));
        if (function->name == "new") maker = formatted(" & ({})", function_type(*function));
    }
    for (const ApiModule& inner : api.modules())
        if (inner.name.starts_with(module.name + '.'))
            members += formatted("  {}: {},\n", inner.name.substr(module.name.size() + 1), table_of(inner, api));
    return formatted("{{\n{}}}{}", members, maker);
}

SdkFiles definitions(const Registry& registry) {
    const Api& api = registry.api();
    std::string text(fixed_part);
    for (const auto& [name, type] : named_types(api))
        if (type->kind == Kind::word)
            text += formatted("export type {} = {}\n\n", name,
                              joined(type->words, " | ", [](const std::string& word) { return '"' + word + '"'; }));
    for (const ApiModule& module : api.modules())
        if (is_class(module)) text += class_of(module, registry);
    for (const ApiModule& module : api.modules()) {
        if (module.name.empty())
            for (const ApiFunction* function : module.functions)
                text += formatted("{}declare {}: {}\n", comment_of(doc_of(*function), ""), function->name,
                                  function_type(*function));
        else if (!module.name.contains('.'))
            text += formatted("{}declare {}: {}\n", comment_of(module.doc, ""), module.name, table_of(module, api));
        for (const std::string& name : module.other_names)
            text += formatted("declare {}: typeof({})\n", name, module.name);
    }
    return {{"luau/osier.d.luau", text}};
}

}  // namespace
}  // namespace osier::sdk::luau

const osier::Language& osier::luau_language() {
    static const Language language{
        .name = "Luau",
        .id = "luau",
        .extensions = {".luau"},
        .sdk = sdk::luau::definitions,
        .to_install =
            "install Luau's libraries and headers, and build Osier with OSIER_LUAU_ROOT set to where they are"};
    return language;
}
