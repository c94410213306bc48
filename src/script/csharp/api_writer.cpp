#include "script/csharp/api_writer.hpp"

#include "osier/text/printer.hpp"
#include "script/managed/overloads.hpp"

namespace osier::sdk::csharp {
namespace {

using Kind = ApiType::Kind;
using managed::Overload;

constexpr std::string_view heading = R"(// Written by `osier sdk`.
#nullable enable
#pragma warning disable CS8604, CS8981
using System;
using System.Collections.Generic;
using System.Linq;
using OsierHost;
)";

std::string identifier(std::string_view name) {
    static const std::set<std::string_view> keywords{
        "as",      "base",      "bool",      "break",    "byte",    "case",     "catch",     "char",     "checked",
        "class",   "const",     "continue",  "decimal",  "default", "delegate", "do",        "double",   "else",
        "enum",    "event",     "explicit",  "extern",   "false",   "finally",  "fixed",     "float",    "for",
        "foreach", "goto",      "if",        "implicit", "in",      "int",      "interface", "internal", "is",
        "lock",    "long",      "namespace", "null",     "object",  "operator", "out",       "override", "params",
        "private", "protected", "public",    "readonly", "ref",     "return",   "sealed",    "short",    "sizeof",
        "static",  "string",    "struct",    "switch",   "this",    "throw",    "true",      "try",      "typeof",
        "uint",    "ulong",     "unsafe",    "using",    "virtual", "void",     "volatile",  "while",    "abstract"};
    return name == "new" ? "New" : formatted("{}{}", keywords.contains(name) ? "@" : "", name);
}

std::string summary(std::string_view doc, std::string_view indent = "    ") {
    return doc.empty() ? "" : formatted("{}/// <summary>{}</summary>\n", indent, managed::markup_of(doc, "c"));
}

// A Mixable is a number, an array, or any of the three structs. An overload for each struct would suit `[1, 2, 3]` too.
constexpr std::string_view any_struct = "T";

std::vector<ApiType> choices(const ApiType& type) {
    static const std::array<ApiType, 3> mixables{
        {{Kind::number}, {Kind::vector3, "double[]"}, {Kind::vector3, std::string(any_struct)}}};
    if (type.kind != Kind::list || type.parts[0].kind != Kind::either || managed::is_vector(type.parts[0]))
        return managed::usual_choices(type, mixables);
    std::vector<ApiType> lists{{Kind::list, {}, {{Kind::any}}}};
    for (const ApiType& item : type.parts[0].parts) lists.push_back({Kind::list, {}, {item}});
    return lists;
}

/// The class that a record is declared in, where Rustic has one.
std::string_view scope_of(const ApiType& record) { return record.name == "Hit" ? "Physics" : ""; }

/// What a function takes is wider than what it gives.
std::string type_name(const ApiType& type, bool is_taken) {
    if (managed::is_vector(type)) return type.name.empty() ? "Vector" : type.name;
    const auto part = [&] { return type_name(type.parts[0], is_taken); };
    switch (type.kind) {
        case Kind::nothing: return "void";
        case Kind::boolean: return "bool";
        case Kind::integer: return "long";
        case Kind::number: return "double";
        case Kind::string:
        case Kind::word: return "string";
        case Kind::bytes: return is_taken ? "byte[]" : "Value";
        case Kind::quaternion: return "Quaternion";
        case Kind::color: return "Color";
        case Kind::node: return "Node";
        case Kind::object: return type.name;
        case Kind::list: return is_taken ? formatted("IEnumerable<{}>", part()) : part() + "[]";
        case Kind::map: return is_taken ? "object" : formatted("Dictionary<string, {}>", part());
        case Kind::callback:
            if (!is_taken) return "Function";
            return type.parts.empty() ? "Action"
                                      : formatted("Action<{}>", joined(type.parts, ", ", [](const ApiType& given) {
                                                      return type_name(given, false) + (given.is_spread ? "[]" : "");
                                                  }));
        case Kind::record:
            if (type.name.empty()) break;
            return formatted("{}{}{}", scope_of(type), scope_of(type).empty() ? "" : ".", managed::record_name(type));
        default: break;
    }
    return is_taken ? "object?" : "Value";
}

std::string or_null(const ApiType& type, bool is_taken) {
    const std::string name = type_name(type, is_taken);
    return type.is_optional && name != "Value" && !name.ends_with('?') ? name + '?' : name;
}

/// An expression of that type, from one that is a Value.
std::string reading(ApiType type, const std::string& value) {
    const std::string name = type_name(type, false);
    if (name == "Value") return value;
    if (std::exchange(type.is_optional, false))
        return formatted("{}.OrNull<{}?>(given => {})", value, name, reading(type, "given"));
    if (name == any_struct) return formatted("(T){}.To(typeof(T))!", value);
    switch (type.kind) {
        case Kind::list: return formatted("{}.Each(item => {})", value, reading(type.parts[0], "item"));
        case Kind::map: return formatted("{}.EachMember(item => {})", value, reading(type.parts[0], "item"));
        case Kind::record: return formatted("global::{}.From({})", name, value);
        case Kind::callback:
        case Kind::object: return formatted("{}.As<{}>()", value, name);
        default: return formatted("({}){}", name, value);
    }
}

/// An expression for the engine, from a variable of that type.
std::string passing(const ApiType& type, const std::string& name) {
    if (type.is_spread) return type.kind == Kind::shown ? formatted(".. Value.ShowEach({})", name) : ".. " + name;
    if (type.kind == Kind::shown) return formatted("Value.Show({})", name);
    // An array of two or three would be taken for a vector.
    if (type.kind == Kind::list && type.parts[0].kind == Kind::number) return name + "?.ToList()";
    if (type.kind != Kind::callback) return name;
    std::size_t next = 0;
    return formatted(
        "Functions.Calling({0}, values => {0}({1}))", name, joined(type.parts, ", ", [&](const ApiType& given) {
            return given.is_spread ? "values" : reading(given, formatted("values.ElementAtOrDefault({})", next++));
        }));
}

std::string members_of(std::span<const ApiParameter> members) {
    return formatted("new Members({})", joined(members, ", ", [](const ApiParameter& member) {
                         return formatted("(\"{}\", {})", member.name, passing(member.type, identifier(member.name)));
                     }));
}

std::string call_of(const Overload& overload) {
    const std::span parameters(overload.parameters);
    std::vector<std::string> arguments;
    for (const ApiParameter& own : parameters.first(overload.first_option.value_or(parameters.size())))
        arguments.push_back(passing(own.type, identifier(own.name)));
    if (overload.first_option) arguments.push_back(members_of(parameters.subspan(*overload.first_option)));
    if (overload.receiver)
        arguments.emplace(arguments.begin() + static_cast<std::ptrdiff_t>(*overload.receiver), "this");
    return formatted("Script.Running.Call({}, [{}])", overload.id, joined(arguments, ", ", std::identity()));
}

std::string method_of(const Overload& overload, bool is_static) {
    ApiType result = overload.result;
    std::string call = call_of(overload);
    if (std::exchange(result.is_spread, false)) {
        if (result.kind == Kind::any)
            call += ".Results()";
        else
            result = {Kind::list, {}, {result}};
    }
    std::size_t index = 0;
    const std::string parameters = joined(overload.parameters, ", ", [&](const ApiParameter& own) {
        if (own.type.is_spread)
            return formatted("params ReadOnlySpan<{}> {}", type_name(own.type, true), identifier(own.name));
        return formatted("{} {}{}", or_null(own.type, true), identifier(own.name),
                         index++ < overload.required ? "" : " = null");
    });
    const bool is_generic =
        std::ranges::any_of(overload.parameters, [](const auto& own) { return own.type.name == any_struct; });
    const bool is_read = overload.receiver && overload.name == id_property;
    return formatted("{}    public {}{} {}{} =>\n        {};\n", summary(overload.doc), is_static ? "static " : "",
                     or_null(result, false), identifier(overload.name),
                     is_read      ? ""
                     : is_generic ? formatted("<T>({}) where T : struct, INumbers", parameters)
                                  : formatted("({})", parameters),
                     result.kind == Kind::nothing ? call : reading(result, call));
}

std::string record_of(const ApiType& type) {
    std::vector<ApiParameter> members;
    for (const auto& [name, part] : std::views::zip(type.words, type.parts)) members.emplace_back(name, part);
    // Only the last ones can have defaults.
    std::size_t index = 0;
    const auto declared = [&](const ApiParameter& own) {
        const bool is_required = std::ranges::any_of(std::span(members).subspan(index++),
                                                     [](const auto& later) { return !later.type.is_optional; });
        return formatted("{} {}{}", or_null(own.type, false), identifier(own.name), is_required ? "" : " = default");
    };
    const std::string text = formatted(
        "public partial record {0}({1}) : IRecord\n{{\n    Members IRecord.Members => {2};\n"
        "    internal static {0} From(Value map) => new({3});\n}}\n",
        managed::record_name(type), joined(members, ", ", declared), members_of(members),
        joined(members, ", ",
               [](const ApiParameter& own) { return reading(own.type, formatted("map[\"{}\"]", own.name)); }));
    return scope_of(type).empty() ? text : formatted("public partial class {}\n{{\n{}}}\n", scope_of(type), text);
}

std::string properties_of_nodes(const Registry& registry) {
    const std::size_t get = managed::id_of(registry.api(), registry.api().find("Node.get"));
    const std::size_t set = managed::id_of(registry.api(), registry.api().find("Node.set"));
    std::string text;
    for (const auto& [name, field] : managed::typed_fields(registry)) {
        text += formatted("{}    public {} {}\n    {{\n        get => {};\n", summary(field.doc),
                          or_null(field.type, false), identifier(name),
                          reading(field.type, formatted("Script.Running.Call({}, [this, \"{}\"])", get, name)));
        if (name != id_property)
            text += formatted("        set => Script.Running.Call({}, [this, \"{}\", {}]);\n", set, name,
                              passing(field.type, "value"));
        text += "    }\n";
    }
    return text;
}

bool is_struct(const ApiModule& module) {
    return module.name == "Vector" || module.name == "Quaternion" || module.name == "Color";
}

bool has_objects(const ApiModule& module) { return is_class(module) && !is_struct(module) && module.name != "Node"; }

std::string members_of(const ApiModule& module, const Registry& registry) {
    const Api& api = registry.api();
    std::string text;
    if (has_objects(module)) text += formatted("    internal {}() {{ }}\n", module.name);
    for (const Entry& constant : module.constants)
        if (constant.value.text() || constant.value.as<double>())
            text += formatted("    public const {} {} = {};\n", constant.value.text() ? "string" : "double",
                              identifier(constant.key), text::print(constant.value));
    for (const Overload& overload : managed::overloads_of(api, module, choices))
        text += method_of(overload, !overload.receiver);
    return module.name == "Node" ? text + properties_of_nodes(registry) : text;
}

std::string module_of(const ApiModule& module, const Registry& registry, bool is_also_record) {
    const std::string members = members_of(module, registry);
    if (module.name.empty())
        return formatted(
            "public static partial class Rustic\n{{\n{0}}}\n\npublic static partial class Osier\n{{\n{0}}}\n", members);
    const std::size_t dot = module.name.find('.');
    std::string text = formatted("{}public partial {} {}{}\n{{\n{}}}\n", summary(module.doc, ""),
                                 is_struct(module) ? "record struct"
                                 : is_also_record  ? "record"
                                                   : "class",
                                 module.name.substr(dot + 1), has_objects(module) ? " : EngineObject" : "", members);
    if (dot != std::string::npos)
        text = formatted("public partial class {}\n{{\n{}}}\n", module.name.substr(0, dot), text);
    for (const std::string& name : module.other_names)
        text += formatted("{}public class {} : {} {{ }}\n", summary(module.doc, ""), name, module.name);
    return text;
}

}  // namespace

std::string api_text(const Registry& registry) {
    const Api& api = registry.api();
    const std::map<std::string, const ApiType*> types = named_types(api);
    std::string text(heading), objects;
    for (const auto& [number, module] : std::views::enumerate(api.modules())) {
        text += '\n' + module_of(module, registry, types.contains(module.name));
        if (has_objects(module)) objects += formatted("            {} => new {}(),\n", number, module.name);
    }
    for (const ApiType* type : std::views::values(types))
        if (type->kind == Kind::record) text += '\n' + record_of(*type);
    for (const auto& [receiver, name] :
         {std::pair(Receiver::node, "ScenePath"), {Receiver::engine, "EnginePath"}, {Receiver::file, "FilePath"}})
        text += formatted("\npublic partial class {}\n{{\n{}}}\n", name,
                          joined(managed::overloads_of(api, receiver, choices), "",
                                 [](const Overload& overload) { return method_of(overload, false); }));
    return text + formatted(R"(
namespace OsierHost
{{
    partial class Unpacker
    {{
        private static partial EngineObject ObjectOf(int module) => module switch
        {{
{}            _ => new Opaque(),
        }};
    }}
}}
)",
                            objects);
}

}  // namespace osier::sdk::csharp
