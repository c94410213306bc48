#include "script/c/forms.hpp"

#include <cassert>

#include "osier/text/printer.hpp"

namespace osier::sdk::native {
namespace {

/// What takes anything for the sake of the dynamic languages is declared as what is usually given.
ApiType usual_type(const ApiParameter& parameter) {
    const ApiType& type = parameter.type;
    const bool is_text = (type.kind == Kind::any && (parameter.name == "path" || parameter.name == "source")) ||
                         (type.kind == Kind::color && parameter.name == "text");
    if (is_text) return {.kind = Kind::string, .is_optional = type.is_optional};
    return type.name == "Mixable" && parameter.name == "x" ? ApiType{Kind::number} : type;
}

}  // namespace

Form whole_form(const Api& api, const ApiFunction& function) {
    Form form{&function, call_id(api, function), function_name(api, function)};
    for (const ApiParameter& parameter : function.parameters)
        form.arguments.emplace_back(identifier(parameter.name), usual_type(parameter), parameter.fallback,
                                    form.arguments.size());
    return form;
}

Form spelled(const Form& whole, std::string_view spelling) {
    Form form{whole.function, whole.id, whole.name};
    for (const auto piece : std::views::split(spelling, ' ')) {
        std::string_view word(piece);
        const bool zero_is_none = word.ends_with('?');
        word.remove_suffix(zero_is_none ? 1 : 0);
        const std::size_t dot = word.find('.');
        const auto own = std::ranges::find(whole.arguments, word.substr(0, dot), &Argument::name);
        assert(own != whole.arguments.end() && "a spelling names parameters of its function");
        Argument& argument = form.arguments.emplace_back(*own);
        argument.zero_is_none = zero_is_none;
        if (dot == std::string_view::npos) continue;
        argument.name = argument.member = word.substr(dot + 1);
        const auto member = std::ranges::find(own->type.words, argument.member) - own->type.words.begin();
        argument.type = own->type.parts.at(static_cast<std::size_t>(member));
    }
    return form;
}

Form other_way(Form form, std::size_t index) {
    Argument& argument = form.arguments[index];
    argument.type = ApiType(argument.type.parts[1]);
    argument.fallback = {};
    return form;
}

std::string_view spelling_of(const ApiFunction& function, Spellings spellings) {
    for (const auto& [name, spelling] : spellings)
        if (name == function.full_name() || name == function.same_as) return spelling;
    return {};
}

std::vector<std::string> passed(const Form& form, std::string_view nil,
                                const std::function<std::string(const Argument&)>& value_of,
                                const std::function<std::string(std::span<const Argument>)>& record_of) {
    std::vector<std::string> expressions;
    for (std::size_t place = 0; place < form.function->parameters.size(); ++place) {
        std::vector<Argument> here = form.arguments;
        std::erase_if(here, [&](const Argument& argument) { return argument.place != place; });
        if (here.empty())
            expressions.emplace_back(nil);
        else
            expressions.push_back(here[0].member.empty() ? value_of(here[0]) : record_of(here));
    }
    return expressions;
}

bool is_vector(const ApiType& type) { return type.kind == Kind::either && type.parts[0].kind == Kind::vector2; }

bool is_choice(const ApiType& type) { return type.kind == Kind::either && type.parts.size() == 2 && !is_vector(type); }

std::vector<const ApiType*> records_of(const Api& api) {
    std::vector<const ApiType*> records;
    const auto add = [&](this const auto& self, const ApiType& type) -> void {
        for (const ApiType& part : type.parts) self(part);
        if (type.kind == Kind::record && !type.name.empty() &&
            !std::ranges::contains(records, type.name, &ApiType::name))
            records.push_back(&type);
    };
    for (const auto& [name, type] : named_types(api)) add(*type);
    return records;
}

std::string identifier(std::string_view name) {
    constexpr std::string_view keywords =
        " alignas alignof and asm auto bool break case catch char class concept const constexpr continue default delete"
        " do double else enum explicit export extern false float for friend goto if inline int long mutable namespace"
        " new not operator or private protected public register requires restrict return short signed sizeof static"
        " struct switch template this throw true try typedef typename union unsigned using virtual void volatile while"
        " xor ";
    if (name == "...") return "values";
    return std::string(name) + (keywords.contains(formatted(" {} ", name)) ? "_" : "");
}

std::string function_name(const Api& api, const ApiFunction& function) {
    if (function.name == "new") return api.find(function.module + ".create") ? "" : "create";
    return function.full_name() == "Animation.register" ? "registerClip" : identifier(function.name);
}

std::string capitalised(std::string_view name) {
    std::string text(name);
    if (text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text;
}

std::string comment(std::string_view doc, std::string_view indent) {
    return doc.empty() ? "" : formatted("{}/** {} */\n", indent, fit_for_comment(std::string(doc)));
}

std::string literal_of(const Value& value) {
    return value.text() || value.as<double>() || value.as<bool>() ? text::print(value) : "";
}

}  // namespace osier::sdk::native
