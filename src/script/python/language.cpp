#include "script/language.hpp"
#include "osier/text/printer.hpp"
#include "script/sdk/model.hpp"

namespace osier::sdk::python {
namespace {

using Kind = ApiType::Kind;

constexpr std::string_view fixed_part =
#include "embedded/rustic.pyi.inc"
    ;
constexpr std::string_view to_install =
    "install Python 3.12 or later with its library and headers, and build Osier again";

/// The name of a class, whose own is its module's.
std::string class_name(std::string_view name) { return formatted("{}Object", name); }

bool is_keyword(std::string_view name) {
    return std::ranges::contains(
        std::to_array<std::string_view>({"and", "as", "class", "def", "del", "from", "global", "if", "import", "in",
                                         "is", "lambda", "not", "or", "pass", "with"}),
        name);
}

/// What a function takes is wider than what it gives.
std::string type_name(const ApiType& type, bool is_taken);

std::string or_none(const ApiType& type, bool is_taken) {
    return type_name(type, is_taken) + (type.is_optional ? " | None" : "");
}

std::string spelled_out(const ApiType& type, bool is_taken) {
    if (type.kind == Kind::word)
        return formatted("typing.Literal[{}]",
                         joined(type.words, ", ", [](const std::string& word) { return '"' + word + '"'; }));
    if (type.kind != Kind::record)
        return joined(type.parts, " | ", [&](const ApiType& part) { return type_name(part, is_taken); });
    return "dict[str, typing.Any]";
}

std::string type_name(const ApiType& type, bool is_taken) {
    const auto or_taken = [&](std::string_view given, std::string_view taken) {
        return is_taken ? std::string(taken) : class_name(given);
    };
    if (type.kind == Kind::object) return class_name(type.name);
    if (!type.name.empty()) return type.name + (is_taken && type.kind != Kind::word ? "Like" : "Type");
    switch (type.kind) {
        case Kind::nothing: return "None";
        case Kind::boolean: return "bool";
        case Kind::integer: return "int";
        case Kind::number: return "float";
        case Kind::string: return "str";
        case Kind::bytes: return "str | bytes";
        case Kind::vector2:
        case Kind::vector3: return or_taken("Vector", "abc.Sequence[float]");
        case Kind::quaternion: return or_taken("Quaternion", "abc.Sequence[float]");
        case Kind::color: return or_taken("Color", "abc.Sequence[float] | str");
        case Kind::node: return or_taken("Node", "NodeObject | str | _Path");
        case Kind::list:
            return formatted("{}[{}]", is_taken ? "abc.Sequence" : "builtins.list", type_name(type.parts[0], is_taken));
        case Kind::map:
            return formatted("{}[str, {}]", is_taken ? "abc.Mapping" : "dict", type_name(type.parts[0], is_taken));
        case Kind::callback: return "abc.Callable[..., object]";
        case Kind::either:
        case Kind::record:
        case Kind::word: return spelled_out(type, is_taken);
        default: return "typing.Any";
    }
}

std::string docstring_of(std::string_view doc, std::string_view indent) {
    std::string escaped;
    for (const char letter : doc) escaped.append(letter == '"' || letter == '\\' ? "\\" : "") += letter;
    return formatted("{}\"\"\"{}\"\"\"\n", indent, escaped);
}

std::string named_type(const std::string& name, const ApiType& type) {
    if (type.kind == Kind::word) return formatted("{}Type: typing.TypeAlias = {}\n", name, spelled_out(type, false));
    if (type.kind != Kind::record)
        return formatted("{0}Type: typing.TypeAlias = {1}\n{0}Like: typing.TypeAlias = {2}\n", name,
                         spelled_out(type, false), spelled_out(type, true));
    std::string given = formatted("class {}Type(dict[str, typing.Any]):\n", name), taken;
    for (const auto& [member, part] : std::views::zip(type.words, type.parts)) {
        const bool is_of_dicts = member == "keys" || member == "values" || member == "items";
        if (!is_keyword(member) && !is_of_dicts) given += formatted("    {}: {}\n", member, or_none(part, false));
        taken += formatted("\"{}\": typing.{}[{}], ", member, part.is_optional ? "NotRequired" : "Required",
                           type_name(part, true));
    }
    return formatted(
        "{0}    ...\n_{1} = typing.TypedDict(\"_{1}\", {{{2}}})\n{1}Like: typing.TypeAlias = _{1} | {1}Type\n", given,
        name, taken);
}

std::string definition_of(const ApiFunction& function, std::string_view name, std::span<const ApiParameter> parameters,
                          std::string_view indent) {
    // One that comes before a required one can only be None.
    const auto required = std::ranges::find_last_if(
        parameters, [](const ApiParameter& own) { return !own.type.is_optional && !own.type.is_spread; });
    std::vector<std::string> written(indent.empty() ? 0 : 1, "self");
    const bool takes_any_number = !parameters.empty() && parameters.back().type.is_spread;
    for (const ApiParameter& own : parameters.first(parameters.size() - (takes_any_number ? 1 : 0)))
        written.push_back(formatted("{}{}: {}{}", own.name, is_keyword(own.name) || own.name == "self" ? "_" : "",
                                    or_none(own.type, true),
                                    required.empty() || &own > &required.front() ? " = ..." : ""));
    if (!written.empty()) written.emplace_back("/");
    if (takes_any_number) written.push_back("*values: " + type_name(parameters.back().type, true));
    const ApiType& result = function.result;
    return formatted("{}def {}({}) -> {}:\n{}", indent, name, joined(written, ", ", std::identity()),
                     result.is_spread && !forwards(function) ? formatted("builtins.list[{}]", type_name(result, false))
                                                             : or_none(result, false),
                     docstring_of(doc_of(function), std::string(indent) + "    "));
}

std::string member_of(const ApiFunction& function, std::string_view name, std::span<const ApiParameter> parameters) {
    std::string whole = definition_of(function, name, parameters, "    ");
    if (!function.may_omit_node) return whole;
    return formatted("    @typing.overload\n{}    @typing.overload\n{}", whole,
                     definition_of(function, name, parameters.subspan(1), "    "));
}

std::string class_of(const ApiModule& module, const Registry& registry) {
    const std::string_view letters = module.name == "Color"        ? "rgba"
                                     : module.name == "Quaternion" ? "xyzw"
                                     : module.name == "Vector"     ? "xyz"
                                                                   : "";
    std::string text = formatted("class {}{}:\n{}", class_name(module.name), letters.empty() ? "" : "(_Numbers)",
                                 docstring_of(module.doc, "    "));
    for (const char letter : letters) text += formatted("    {}: float\n", letter);
    for (const ApiFunction* function : module.functions)
        if (function->is_method())
            text += (is_property(*function) ? "    @property\n" : "") +
                    member_of(*function, function->name, written_parameters(*function));
    if (module.name != "Node") return text;
    for (const auto& [name, field] : node_fields(registry))
        if (!is_keyword(name))
            text += formatted(
                "    @builtins.property\n    def {0}(self) -> {1}:\n{2}    @{0}.setter\n    def {0}(self, value: {3}, "
                "/) -> None: ...\n",
                name, or_none(field.type, false), docstring_of(field.doc, "        "), or_none(field.type, true));
    return text;
}

std::string module_of(const ApiModule& module, const Api& api) {
    const auto type_of = [](std::string name) {
        return std::ranges::replace(name, '.', '_'), formatted("_{}Module", name);
    };
    std::string text = formatted("class {}:\n{}", type_of(module.name), docstring_of(module.doc, "    "));
    for (const Entry& constant : module.constants)
        text += formatted(
            "    {}: {}\n", constant.key,
            constant.value.text() ? formatted("typing.Literal[{}]", text::print(constant.value)) : "typing.Any");
    for (const ApiFunction* function : module.functions) {
        text += member_of(*function, function->name, function->parameters);
        if (function->name == "new") text += member_of(*function, "__call__", function->parameters);
    }
    for (const ApiModule& inner : api.modules())
        if (inner.name.starts_with(module.name + '.'))
            text += formatted("    {}: {}\n", inner.name.substr(module.name.size() + 1), type_of(inner.name));
    if (!module.name.contains('.')) text += formatted("{}: {}\n", module.name, type_of(module.name));
    for (const std::string& name : module.other_names) text += formatted("{}: {}\n", name, type_of(module.name));
    return text;
}

SdkFiles stubs(const Registry& registry) {
    const Api& api = registry.api();
    std::string text(fixed_part);
    for (const auto& [name, type] : named_types(api)) text += '\n' + named_type(name, *type);
    for (const ApiModule& module : api.modules()) {
        if (is_class(module)) text += '\n' + class_of(module, registry);
        if (!module.name.empty()) text += '\n' + module_of(module, api);
        // Its `print` is Python's own.
        for (const ApiFunction* function : module.functions)
            if (module.name.empty() && function->name != "print")
                text += '\n' + definition_of(*function, function->name, function->parameters, "");
    }
    return {{"python/rustic.pyi", text}, {"python/osier.pyi", "from rustic import *\n"}};
}

/// The standard library, less what only a developer uses.
Result<std::filesystem::path> ship_library(const std::filesystem::path& program, os::Bundle& bundle,
                                           const std::filesystem::path& place) {
    const Result<os::Outcome> asked =
        os::run({{program.string(), "-I", "-c", "import os; print(os.path.dirname(os.__file__), end='')"}});
    if (!asked || asked->status != 0)
        return fail(ErrorCode::system, "Python does not say where its library is", {program.string()});
    const std::filesystem::path library = asked->output, prefix = library.parent_path().parent_path();
    const auto is_unused = [](const std::filesystem::path& path) {
        const std::string name = path.filename().string();
        return std::ranges::any_of(std::array{"__pycache__", "config-", "ensurepip", "idlelib", "pydoc_data",
                                              "site-packages", "test", "tkinter", "turtle", "_test", "_tkinter"},
                                   [&](const char* start) { return name.starts_with(start); });
    };
    // Python finds its library from where its program would be.
    return bundle.mirror(prefix, library.lexically_relative(prefix), place, is_unused).transform([] {
        return std::filesystem::path("bin/python3");
    });
}

}  // namespace
}  // namespace osier::sdk::python

const osier::Language& osier::python_language() {
    // Not from PATH: its library of modules must be that of the version that the plug-in was linked with.
    static const Language language{
        .name = "Python",
        .id = "python",
        .extensions = {".py"},
        .sdk = sdk::python::stubs,
        .find_toolchain = [] { return find_tool("python", "OSIER_PYTHON", {}, sdk::python::to_install); },
        .to_install = sdk::python::to_install,
        .ship = sdk::python::ship_library};
    return language;
}
