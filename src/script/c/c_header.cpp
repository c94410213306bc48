#include "script/c/forms.hpp"

// Writes rustic.h, in which each module is a table of functions.
namespace osier::sdk::native::c {
namespace {

/// Rustic's own orders of arguments. What one of these leaves out is in the function's `…Options` form.
constexpr auto spellings = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"Animation.blend", "node from to options.duration options.easing"},
    {"Animation.ik", "root middle tip target options.pole options.weight options.duration options.easing"},
    {"Animation.lookAt", "node point duration easing"},
    {"Audio.play", "source options.volume options.pitch options.loop"},
    {"Audio.playAt", "source position options.volume options.pitch options.loop"},
    {"Input.action", "name"},
    {"Input.axis", "name"},
    {"Input.key", "name"},
    {"Input.vector", "x y"},
    {"Movement.follow", "node target offset duration easing"},
    {"Path.follow",
     "node path options.duration? options.speed? options.easing options.loop options.pingPong options.orientToPath"},
    {"Physics.explosion", "center radius strength"},
    {"Physics.impulse", "body amount"},
    {"Physics.overlap", "center radius"},
    {"Physics.raycast", "origin direction distance"},
    {"Physics.sphereCast", "origin direction distance radius"},
    {"Timer.every", "interval callback count?"},
    {"Tween.value", "from to timing easing callback"},
});

/// A record that outlives its callback, until `Path.destroy`.
constexpr std::string_view kept_record = "PathData";
/// The class whose methods take its address.
constexpr std::string_view builder_class = "Sequence";

/// A type of C, and the name in its `osier_put_…` and `osier_take_…`.
struct Coded {
    std::string type, codec;
};

Coded coded(const ApiType& type) {
    switch (type.kind) {
        case Kind::boolean: return {"bool", "boolean"};
        case Kind::integer: return {"int64_t", "integer"};
        case Kind::number: return {"double", "number"};
        case Kind::string:
        case Kind::shown:
        case Kind::word: return {"const char*", "text"};
        case Kind::node: return {"const char*", "node"};
        case Kind::bytes: return {"RusticBytes", "bytes"};
        case Kind::vector2: return {"RusticVector2", "vector2"};
        case Kind::vector3: return {"RusticVector3", "vector3"};
        case Kind::color: return {"RusticColor", "color"};
        case Kind::callback:
            if (type.parts.empty()) return {"RusticCallback", "callback"};
            return type.parts[0].is_spread ? Coded{"RusticListener", "listener"}
                                           : Coded{"RusticValueCallback", "value_callback"};
        case Kind::list: {
            const std::string item = capitalised(coded(type.parts[0]).codec);
            return {formatted("Rustic{}List", item), item + "List"};
        }
        case Kind::record:
        case Kind::object:
            if (type.name.empty()) break;
            return {type.name == kept_record ? "RusticPath" : "Rustic" + type.name, type.name};
        case Kind::either:
            if (is_vector(type)) return coded({Kind::vector3});
            if (is_choice(type) && type.parts[1].kind == Kind::record) return coded(type.parts[1]);
            break;
        default: break;
    }
    return {"RusticValue", "any"};
}

/// Whether a pointer stands for it where it may be left out.
bool is_struct(const ApiType& type) {
    return coded(type).type.starts_with("Rustic") && type.kind != Kind::callback && type.kind != Kind::object;
}

bool is_a(const ApiType& type, std::string_view class_name) {
    return type.kind == Kind::object && type.name == class_name;
}

/// An argument's declaration, and the engine's value of it.
struct Written {
    std::string declaration, value;
};

Written written(const Argument& argument) {
    const std::string& name = argument.name;
    const ApiType& type = is_choice(argument.type) ? argument.type.parts[0] : argument.type;
    if (type.kind == Kind::list || (type.is_spread && type.kind != Kind::shown)) {
        const Coded item = coded(type.is_spread ? type : type.parts[0]);
        return {formatted("{0} const* {1}, size_t {1}_count", item.type, name),
                formatted("osier_put_list({0}, {0}_count, sizeof *{0}, osier_put_{1})", name, item.codec)};
    }
    auto [c_type, codec] = coded(type);
    const bool may_be_none = type.is_optional && literal_of(argument.fallback).empty();
    if ((may_be_none && is_struct(type)) || (name == "self" && is_a(type, builder_class)))
        return {formatted("const {}* {}", c_type, name),
                formatted("{0} ? osier_put_{1}({0}) : OSIER_NONE", name, codec)};
    if (may_be_none && (type.kind == Kind::boolean || type.kind == Kind::integer || type.kind == Kind::number))
        codec = "maybe_" + codec, c_type = type.kind == Kind::boolean ? "int" : c_type;
    const std::string value = formatted("osier_put_{}(&{})", codec, name);
    return {c_type + ' ' + name, argument.zero_is_none ? formatted("osier_unless_zero({})", value) : value};
}

std::string record_from(std::span<const Argument> members) {
    const auto pair = [](const Argument& own) {
        return formatted("osier_of_text(\"{}\"), {}", own.member, written(own).value);
    };
    return formatted("osier_record((OsierValue[]){{{}}}, {})", joined(members, ", ", pair), members.size());
}

/// Whether it starts an action, and has no callback of its own to say that it is over.
bool takes_done(const ApiFunction& function) {
    return is_a(function.result, "Operation") && std::ranges::none_of(function.parameters, [](const ApiParameter& own) {
               return is_a(own.type, "Operation") || (own.type.kind == Kind::callback && own.type.parts.empty());
           });
}

std::vector<Form> forms_of(const Api& api, const ApiFunction& function) {
    const Form whole = whole_form(api, function);
    if (whole.name.empty()) return {};
    const std::string_view spelling = spelling_of(function, spellings);
    std::vector forms{spelling.empty() ? whole : spelled(whole, spelling)};
    for (Argument& argument : forms[0].arguments) argument.type.is_optional &= spelling.empty();

    Form options = whole;
    bool has_options = !spelling.empty();
    for (std::size_t index = 0; index < whole.arguments.size(); ++index) {
        const ApiType& type = whole.arguments[index].type;
        if (!is_choice(type)) continue;
        const ApiType& other = type.parts[1];
        if (other.kind == Kind::record && type.parts[0].kind != Kind::string)
            has_options = true, options = other_way(options, index);
        else
            forms.emplace_back(other_way(whole, index)).name +=
                other.kind == Kind::integer ? "At" : capitalised(coded(other).codec);
    }
    if (std::ranges::contains(options.arguments, "Timing", [](const Argument& own) { return own.type.name; }))
        std::erase_if(options.arguments, [](const Argument& own) { return own.name == "easing"; });
    if (has_options) forms.emplace_back(std::move(options)).name += "Options";
    return forms;
}

/// Several numbers are a position, and several values of any kind are most often one.
ApiType result_of(const ApiFunction& function) {
    const ApiType& result = function.result;
    if (!result.is_spread || result.kind == Kind::any) return result;
    return result.kind == Kind::number ? ApiType{Kind::vector3} : ApiType{Kind::list, {}, {result}};
}

/// A function, and its line in its module's table.
struct Defined {
    std::string definition, member;
};

Defined defined(const Api& api, const Form& form, const std::string& symbol) {
    const ApiFunction& function = *form.function;
    std::vector<std::string> declarations;
    declarations.reserve(form.arguments.size() + 1);
    for (const Argument& argument : form.arguments) declarations.push_back(written(argument).declaration);
    if (takes_done(function)) declarations.emplace_back("RusticCallback done");
    const std::string parameters = declarations.empty() ? "void" : joined(declarations, ", ", std::identity());

    const std::vector values =
        passed(form, "OSIER_NONE", [](const Argument& own) { return written(own).value; }, record_from);
    const bool spreads = !values.empty() && function.parameters.back().type.is_spread && !takes_text(function);
    std::string call =
        formatted("osier_call{}({}, {}, {})", spreads ? "_spread" : "", form.id,
                  values.empty() ? "NULL" : formatted("(OsierValue[]){{{}}}", joined(values, ", ", std::identity())),
                  values.size());
    if (takes_done(function))
        call = formatted("osier_then({}, {}, done)", call_id(api, *api.find("Operation.onFinished")), call);
    if (function.result.is_spread && function.result.kind == Kind::any) call = formatted("osier_single({})", call);

    const ApiType result = result_of(function);
    const bool is_step = function.is_method() && is_a(result, builder_class);
    const auto [type, codec] = result.kind == Kind::nothing || is_step ? Coded{"void"} : coded(result);
    // An object is the script's to keep.
    const std::string body = is_step         ? formatted("osier_release({});", call)
                             : codec.empty() ? call + ';'
                             : result.kind == Kind::object
                                 ? formatted("OSIER_RETURN({}, {}, {});", type, codec, call)
                                 : formatted("OSIER_RETURN({}, {}, osier_borrow({}));", type, codec, call);
    return {formatted("OSIER_WRAPPER {} {}({}) {{ {} }}\n", type, symbol, parameters, body),
            formatted("{}    {} (*{})({});\n", comment(doc_of(function), "    "), type, form.name, parameters)};
}

/// The type that the module's `destroy` takes; empty if the engine frees all that it makes.
std::string destroyed_type(const ApiModule& module) {
    if (module.name == "Path") return "RusticPath";
    const bool is_the_engines = std::ranges::contains(
        std::to_array<std::string_view>({"Connection", "Node", "Operation", "Voice"}), module.name);
    return has_handles(module) && !is_the_engines ? "Rustic" + module.name : "";
}

/// Appends the module's functions and its table's type to `text`, and returns that table's initialiser.
std::string write_module(const Api& api, const ApiModule& module, std::string& text) {
    std::string stem = module.name, members;
    std::ranges::replace(stem, '.', '_');
    std::vector<std::string> values;
    for (const Entry& constant : module.constants) {
        if (literal_of(constant.value).empty()) continue;
        members +=
            formatted("    {} {};\n", constant.value.text() ? "const char*" : "double", identifier(constant.key));
        values.push_back(literal_of(constant.value));
    }
    for (const ApiFunction* function : module.functions)
        for (const Form& form : forms_of(api, *function)) {
            const Defined own = defined(api, form, values.emplace_back(formatted("osier_{}__{}", stem, form.name)));
            text += own.definition, members += own.member;
        }
    if (const std::string type = destroyed_type(module); !type.empty()) {
        members +=
            formatted("    /** Frees it now. What was started from it goes on. */\n    void (*destroy)({}*);\n", type);
        values.push_back("osier_destroy_" + module.name);
    }
    for (const ApiModule& inner : api.modules())
        if (const std::size_t dot = inner.name.rfind('.');
            dot != std::string::npos && inner.name.substr(0, dot) == module.name) {
            values.push_back(write_module(api, inner, text));
            members += formatted("    struct osier_{0}_{1}_table {1};\n", stem, inner.name.substr(dot + 1));
        }
    text += formatted("struct osier_{}_table {{\n{}}};\n", stem, members);
    return formatted("{{{}}}", joined(values, ", ", std::identity()));
}

std::string module_of(const Api& api, const ApiModule& module) {
    std::string text = "\n";
    if (module.name.empty()) {
        for (const ApiFunction* function : module.functions)
            for (const Form& form : forms_of(api, *function))
                text += comment(doc_of(*function)) + defined(api, form, form.name).definition;
        return text;
    }
    const std::string values = write_module(api, module, text);
    std::vector<std::string> names{module.name};
    names.append_range(module.other_names);
    if (module.name == "Operation") names.emplace_back("Gameplay");
    for (const std::string& name : names)
        text +=
            formatted("{}OSIER_TABLE struct osier_{}_table {} = {};\n", comment(module.doc), module.name, name, values);
    return text;
}

/// Declares types as they are first needed.
class Types {
public:
    explicit Types(const Api& api) : api_(api) {}

    void declare(const ApiType& type) {
        for (const ApiType& part : type.parts) declare(part);
        const auto [name, codec] = coded(type);
        const bool is_ours =
            type.kind == Kind::list || type.kind == Kind::object || (type.kind == Kind::record && !type.name.empty());
        if (!is_ours || type.name == kept_record || !declared_.insert(codec).second) return;
        if (type.kind == Kind::list) {
            const Coded item = coded(type.parts[0]);
            text += formatted("OSIER_LIST_OF({}, {}, {}, {})\n", name, codec, item.type, item.codec);
        } else if (type.kind == Kind::object) {
            const auto module = std::ranges::find(api_.modules(), type.name, &ApiModule::name) - api_.modules().begin();
            text += formatted("OSIER_HANDLE({}, {})\n", type.name, module);
        } else {
            declare_record(type, name);
        }
    }

    std::string text;

private:
    void declare_record(const ApiType& record, const std::string& name) {
        std::string members, pairs, takes;
        for (const auto& [key, part] : std::views::zip(record.words, record.parts)) {
            const auto [type, codec] = coded(part);
            const std::string member = identifier(key), value = formatted("osier_put_{}(&own->{})", codec, member);
            members += formatted("    {} {};\n", type, member);
            pairs += formatted("osier_of_text(\"{}\"), {}, ", key,
                               part.is_optional ? formatted("osier_unless_zero({})", value) : value);
            takes += formatted("    osier_take_{}(osier_member(value, \"{}\"), &own->{});\n", codec, key, member);
        }
        if (std::ranges::any_of(api_.functions(), [&](const ApiFunction& own) {
                return own.result.is_optional && own.result.name == record.name;
            })) {
            const std::string_view flag = record.name == "Hit" ? "hit" : "found";
            members += formatted("    bool {}; /**< False where the other languages get nil. */\n", flag);
            takes += formatted("    own->{} = true;\n", flag);
        }
        text += formatted(
            "\ntypedef struct {{\n{0}}} {1};\n"
            "OSIER_PUT({2}) {{\n    const {1}* own = from;\n    return osier_record((OsierValue[]){{{3}}}, {4});\n}}\n"
            "OSIER_TAKE({2}) {{\n    {1}* own = to;\n    if (value.kind != OSIER_MAP) return;\n{5}}}\n",
            members, name, record.name, pairs, record.words.size(), takes);
    }

    const Api& api_;
    std::set<std::string> declared_;
};

}  // namespace
}  // namespace osier::sdk::native::c

std::string osier::sdk::native::c_header(const Registry& registry) {
    const Api& api = registry.api();
    c::Types types(api);
    std::string text;
    for (const ApiFunction& function : api.functions()) {
        types.declare(c::result_of(function));
        for (const ApiParameter& parameter : function.parameters) types.declare(parameter.type);
    }
    for (const ApiModule& module : api.modules())
        if (!module.name.contains('.')) text += c::module_of(api, module);
    text += "\n/* The fields of nodes: `osier_get_position(node)` and `osier_set_position(node, value)`. */\n";
    for (const auto& [name, field] : node_fields(registry)) {
        types.declare(field.type);
        const auto [type, codec] = c::coded(field.type);
        text += formatted("{}OSIER_FIELD({}, {}, {})\n", comment(field.doc), name, type, codec);
    }
    return formatted(
        "/* Osier's API for scripts in C. Written by `osier sdk`. */\n#pragma once\n\n#include <rustic_base.h>\n\n"
        "enum {{ OSIER_NODE_GET = {}, OSIER_NODE_SET = {} }};\n{}typedef RusticTiming RusticMotionOptions;\n{}",
        call_id(api, *api.find("Node.get")), call_id(api, *api.find("Node.set")), types.text, text);
}
