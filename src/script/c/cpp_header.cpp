#include "script/c/forms.hpp"

// Writes rustic.hpp, in which modules are namespaces and handles are classes.
namespace osier::sdk::native::cpp {
namespace {

/// Rustic's overloads that take options by position.
constexpr auto spellings = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"Animation.blend", "node from to options.duration options.easing"},
    {"Animation.ik", "root middle tip target options.pole options.weight options.duration options.easing"},
    {"Audio.play", "source options.volume options.pitch options.loop"},
    {"Audio.playAt", "source position options.volume options.pitch options.loop"},
    {"Path.follow", "node path options.duration options.easing options.loop options.pingPong options.orientToPath"},
});
constexpr std::string_view follow_speed =
    "node path options.speed options.easing options.loop options.pingPong options.orientToPath";

/// The classes of canonical paths, by Receiver.
constexpr auto path_classes = std::to_array<std::string_view>({"ScenePath", "EnginePath", "FilePath"});

/// As a result or a member, when it is there.
std::string plain_type(const ApiType& type) {
    switch (type.kind) {
        case Kind::nothing: return "void";
        case Kind::boolean: return "bool";
        case Kind::integer: return "std::int64_t";
        case Kind::number: return "double";
        case Kind::string:
        case Kind::bytes:
        case Kind::word: return "std::string";
        case Kind::vector2: return "RusticVector2";
        case Kind::vector3: return "RusticVector3";
        case Kind::quaternion: return "RusticQuaternion";
        case Kind::color: return "RusticColor";
        case Kind::node: return "Rustic::Node";
        case Kind::list: return formatted("std::vector<{}>", plain_type(type.parts[0]));
        case Kind::map: return "Osier::Map";
        case Kind::record:
        case Kind::object: return type.name.empty() ? "Osier::Value" : "Rustic::" + type.name;
        case Kind::either:
            if (is_vector(type)) return "Osier::Point";
            return is_choice(type) && type.parts[1].kind == Kind::record ? plain_type(type.parts[1]) : "Osier::Value";
        default: return "Osier::Value";
    }
}

/// Handles and values have a nil of their own, and an empty list will do for none.
std::string given_type(const ApiType& type) {
    const std::string plain = plain_type(type);
    const bool has_nil = plain == "Osier::Value" || type.kind == Kind::node || type.kind == Kind::object ||
                         type.kind == Kind::list || type.kind == Kind::map;
    return type.is_optional && !has_nil ? formatted("std::optional<{}>", plain) : plain;
}

std::string result_type(const ApiType& result) {
    if (!result.is_spread || result.kind == Kind::any) return given_type(result);
    return result.kind == Kind::number ? "Osier::Point" : formatted("std::vector<{}>", plain_type(result));
}

/// Whether each of its two types has an overload. Numbers, booleans and text convert too freely for that.
bool is_overloaded(const ApiType& type) {
    return is_choice(type) && (type.parts[1].kind == Kind::record || type.parts[1].kind == Kind::object);
}

std::string taken_type(const ApiType& type) {
    if (is_overloaded(type)) return taken_type(type.parts[0]);
    if (is_vector(type)) return "const Osier::Vector&";
    switch (type.kind) {
        case Kind::boolean:
        case Kind::integer:
        case Kind::number: return given_type(type);
        case Kind::string:
        case Kind::bytes:
        case Kind::word: return "const Osier::Text&";
        case Kind::vector2:
        case Kind::vector3: return "const Osier::Vector&";
        case Kind::color: return "const Osier::Color&";
        case Kind::record: return formatted("const {}&", plain_type(type));
        case Kind::callback:
            if (type.parts.empty()) return "const Osier::Callback&";
            return type.parts[0].is_spread ? "const Osier::Listener&" : "const Osier::ValueCallback&";
        default: return formatted("const {}&", given_type(type));
    }
}

std::string declaration_of(const Form& form, const Argument& argument, bool has_default) {
    // Text converts to a node and to a voice alike, so it is left to the overload for nodes, which passes it on.
    if (argument.type.kind == Kind::object && is_choice(form.function->parameters[argument.place].type))
        return formatted("const std::same_as<{}> auto& {}", plain_type(argument.type), argument.name);
    if (argument.type.is_spread) return "const auto&... " + argument.name;
    ApiType type = argument.type;
    const std::string fallback = literal_of(argument.fallback);
    type.is_optional &= fallback.empty();
    return formatted("{} {}{}", taken_type(type), argument.name,
                     !has_default ? "" : " = " + (fallback.empty() ? "{}" : fallback));
}

std::string value_from(const Argument& argument) {
    if (argument.type.kind != Kind::shown) return argument.name + (argument.type.is_spread ? "..." : "");
    return argument.type.is_spread ? formatted("Osier::Value({}).text()...", argument.name) : argument.name + ".text()";
}

std::string record_from(std::span<const Argument> members) {
    const auto pair = [](const Argument& own) { return formatted("\"{}\", {}", own.member, own.name); };
    return formatted("Osier::detail::record({{{}}})", joined(members, ", ", pair));
}

std::vector<Form> forms_of(const Api& api, const ApiFunction& function) {
    const Form whole = whole_form(api, function);
    if (whole.name.empty()) return {};
    std::vector forms{whole};
    for (std::size_t index = 0; index < whole.arguments.size(); ++index)
        if (is_overloaded(whole.arguments[index].type))
            for (const Form& form : std::vector(forms)) forms.push_back(other_way(form, index));
    const auto add = [&](std::string_view spelling) -> Form& {
        Form& form = forms.emplace_back(spelled(whole, spelling));
        // Its first option tells it from the overload that takes a record.
        std::ranges::find_if(form.arguments, [](const Argument& own) {
            return !own.member.empty();
        })->type.is_optional = false;
        return form;
    };
    if (const std::string_view spelling = spelling_of(function, spellings); !spelling.empty()) add(spelling);
    if (function.full_name() == "Path.follow") add(follow_speed).name += "Speed";
    return forms;
}

/// How a function is declared.
struct Setting {
    std::string_view prefix = "inline ", suffix;
    std::size_t own_place = std::string::npos;  ///< The parameter that `*this` is given for.
};

std::string definition_of(const Form& form, const Setting& setting) {
    std::vector<std::string> declarations;
    for (bool has_default = true; const Argument& argument : std::views::reverse(form.arguments)) {
        if (argument.place == setting.own_place) continue;
        has_default &= argument.type.is_optional && argument.type.kind != Kind::callback;
        declarations.insert(declarations.begin(), declaration_of(form, argument, has_default));
    }
    const auto value_of = [&](const Argument& own) {
        return own.place == setting.own_place ? "*this" : value_from(own);
    };
    const ApiType& result = form.function->result;
    const std::string type = result_type(result);
    std::string call = formatted("Osier::detail::call({}, {{{}}})", form.id,
                                 joined(passed(form, "nullptr", value_of, record_from), ", ", std::identity()));
    if (result.is_spread && result.kind == Kind::any) call = formatted("Osier::detail::single({})", call);
    if (result.kind != Kind::nothing) call = formatted("return {}.template as<{}>()", call, type);
    return formatted("{}    {}{} {}({}){} {{ {}; }}\n", comment(doc_of(*form.function), "    "), setting.prefix, type,
                     form.name, joined(declarations, ", ", std::identity()), setting.suffix, call);
}

std::string definitions_of(const Api& api, const ApiFunction& function, const Setting& setting) {
    return joined(forms_of(api, function), "", [&](const Form& form) { return definition_of(form, setting); });
}

std::string class_of(const Registry& registry, const ApiModule& module) {
    const bool is_node = module.name == "Node";
    std::string text = formatted("{0}struct {1} : Osier::{2}<{1}> {{\n    using {2}::{2};\n", comment(module.doc),
                                 module.name, is_node || module.name == "Voice" ? module.name + "Handle" : "Handle");
    for (const ApiFunction* function : module.functions)
        if (is_of_handle(*function)) text += definitions_of(registry.api(), *function, {"", " const", 0});
    if (is_node)
        for (const auto& [name, field] : node_fields(registry))
            text += formatted(
                "{0}    {1} get_{2}() const {{ return field<{1}>(\"{2}\"); }}\n"
                "    void set_{2}({3} value) const {{ set_field(\"{2}\", value); }}\n",
                comment(field.doc, "    "), given_type(field.type), name, taken_type(field.type));
    return text + "};\n\n";
}

std::string path_class_of(const Api& api, Receiver receiver, const CanonicalFunctions& canonical) {
    std::string text = formatted("struct {0} : Osier::PathOf<{0}> {{\n", path_classes[std::to_underlying(receiver)]);
    const bool is_engine = receiver == Receiver::engine;
    if (is_engine) text += "    FilePath files;\n";
    for (const auto& [name, own] : canonical[std::to_underlying(receiver)])
        for (Form& form : forms_of(api, *own.function)) {
            // A path is no voice, and has no name for a nested module's function or for `followSpeed`.
            const bool is_other = name.contains('.') || form.name != function_name(api, *own.function) ||
                                  (!is_engine && form.arguments[own.place].type.kind == Kind::object);
            form.name = identifier(name);
            if (!is_other)
                text += definition_of(
                    form, {"template <class = void> ", " const", is_engine ? std::string::npos : own.place});
        }
    return text + "};\n\n";
}

std::string struct_of(const ApiType& record) {
    std::string members, pairs, takes;
    for (const auto& [key, part] : std::views::zip(record.words, record.parts)) {
        const std::string member = identifier(key);
        const bool may_be_empty = part.is_optional && part.kind == Kind::list;
        members += formatted("    {} {};\n", given_type(part), member);
        pairs +=
            formatted("\"{}\", {}, ", key,
                      may_be_empty ? formatted("{0}.empty() ? Osier::Value() : Osier::Value({0})", member) : member);
        takes += formatted("from.get(\"{}\").as<{}>(), ", key, given_type(part));
    }
    return formatted(
        "struct {0} {{\n{1}\n    Osier::Value to_value() const {{ return Osier::detail::record({{{2}}}); }}\n"
        "    static {0} from_value(const Osier::Value& from) {{ return {{{3}}}; }}\n}};\n\n",
        record.name, members, pairs, takes);
}

/// Rustic writes these with a dot: `rustic.entity_id()`, `Game.scene.Find(…)`.
bool is_an_object(const ApiModule& module) { return module.name == "Game" || module.name != capitalised(module.name); }

std::string object_type_of(const Api& api, const ApiModule& module) {
    std::string name = module.name, inner_types, text;
    std::ranges::replace(name, '.', '_');
    for (const ApiFunction* function : module.functions) text += definitions_of(api, *function, {"static "});
    for (const ApiModule& inner : api.modules())
        if (const std::size_t dot = inner.name.rfind('.');
            dot != std::string::npos && inner.name.substr(0, dot) == module.name) {
            inner_types += object_type_of(api, inner);
            text += formatted("    Rustic_{0}_{1} {1};\n", name, inner.name.substr(dot + 1));
        }
    return formatted("{}struct Rustic_{} {{\n{}}};\n", inner_types, name, text);
}

/// Its functions, and the records that they use: `Physics::Hit`.
std::string members_of(const Api& api, const ApiModule& module) {
    std::set<std::string> records;
    const auto note = [&](this const auto& self, const ApiType& type) -> void {
        if (type.kind == Kind::record && !type.name.empty()) records.insert(type.name);
        for (const ApiType& part : type.parts) self(part);
    };
    std::string text;
    for (const Entry& constant : module.constants)
        if (const std::string literal = literal_of(constant.value); !literal.empty())
            text += formatted("    inline constexpr auto {} = {};\n", identifier(constant.key), literal);
    for (const ApiFunction* function : module.functions) {
        if (is_of_handle(*function)) continue;
        text += definitions_of(api, *function, {});
        note(function->result);
        for (const ApiParameter& parameter : function->parameters) note(parameter.type);
    }
    for (const std::string& name : records) text += formatted("    using {0} = Rustic::{0};\n", name);
    return text;
}

std::string module_of(const Api& api, const ApiModule& module) {
    if (module.name.empty()) return members_of(api, module);
    if (const std::size_t dot = module.name.find('.'); dot != std::string::npos) {
        const auto outer = std::ranges::find(api.modules(), module.name.substr(0, dot), &ApiModule::name);
        if (outer != api.modules().end() && is_an_object(*outer)) return "";
    }
    std::string text, name;
    if (is_an_object(module)) {
        text = object_type_of(api, module) + comment(module.doc);
        text += formatted("inline constexpr Rustic_{0} {0};\n", module.name);
        for (const std::string& other : module.other_names)
            text += formatted("inline constexpr Rustic_{} {};\n", module.name, other);
        return text;
    }
    const std::string members = members_of(api, module);
    if (members.empty() && has_handles(module)) return formatted("using {0} = Rustic::{0};\n", module.name);
    for (const char letter : module.name) name += letter == '.' ? "::" : std::string{letter};
    text = formatted("{}namespace {} {{\n{}}}\n", comment(module.doc), name, members);
    for (const std::string& other : module.other_names) text += formatted("namespace {} = {};\n", other, name);
    return text;
}

}  // namespace
}  // namespace osier::sdk::native::cpp

std::string osier::sdk::native::cpp_header(const Registry& registry) {
    const Api& api = registry.api();
    std::string names, types, modules;
    for (const ApiModule& module : api.modules()) {
        modules += '\n' + cpp::module_of(api, module);
        if (!has_handles(module)) continue;
        names += formatted("struct {};\n", module.name);
        types += cpp::class_of(registry, module);
    }
    for (const ApiType* record : records_of(api)) {
        names += formatted("struct {};\n", record->name);
        types += cpp::struct_of(*record);
    }
    const CanonicalFunctions canonical = canonical_functions(api);
    for (const Receiver receiver : {Receiver::node, Receiver::file, Receiver::engine})
        types += cpp::path_class_of(api, receiver, canonical);
    return formatted(R"(// Osier's API for scripts in C++. Written by `osier sdk`.
#pragma once

#define OSIER_NODE_GET {}
#define OSIER_NODE_SET {}
#include <rustic_base.hpp>

/// The API's classes and records. Within one struct, their functions can use each other in any order.
struct Rustic {{
{}
{}}};

using MotionOptions = Rustic::Timing;
using RusticMotionOptions = Rustic::Timing;

/// Canonical paths: `game.scene["Level"]["Door"].moveTo(…)`.
inline const struct {{
    Rustic::ScenePath scene{{{{"scene://"}}}};
    Rustic::EnginePath rustic{{{{"engine://"}}, {{{{"res://"}}}}}}, osier = rustic;
}} game;
{})",
                     call_id(api, *api.find("Node.get")), call_id(api, *api.find("Node.set")), names, types, modules);
}
