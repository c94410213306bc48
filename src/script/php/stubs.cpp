#include "script/php/stubs.hpp"

#include "osier/text/printer.hpp"
#include "script/sdk/handles.hpp"

namespace osier::sdk::php {
namespace {

using Kind = ApiType::Kind;

/// Rustic has these in variables: `$rustic->entity_id()`, `$Game->scene->Find(…)`.
bool is_variable(std::string_view module) {
    return module == "Game" || module.starts_with("Game.") || (module[0] >= 'a' && module[0] <= 'z');
}

/// PHP has a Generator and a Locale of its own.
std::string class_name(std::string_view module) {
    std::string name(module);
    std::erase(name, '.');
    return is_variable(module)                       ? "OsierModule_" + name
           : name == "Generator" || name == "Locale" ? "Osier" + name
                                                     : name;
}

/// For documentation. What a function takes is wider than what it gives.
std::string type_name(const ApiType& type, bool is_taken) {
    const auto name_of = [&](const ApiType& part) { return type_name(part, is_taken); };
    switch (type.kind) {
        case Kind::nothing: return "void";
        case Kind::boolean: return "bool";
        case Kind::integer: return "int";
        case Kind::number: return "int|float";
        case Kind::string:
        case Kind::bytes: return "string";
        case Kind::word:
            if (type.words.size() > 8) return "string";
            return joined(type.words, "|", [](const std::string& word) { return '\'' + word + '\''; });
        case Kind::vector2: return "array{float, float}";
        case Kind::vector3: return "array{float, float, float}";
        case Kind::quaternion: return "array{float, float, float, float}";
        case Kind::color: return is_taken ? "list<float>|string" : "array{float, float, float, float}";
        case Kind::node: return is_taken ? "Node|string|Osier\\Path" : "Node";
        case Kind::list: return formatted("list<{}>", name_of(type.parts[0]));
        case Kind::map: return formatted("array<string, {}>", name_of(type.parts[0]));
        case Kind::callback: return "callable";
        case Kind::object: return class_name(type.name);
        case Kind::either: return joined(type.parts, "|", name_of);
        case Kind::record:
            return formatted("array{{{}}}",
                             joined(std::views::zip(type.words, type.parts), ", ", [&](const auto& member) {
                                 const auto& [name, part] = member;
                                 return formatted("{}{}: {}", name, part.is_optional ? "?" : "", name_of(part));
                             }));
        default: return "mixed";
    }
}

std::string or_null(const ApiType& type, bool is_taken) {
    const std::string name = type_name(type, is_taken);
    return type.is_optional && name != "mixed" ? name + "|null" : name;
}

/// Null unless it is a number, a boolean or text.
std::string literal_of(const Value& value) {
    if (!value.text()) return value.as<double>() || value.as<bool>() ? text::print(value) : "null";
    std::string quoted = "'";
    for (const char letter : *value.text()) quoted.append(letter == '\'' || letter == '\\' ? "\\" : "") += letter;
    return quoted + '\'';
}

/// The types are in its comment alone, since the engine has more to say of a wrong argument than PHP would.
std::string definition_of(const Api& api, const ApiFunction& function, std::string_view heading, bool has_this) {
    const std::span parameters = std::span(function.parameters).subspan(has_this ? 1 : 0);
    // A parameter that comes before a required one can only be null.
    const auto required = std::ranges::find_last_if(
        parameters, [](const ApiParameter& own) { return !own.type.is_optional && !own.type.is_spread; });
    std::string doc, body, arguments = "\\func_get_args()";
    std::vector<std::string> written;
    for (const ApiParameter& own : parameters) {
        const std::string name = own.type.is_spread ? "...$values" : '$' + own.name;
        const bool has_default = function.may_omit_node || required.empty() || &own > &required.front();
        written.push_back(has_default && !own.type.is_spread ? formatted("{} = {}", name, literal_of(own.fallback))
                                                             : name);
        doc += formatted("     * @param {} {}\n", or_null(own.type, true), name);
        if (own.type.kind == Kind::callback) body += formatted("{0} = Osier\\closure({0}); ", name);
        if (own.type.kind == Kind::shown && !own.type.is_spread) body += formatted("{0} = Osier\\text({0}); ", name);
    }
    if (takes_text(function)) arguments = formatted("\\array_map(Osier\\text(...), {})", arguments);
    if (has_this) arguments = formatted("[$this, ...{}]", arguments);

    std::string call = formatted("Osier\\call({}, {})", call_id(api, function), arguments);
    std::string result = or_null(function.result, false);
    if (function.result.is_spread && function.result.kind == Kind::any)
        call = formatted("Osier\\single({})", call);
    else if (function.result.is_spread)
        result = formatted("list<{}>", result);
    return formatted("\n    /**\n     * {}\n{}     * @return {}\n     */\n    {}({}) {{ {}{}{}; }}\n",
                     fit_for_comment(doc_of(function)), doc, result, heading, joined(written, ", ", std::identity()),
                     body, function.result.kind == Kind::nothing ? "" : "return ", call);
}

std::string class_of(const Registry& registry, const ApiModule& module) {
    const Api& api = registry.api();
    std::string properties, members, makers, getters;
    for (const Entry& constant : module.constants)
        members += formatted("    public const {} = {};\n", constant.key, literal_of(constant.value));
    for (const ApiModule& inner : api.modules())
        if (inner.name.starts_with(module.name + '.')) {
            const std::string name = inner.name.substr(module.name.size() + 1);
            properties += formatted(" * @property-read {} ${}\n", class_name(inner.name), name);
            getters += formatted("'{}' => new {}(), ", name, class_name(inner.name));
        }
    for (const ApiFunction* function : module.functions) {
        const bool is_method = is_of_handle(*function);
        members += definition_of(
            api, *function, formatted("public {}function {}", is_method ? "" : "static ", function->name), is_method);
        if (function->name == "new") makers += definition_of(api, *function, "function " + module.name, false);
        if (!is_property(*function)) continue;
        properties += formatted(" * @property-read {} ${}\n", or_null(function->result, false), function->name);
        getters += formatted("'{0}' => $this->{0}(), ", function->name);
    }
    if (module.name == "Node") {
        for (const auto& [name, field] : node_fields(registry))
            properties +=
                formatted(" * @property {} ${} {}\n", or_null(field.type, false), name, fit_for_comment(field.doc));
        members +=
            "\n    public function __get(string $name): mixed { return $this->get($name); }\n"
            "    public function __set(string $name, mixed $value): void { $this->set($name, $value); }\n"
            "    public function __isset(string $name): bool { return $this->get($name) !== null; }\n"
            "    public function __toString(): string "
            "{ return $this->isValid() ? \"{$this->name} ({$this->type()})\" : '(a destroyed node)'; }\n";
    } else if (!getters.empty()) {
        members += formatted(
            "\n    public function __get(string $name): mixed {{ return match ($name) {{ {}"
            "default => throw new Error(\"{} has no property '$name'\") }}; }}\n",
            getters, module.name);
    }
    std::string text =
        formatted("\n/**\n * {}\n{} */\nclass {}{}\n{{\n{}}}\n{}", fit_for_comment(module.doc), properties,
                  class_name(module.name), has_handles(module) ? " extends Osier\\Handle" : "", members, makers);
    if (!is_variable(module.name))
        for (const std::string& other : module.other_names)
            text += formatted("final class {} extends {} {{}}\n", class_name(other), class_name(module.name));
    return text;
}

}  // namespace

std::string api_file(const Registry& registry) {
    const Api& api = registry.api();
    std::string text, classes, variables;
    for (const auto& [index, module] : std::views::enumerate(api.modules())) {
        if (module.name.empty()) {
            // Its `print` is PHP's own.
            for (const ApiFunction* function : module.functions)
                if (function->name != "print")
                    text += definition_of(api, *function, "function " + function->name, false);
            continue;
        }
        text += class_of(registry, module);
        if (has_handles(module)) classes += formatted("{} => \\{}::class, ", index, class_name(module.name));
        if (!is_variable(module.name) || module.name.contains('.')) continue;
        variables += formatted("${} = ", module.name);
        for (const std::string& other : module.other_names) variables += formatted("${} = ", other);
        variables += formatted("new {}();\n", class_name(module.name));
    }
    return formatted(R"(<?php
// Osier's API for scripts in PHP. Written by `osier sdk`.

namespace Osier {{
/** Those of handles, by the numbers of their modules. */
const CLASSES = [{}];
}}

namespace {{
require_once __DIR__ . '/osier_base.php';
{}
// Every script has these globals.
{}$game = (object) ['scene' => new Osier\Path('scene://'), 'rustic' => new Osier\Path('engine://'), 'osier' => new Osier\Path('engine://')];
}}
)",
                     classes, text, variables);
}

}  // namespace osier::sdk::php
