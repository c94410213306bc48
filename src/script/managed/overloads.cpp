#include "script/managed/overloads.hpp"

#include "osier/text/printer.hpp"

namespace osier::managed {
namespace {

using Kind = ApiType::Kind;

bool is_mixable(const ApiType& type) { return type.name == "Mixable"; }

/// So that a call which leaves that parameter out has only one overload to mean.
void require(Overload& overload, std::size_t index) {
    overload.required = std::max(overload.required, index + 1);
    overload.parameters[index].type.is_optional = false;
}

/// Every Mixable of a function is of one type, and so is the value that its callback gets.
void choose_mixable(Overload& overload, const ApiType& choice) {
    if (is_mixable(overload.result)) overload.result = choice;
    for (ApiParameter& parameter : overload.parameters) {
        if (is_mixable(parameter.type)) parameter.type = choice;
        if (parameter.type.kind != Kind::callback) continue;
        for (ApiType& given : parameter.type.parts)
            if (given.kind == Kind::any && !given.is_spread) given = choice;
    }
}

/// Adds an overload for each way to choose the types of the parameters from `index` on.
void expand(const Api& api, const Overload& overload, std::size_t index, Choices choices, std::vector<Overload>& all) {
    if (index >= overload.first_option.value_or(overload.parameters.size())) return all.push_back(overload);
    const ApiType& type = overload.parameters[index].type;
    std::vector<ApiType> offered = choices(type);
    // Where an object is taken, so is its id.
    if (type.kind == Kind::object && api.find(formatted("{}.{}", type.name, id_property)))
        offered.push_back({Kind::string});
    for (bool is_usual = true; const ApiType& choice : offered) {
        Overload chosen = overload;
        if (is_mixable(type)) choose_mixable(chosen, choice);
        chosen.parameters[index].type = choice;
        chosen.parameters[index].type.is_optional = type.is_optional;
        if (!std::exchange(is_usual, false)) require(chosen, index);
        expand(api, chosen, index + 1, choices, all);
    }
}

Overload plain_overload(const Api& api, const ApiFunction& function, std::optional<std::size_t> receiver) {
    Overload overload{.name = function.name,
                      .doc = sdk::doc_of(function),
                      .id = id_of(api, &function),
                      .parameters = function.parameters,
                      .result = function.result,
                      .receiver = receiver};
    if (receiver) overload.parameters.erase(overload.parameters.begin() + static_cast<std::ptrdiff_t>(*receiver));
    for (std::size_t count = 0; ApiParameter& parameter : overload.parameters) {
        ++count;
        if (parameter.name == "...") parameter.name = "arguments";
        if (!parameter.fallback.is_null()) {
            parameter.type.is_optional = true;
            overload.doc += formatted(" By default `{}` is {}.", parameter.name, text::print(parameter.fallback));
        }
        if (!parameter.type.is_optional && !parameter.type.is_spread) overload.required = count;
    }
    return overload;
}

/// With the members of its last parameter in place of that, but for the one called `without`.
Overload with_options_in_order(Overload overload, std::string_view without = "") {
    const ApiType options = overload.parameters.back().type;
    overload.parameters.pop_back();
    overload.first_option = overload.parameters.size();
    for (const auto& [name, type] : std::views::zip(options.words, options.parts)) {
        const bool is_free = !std::ranges::contains(overload.parameters, name, &ApiParameter::name);
        if (name != without && is_free) overload.parameters.emplace_back(name, type);
    }
    if (!without.empty()) require(overload, *overload.first_option);
    return overload;
}

std::vector<Overload> forms_of(Overload plain) {
    if (plain.parameters.empty() || plain.parameters.back().name != "options") return {plain};
    const ApiType options = plain.parameters.back().type;
    if (options.kind != Kind::record) return {plain};
    std::vector<Overload> forms;
    // Those two exclude each other, so each has a function: `follow` and `followSpeed`.
    if (options.words.size() >= 2 && options.words[0] == "duration" && options.words[1] == "speed") {
        forms = {with_options_in_order(plain, "speed"), with_options_in_order(plain, "duration")};
        forms.back().name += "Speed";
    } else {
        forms = {with_options_in_order(plain)};
    }
    require(plain, plain.parameters.size() - 1);
    forms.push_back(std::move(plain));
    return forms;
}

}  // namespace

std::vector<Overload> overloads_of(const Api& api, const ApiModule& module, Choices choices) {
    std::vector<Overload> all;
    for (const ApiFunction* function : module.functions) {
        const auto receiver = function->is_method() ? std::optional<std::size_t>(0) : std::nullopt;
        for (const Overload& form : forms_of(plain_overload(api, *function, receiver)))
            expand(api, form, 0, choices, all);
    }
    return all;
}

std::vector<Overload> overloads_of(const Api& api, Receiver path, Choices choices) {
    std::vector<Overload> all;
    for (const CanonicalFunctions canonical = canonical_functions(api);
         const auto& [name, known] : canonical[std::to_underlying(path)]) {
        if (name.contains('.')) continue;
        Overload overload =
            plain_overload(api, *known.function, path == Receiver::engine ? std::nullopt : std::optional(known.place));
        overload.name = name;
        overload.doc = formatted("As `{}`.", known.function->full_name());
        expand(api, overload, 0, choices, all);
    }
    return all;
}

std::vector<ApiType> usual_choices(const ApiType& type, std::span<const ApiType> mixables) {
    if (is_mixable(type)) return {std::from_range, mixables};
    if (type.kind == Kind::color) return {type, {Kind::string}};
    if (type.kind == Kind::bytes) return {{Kind::string}, type};
    if (type.kind != Kind::either || is_vector(type)) return {type};
    // A node may be null or text, which would suit the other overloads too.
    if (std::ranges::contains(type.parts, Kind::node, &ApiType::kind)) return {{Kind::any}};
    return type.parts;
}

bool is_vector(const ApiType& type) {
    if (type.kind == Kind::either) return std::ranges::all_of(type.parts, is_vector);
    return type.kind == Kind::vector2 || type.kind == Kind::vector3;
}

std::string record_name(const ApiType& type) { return type.name == "Timing" ? "MotionOptions" : type.name; }

std::map<std::string, sdk::NodeField> typed_fields(const Registry& registry) {
    std::map<std::string, bool> is_always_vector;
    for (const TypeInfo& type : registry.types())
        for (const Field& field : type.fields)
            is_always_vector.try_emplace(field.name, true).first->second &=
                field.type == "vec2" || field.type == "vec3";
    std::map<std::string, sdk::NodeField> fields = sdk::node_fields(registry);
    for (auto& [name, field] : fields)
        if (is_always_vector[name]) field.type = {Kind::vector3};
    std::erase_if(fields, [&](const auto& field) { return registry.api().find("Node." + field.first) != nullptr; });
    return fields;
}

std::size_t id_of(const Api& api, const ApiFunction* function) {
    const auto address = [](const ApiFunction& known) { return &known; };
    return static_cast<std::size_t>(std::ranges::find(api.functions(), function, address) - api.functions().begin());
}

std::string markup_of(std::string_view doc, std::string_view code_tag) {
    std::string markup;
    for (bool is_code = false; const char letter : doc) {
        if (letter == '`')
            markup += formatted("<{}{}>", (is_code = !is_code) ? "" : "/", code_tag);
        else if (std::string_view("<>&@*\\\n").contains(letter))
            markup += formatted("&#{};", int{letter});
        else
            markup += letter;
    }
    return markup;
}

}  // namespace osier::managed
