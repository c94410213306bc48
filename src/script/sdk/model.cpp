#include "script/sdk/model.hpp"

namespace osier::sdk {
namespace {

using Kind = ApiType::Kind;

ApiType type_of_field(const Field& field) {
    static const std::map<std::string_view, ApiType> known{{"bool", {Kind::boolean}},
                                                           {"int", {Kind::integer}},
                                                           {"float", {Kind::number}},
                                                           {"double", {Kind::number}},
                                                           {"string", {Kind::string}},
                                                           {"text", {Kind::string}},
                                                           {"vec2", {Kind::vector2}},
                                                           {"vec3", {Kind::vector3}},
                                                           {"quat", {Kind::quaternion}},
                                                           {"color", {Kind::color}},
                                                           {"node", {.kind = Kind::node, .is_optional = true}},
                                                           {"float[]", {Kind::list, {}, {{Kind::number}}}}};
    const auto found = known.find(field.type);
    return found != known.end() ? found->second : ApiType{field.type.starts_with("enum") ? Kind::string : Kind::any};
}

}  // namespace

std::map<std::string, const ApiType*> named_types(const Api& api) {
    std::map<std::string, const ApiType*> found;
    const auto add = [&](this const auto& self, const ApiType& type) -> void {
        if (!type.name.empty() && type.kind != Kind::object) found.try_emplace(type.name, &type);
        for (const ApiType& part : type.parts) self(part);
    };
    for (const ApiFunction& function : api.functions()) {
        add(function.result);
        for (const ApiParameter& parameter : function.parameters) add(parameter.type);
    }
    return found;
}

std::span<const ApiParameter> written_parameters(const ApiFunction& function) {
    return std::span(function.parameters).subspan(function.is_method() ? 1 : 0);
}

std::string doc_of(const ApiFunction& function) {
    return function.same_as.empty() ? function.doc : formatted("The same as `{}`.", function.same_as);
}

bool is_property(const ApiFunction& function) { return function.is_method() && function.name == id_property; }

bool takes_text(const ApiFunction& function) {
    return !function.parameters.empty() && function.parameters[0].type.kind == Kind::shown;
}

bool forwards(const ApiFunction& function) {
    return function.result.is_spread && function.result.kind == ApiType::Kind::any;
}

bool is_class(const ApiModule& module) { return std::ranges::any_of(module.functions, &ApiFunction::is_method); }

std::map<std::string, NodeField> node_fields(const Registry& registry) {
    std::map<std::string, NodeField> fields{
        {"name", {{Kind::string}, "Its name."}},
        {"id", {{Kind::string}, "Its entity id, which cannot be changed."}},
        {"tags", {{Kind::list, {}, {{Kind::string}}}, "Its tags."}},
        {"script", {{}, "The path of its script, or a list of them."}},
        {"script_vars", {{Kind::map, {}, {{}}}, "What its scripts read with `getVar`."}}};
    for (const TypeInfo& type : registry.types())
        for (const Field& field : type.fields) {
            const ApiType own = type_of_field(field);
            ApiType& known = fields.try_emplace(field.name, own, field.doc).first->second.type;
            if (known.kind != own.kind) known = {};
        }
    return fields;
}

}  // namespace osier::sdk
