#include "script/language.hpp"
#include "osier/text/printer.hpp"
#include "script/sdk/model.hpp"

namespace osier::sdk::typescript {
namespace {

using Kind = ApiType::Kind;

constexpr std::string_view fixed_part =
#include "embedded/osier.d.ts.inc"
    ;

/// What a function takes is wider than what it gives.
std::string type_name(const ApiType& type, bool is_taken);

std::string spelled_out(const ApiType& type, bool is_taken) {
    if (type.kind == Kind::word)
        return joined(type.words, " | ", [](const std::string& word) { return '"' + word + '"'; });
    if (type.kind != Kind::record)
        return joined(type.parts, " | ", [&](const ApiType& part) { return type_name(part, is_taken); });
    return formatted("{{ {} }}", joined(std::views::zip(type.words, type.parts), "; ", [&](const auto& member) {
                         const auto& [name, part] = member;
                         return formatted("{}{}: {}", name, part.is_optional ? "?" : "", type_name(part, is_taken));
                     }));
}

std::string type_name(const ApiType& type, bool is_taken) {
    const auto or_taken = [&](const char* given, const char* taken) { return is_taken ? taken : given; };
    if (type.kind == Kind::object) return type.name;
    if (!type.name.empty()) return type.name + (is_taken && type.kind != Kind::word ? "Like" : "");
    switch (type.kind) {
        case Kind::nothing: return "void";
        case Kind::boolean: return "boolean";
        case Kind::integer:
        case Kind::number: return "number";
        case Kind::string: return "string";
        case Kind::bytes: return "string | Uint8Array";
        case Kind::vector2:
        case Kind::vector3: return or_taken("Vector", "readonly number[]");
        case Kind::quaternion: return or_taken("Quaternion", "readonly number[]");
        case Kind::color: return or_taken("Color", "readonly number[] | string");
        case Kind::node: return or_taken("Node", "Node | string | CanonicalPath");
        case Kind::list:
            return formatted("{}<{}>", or_taken("Array", "ReadonlyArray"), type_name(type.parts[0], is_taken));
        case Kind::map: return formatted("Record<string, {}>", type_name(type.parts[0], is_taken));
        case Kind::callback:
            return formatted("(({}) => unknown)", joined(type.words, ", ", [](const std::string& name) {
                                 return name == "..." ? "...values: any[]" : name + ": any";
                             }));
        case Kind::either:
        case Kind::record:
        case Kind::word: return spelled_out(type, is_taken);
        default: return "any";
    }
}

std::string parameters_of(std::span<const ApiParameter> parameters) {
    // One that comes before a required one can only be null.
    const auto required = std::ranges::find_last_if(
        parameters, [](const ApiParameter& own) { return !own.type.is_optional && !own.type.is_spread; });
    return joined(parameters, ", ", [&](const ApiParameter& own) {
        const std::string type = type_name(own.type, true), name = own.name == "arguments" ? "values" : own.name;
        if (own.type.is_spread) return formatted("...values: Array<{}>", type);
        const bool may_be_left_out = required.empty() || &own > &required.front();
        return formatted("{}{}: {}{}", name, may_be_left_out ? "?" : "", type, own.type.is_optional ? " | null" : "");
    });
}

std::string signature_of(const ApiFunction& function, std::span<const ApiParameter> parameters) {
    const ApiType& result = function.result;
    const std::string returned = type_name(result, false);
    return formatted("({}): {}", parameters_of(parameters),
                     result.is_spread && !forwards(function) ? "Array<" + returned + '>'
                                                             : returned + (result.is_optional ? " | null" : ""));
}

std::string comment_of(std::string doc, std::string_view indent) {
    for (std::size_t end = 0; (end = doc.find("*/", end)) != std::string::npos;) doc.insert(++end, "\\");
    return doc.empty() ? "" : formatted("{}/** {} */\n", indent, doc);
}

std::string member_of(const ApiFunction& function, std::span<const ApiParameter> parameters) {
    const std::string comment = comment_of(doc_of(function), "  ");
    std::string text = formatted("{}  \"{}\"{};\n", comment, function.name, signature_of(function, parameters));
    if (function.may_omit_node)
        text += formatted("{}  \"{}\"{};\n", comment, function.name, signature_of(function, parameters.subspan(1)));
    return text;
}

std::string class_of(const ApiModule& module, const Registry& registry) {
    std::string members;
    for (const ApiFunction* function : module.functions) {
        if (function->full_name() == "Vector.length") continue;  // An array's own `length` hides it.
        if (is_property(*function))
            members += formatted("{}  readonly {}: {};\n", comment_of(function->doc, "  "), function->name,
                                 type_name(function->result, false));
        else if (function->is_method() && function->name != "length")  // An array has its own.
            members += member_of(*function, written_parameters(*function));
    }
    if (module.name == "Node")
        for (const auto& [name, field] : node_fields(registry))
            members += formatted("{0}  get {1}(): {2};\n  set {1}(value: {3});\n", comment_of(field.doc, "  "), name,
                                 type_name(field.type, false), type_name(field.type, true));
    return formatted("{}interface {} {{\n{}}}\n", comment_of(module.doc, ""), module.name, members);
}

std::string members_of(const ApiModule& module, const Api& api) {
    std::string members;
    for (const Entry& constant : module.constants)
        members += formatted("  readonly {}: {};\n", constant.key, text::print(constant.value));
    for (const ApiFunction* function : module.functions) {
        members += member_of(*function, function->parameters);
        if (function->name == "new")
            members += formatted("  {0};\n  new {0};\n", signature_of(*function, function->parameters));
    }
    for (const ApiModule& inner : api.modules())
        if (inner.name.starts_with(module.name + '.'))
            members +=
                formatted("  {}: {{\n{}  }};\n", inner.name.substr(module.name.size() + 1), members_of(inner, api));
    return members;
}

SdkFiles declarations(const Registry& registry) {
    const Api& api = registry.api();
    std::string text(fixed_part);
    for (const auto& [name, type] : named_types(api)) {
        text += formatted("type {} = {};\n", name, spelled_out(*type, false));
        if (type->kind != Kind::word) text += formatted("type {}Like = {};\n", name, spelled_out(*type, true));
    }
    for (const ApiModule& module : api.modules()) {
        text += '\n' + (is_class(module) ? class_of(module, registry) : "");
        if (module.name.empty()) {
            for (const ApiFunction* function : module.functions)
                text += formatted("{}declare function {}{};\n", comment_of(doc_of(*function), ""), function->name,
                                  signature_of(*function, function->parameters));
        } else if (module.name == "JSON") {
            text += formatted("interface JSON {{\n{}}}\n", members_of(module, api));
        } else if (!module.name.contains('.')) {
            text += formatted("{}declare const {}: {{\n{}}};\n", comment_of(module.doc, ""), module.name,
                              members_of(module, api));
        }
        for (const std::string& name : module.other_names)
            text += formatted("declare const {}: typeof {};\n", name, module.name);
    }
    return {{"javascript/osier.d.ts", text}};
}

}  // namespace
}  // namespace osier::sdk::typescript

const osier::Language& osier::javascript_language() {
    static const Language language{.name = "JavaScript",
                                   .id = "javascript",
                                   .extensions = {".js", ".html", ".htm"},
                                   .sdk = sdk::typescript::declarations,
                                   .to_install = "install QuickJS, and build Osier again"};
    return language;
}
