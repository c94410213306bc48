#include "script/java/api_writer.hpp"

#include "osier/text/printer.hpp"
#include "script/managed/overloads.hpp"

namespace osier::sdk::java {
namespace {

using Kind = ApiType::Kind;
using managed::Overload;

constexpr std::string_view heading = R"(// Written by `osier sdk`.
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What a script extends. Where a node is taken as an Object, it is a Node, an entity id, a path or a name. */
public abstract class Rustic extends OsierBase {
)";

std::string identifier(std::string_view name) {
    static const std::set<std::string_view> taken{
        "abstract", "assert",  "boolean", "break",     "byte",   "case",   "catch",     "char",   "class",  "const",
        "continue", "default", "do",      "double",    "else",   "enum",   "extends",   "false",  "final",  "finally",
        "float",    "for",     "goto",    "if",        "import", "int",    "interface", "long",   "native", "notify",
        "null",     "package", "private", "protected", "public", "return", "short",     "static", "super",  "switch",
        "this",     "throw",   "throws",  "true",      "try",    "void",   "while"};
    // Every object has a `wait` already.
    return name == "new"    ? "create"
           : name == "wait" ? "waitFor"
                            : formatted("{}{}", name, taken.contains(name) ? "_" : "");
}

std::string javadoc(std::string_view doc) {
    return doc.empty() ? "" : formatted("/** {} */\n", managed::markup_of(doc, "code"));
}

std::string indented(std::string_view text) {
    std::string moved;
    for (const char letter : text)
        moved.append(letter != '\n' && (moved.empty() || moved.back() == '\n') ? "    " : "") += letter;
    return moved;
}

bool is_numbers(const ApiType& type) {
    return managed::is_vector(type) || type.kind == Kind::quaternion || type.kind == Kind::color;
}

/// The name of a list that is taken as a List, and not as an array.
constexpr std::string_view collection = "List";

std::vector<ApiType> choices(const ApiType& type) {
    static const std::array<ApiType, 2> mixables{{{Kind::number}, {Kind::vector3}}};
    return managed::usual_choices(type, mixables);
}

/// A type as it is given, where it may be null.
std::string class_name(const ApiType& type) {
    if (is_numbers(type)) return "double[]";
    switch (type.kind) {
        case Kind::boolean: return "Boolean";
        case Kind::integer: return "Long";
        case Kind::number: return "Double";
        case Kind::string:
        case Kind::word: return "String";
        case Kind::bytes: return "byte[]";
        case Kind::node: return "Node";
        case Kind::object: return type.name;
        case Kind::list: return formatted("List<{}>", class_name(type.parts[0]));
        case Kind::map: return formatted("Map<String, {}>", class_name(type.parts[0]));
        case Kind::record: return type.name.empty() ? "Object" : managed::record_name(type);
        default: return "Object";
    }
}

std::string unboxed_name(const ApiType& type) {
    switch (type.kind) {
        case Kind::nothing: return "void";
        case Kind::boolean: return "boolean";
        case Kind::integer: return "long";
        case Kind::number: return "double";
        default: return class_name(type);
    }
}

std::string given_name(const ApiType& type) { return type.is_optional ? class_name(type) : unboxed_name(type); }

/// A number is not boxed even if it is optional, since 1 would not do for a Double. Overloads leave it out.
std::string taken_name(const ApiType& type) {
    switch (type.kind) {
        case Kind::node: return "Object";
        case Kind::list: return type.name == collection ? "List<?>" : taken_name(type.parts[0]) + "[]";
        case Kind::map: return "Map<String, ?>";
        case Kind::callback:
            if (type.parts.empty()) return "Runnable";
            return formatted("Consumer<{}>",
                             type.parts.size() > 1 || type.parts[0].is_spread ? "Object[]" : class_name(type.parts[0]));
        default: return unboxed_name(type);
    }
}

/// An expression of that type, from one that is an Object.
std::string reading(const ApiType& type, const std::string& value, int depth = 0) {
    const auto by = [&](std::string_view function) { return formatted("OsierUnpacker.{}({})", function, value); };
    const std::string name = class_name(type), item = formatted("item${}", depth);
    if (name == "Object") return value;
    if (is_numbers(type)) return by("numbers");
    switch (type.kind) {
        case Kind::integer: return by("integer");
        case Kind::number: return by("number");
        case Kind::string: return by("text");
        case Kind::bytes: return by("bytes");
        case Kind::list:
        case Kind::map:
            return formatted("OsierUnpacker.{}({}, {} -> {})", type.kind == Kind::list ? "list" : "map", value, item,
                             reading(type.parts[0], item, depth + 1));
        case Kind::record: return formatted("OsierUnpacker.record({}, {}::new)", value, name);
        default: return formatted("({}) {}", name, value);
    }
}

/// An expression for the engine, from a parameter.
std::string passing(const ApiParameter& parameter) {
    const ApiType& type = parameter.type;
    std::string name = identifier(parameter.name);
    if (type.kind == Kind::shown) return formatted("OsierPacker.{}({})", type.is_spread ? "shown" : "show", name);
    // An array of two or three would be taken for a vector.
    if (type.kind == Kind::list && type.parts[0].kind == Kind::number)
        return formatted("OsierPacker.itemsOf({})", name);
    if (type.kind != Kind::callback) return name;
    const std::string call = type.parts.empty() ? "run()"
                             : taken_name(type) == "Consumer<Object[]>"
                                 ? "accept(all$)"
                                 : formatted("accept({})", reading(type.parts[0], "OsierUnpacker.argument(all$, 0)"));
    return formatted("OsierPacker.calling({0}, all$ -> {0}.{1})", name, call);
}

/// A list that comes last takes any number of arguments.
std::string declared(std::span<const ApiParameter> parameters) {
    return joined(parameters, ", ", [&](const ApiParameter& own) {
        const bool is_last_list =
            own.type.kind == Kind::list && own.type.name != collection && &own == &parameters.back();
        return formatted("{}{} {}", taken_name(is_last_list ? own.type.parts[0] : own.type),
                         is_last_list || own.type.is_spread ? "..." : "", identifier(own.name));
    });
}

std::string call_of(const Overload& overload, std::span<const ApiParameter> parameters) {
    const bool has_rest = !parameters.empty() && parameters.back().type.is_spread;
    const std::size_t plain =
        std::min(overload.first_option.value_or(parameters.size() - (has_rest ? 1 : 0)), parameters.size());
    std::vector arguments(std::from_range, parameters.first(plain) | std::views::transform(passing));
    if (overload.first_option && plain < parameters.size())
        arguments.push_back(
            formatted("OsierUnpacker.mapOf({})", joined(parameters.subspan(plain), ", ", [](const ApiParameter& own) {
                          return formatted("\"{}\", {}", own.name, passing(own));
                      })));
    if (overload.receiver) {
        arguments.resize(std::max(arguments.size(), *overload.receiver), "null");
        arguments.emplace(arguments.begin() + static_cast<std::ptrdiff_t>(*overload.receiver), "this");
    }
    const std::string array = formatted("new Object[] {{{}}}", joined(arguments, ", ", std::identity()));
    return formatted("OsierScript.call({}, {})", overload.id,
                     has_rest ? formatted("OsierPacker.followedBy({}, {})", array, passing(parameters.back())) : array);
}

std::string method_of(const Overload& overload, std::span<const ApiParameter> parameters, bool is_static) {
    ApiType result = overload.result;
    std::string call = call_of(overload, parameters);
    if (std::exchange(result.is_spread, false)) {
        if (result.kind == Kind::any)
            call = formatted("OsierUnpacker.results({})", call);
        else
            result = result.kind == Kind::number ? ApiType{Kind::vector3} : ApiType{Kind::list, {}, {result}};
    }
    return formatted("{}public {}{} {}({}) {{\n    {};\n}}\n", javadoc(overload.doc), is_static ? "static " : "",
                     given_name(result), identifier(overload.name), declared(parameters),
                     result.kind == Kind::nothing ? call : "return " + reading(result, call));
}

/// Java has no defaults, so there is a method for each number of arguments.
std::string methods_of(const std::vector<Overload>& overloads, bool are_of_object) {
    std::string text;
    std::set<std::string> signatures;
    const auto add = [&](const Overload& overload, std::span<const ApiParameter> parameters) {
        const std::string types = joined(parameters, ",", [](const ApiParameter& own) { return taken_name(own.type); });
        if (signatures.insert(formatted("{}({})", identifier(overload.name), types)).second)
            text += method_of(overload, parameters, !are_of_object && !overload.receiver);
    };
    for (const Overload& overload : overloads)
        for (std::size_t count = overload.required; count <= overload.parameters.size(); ++count) {
            if (count < overload.parameters.size() && overload.parameters[count].type.is_spread) continue;
            std::vector parameters(std::from_range, std::span(overload.parameters).first(count));
            add(overload, parameters);
            // A List would otherwise be taken for the first of any number of arguments.
            if (parameters.empty() || parameters.back().type.kind != Kind::list) continue;
            parameters.back().type = {Kind::list, std::string(collection), {{Kind::any}}};
            add(overload, parameters);
        }
    return text;
}

std::string members_of_record(const ApiType& type) {
    const std::string record = managed::record_name(type);
    std::string text = formatted("public {}() {{}}\n", record);
    std::vector<ApiParameter> required;
    for (const auto& [name, part] : std::views::zip(type.words, type.parts))
        if (!part.is_optional) required.emplace_back(name, part);
    const auto storing = [](const ApiParameter& own) {
        return formatted("    put(\"{}\", {});\n", own.name, passing(own));
    };
    if (!required.empty())
        text += formatted("public {}({}) {{\n{}}}\n", record, declared(required), joined(required, "", storing));
    for (const auto& [name, part] : std::views::zip(type.words, type.parts)) {
        const std::array member{ApiParameter{name, part}};
        text += formatted("public {} {}() {{\n    return {};\n}}\n", given_name(part), identifier(name),
                          reading(part, formatted("get(\"{}\")", name)));
        text += formatted("public {} {}({}) {{\n{}    return this;\n}}\n", record, identifier(name), declared(member),
                          storing(member[0]));
    }
    return text;
}

std::string accessors_of_nodes(const Registry& registry) {
    const std::size_t get = managed::id_of(registry.api(), registry.api().find("Node.get"));
    const std::size_t set = managed::id_of(registry.api(), registry.api().find("Node.set"));
    std::string text;
    for (const auto& [name, field] : managed::typed_fields(registry)) {
        text += formatted(
            "{}public {} {}() {{\n    return {};\n}}\n", javadoc(field.doc), given_name(field.type), identifier(name),
            reading(field.type, formatted("OsierScript.call({}, new Object[] {{this, \"{}\"}})", get, name)));
        if (name == id_property) continue;
        for (const ApiType& choice : choices(field.type)) {
            const std::array value{ApiParameter{"value", choice}};
            text +=
                formatted("{}public void {}({}) {{\n    OsierScript.call({}, new Object[] {{this, \"{}\", {}}});\n}}\n",
                          javadoc(field.doc), identifier(name), declared(value), set, name, passing(value[0]));
        }
    }
    return text;
}

/// Vectors, quaternions and colours are arrays, so their methods are static.
bool has_objects(const ApiModule& module) {
    return is_class(module) && module.name != "Vector" && module.name != "Quaternion" && module.name != "Color";
}

std::string functions_of(const ApiModule& module, const Api& api) {
    std::vector<Overload> overloads = managed::overloads_of(api, module, choices);
    for (Overload& overload : overloads) {
        if (has_objects(module) || !std::exchange(overload.receiver, std::nullopt)) continue;
        overload.parameters.insert(overload.parameters.begin(), {"self", {Kind::vector3}});
        ++overload.required;
    }
    return methods_of(overloads, false);
}

std::string class_of(std::string_view name, std::string_view base, std::string_view members) {
    return formatted("public static class {}{}{} {{\n{}}}\n", name, base.empty() ? "" : " extends ", base,
                     indented(members));
}

/// `record` is the one that has its name, or null.
std::string module_of(const ApiModule& module, const Registry& registry, const ApiType* record) {
    const std::string name = module.name.substr(module.name.find('.') + 1);
    std::string members = record ? members_of_record(*record) : formatted("{}() {{}}\n", name);
    for (const Entry& constant : module.constants)
        if (constant.value.text() || constant.value.as<double>())
            members += formatted("public static final {} {} = {};\n", constant.value.text() ? "String" : "double",
                                 identifier(constant.key), text::print(constant.value));
    members += functions_of(module, registry.api());
    if (module.name == "Node") members += accessors_of_nodes(registry);
    for (const ApiModule& inner : registry.api().modules())
        if (inner.name.starts_with(module.name + '.')) members += module_of(inner, registry, nullptr);
    std::string text = javadoc(module.doc) + class_of(name,
                                                      record                ? "Fields"
                                                      : has_objects(module) ? "EngineObject"
                                                                            : "",
                                                      members);
    for (const std::string& other : module.other_names)
        text += javadoc(module.doc) + class_of(other, name, other + "() {}\n");
    return text;
}

}  // namespace

std::string api_text(const Registry& registry) {
    const Api& api = registry.api();
    std::map<std::string, const ApiType*> records = named_types(api);
    std::erase_if(records, [](const auto& named) { return named.second->kind != Kind::record; });
    std::string text, objects;
    for (const auto& [number, module] : std::views::enumerate(api.modules())) {
        const auto record = records.extract(module.name);
        if (module.name.empty())
            text += functions_of(module, api) + '\n';
        else if (!module.name.contains('.'))
            text += module_of(module, registry, record ? record.mapped() : nullptr) + '\n';
        if (has_objects(module)) objects += formatted("        case {} -> new {}();\n", number, module.name);
    }
    for (const ApiType* record : std::views::values(records))
        text += class_of(managed::record_name(*record), "Fields", members_of_record(*record)) + '\n';
    for (const auto& [receiver, kind] :
         {std::pair(Receiver::node, "Scene"), {Receiver::engine, "Engine"}, {Receiver::file, "File"}})
        text += class_of(formatted("{}Path", kind), formatted("{}Steps", kind),
                         formatted("{}Path(String text) {{\n    super(text);\n}}\n", kind) +
                             methods_of(managed::overloads_of(api, receiver, choices), true)) +
                '\n';
    text += formatted(
        "static EngineObject objectOf(int module) {{\n    return switch (module) {{\n{}"
        "        default -> new EngineObject();\n    }};\n}}\n",
        objects);
    return formatted("{}{}}}\n", heading, indented(text));
}

}  // namespace osier::sdk::java
