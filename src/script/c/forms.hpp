#pragma once

#include "script/sdk/handles.hpp"

// What the headers of C and of C++ are both written from. Neither language has named or untyped arguments, so one
// function of the API may be written in several forms.
namespace osier::sdk::native {

using Kind = ApiType::Kind;

/// One parameter, as a script writes it.
struct Argument {
    std::string name;
    ApiType type;
    Value fallback;
    std::size_t place = 0;  ///< Among the function's own parameters.
    std::string member;     ///< If it is one member of the record in that place.
    bool zero_is_none = false;
};

struct Form {
    const ApiFunction* function = nullptr;
    std::size_t id = 0;
    std::string name;
    std::vector<Argument> arguments;
};

/// Every parameter, in order.
[[nodiscard]] Form whole_form(const Api& api, const ApiFunction& function);
/// With only those that `spelling` lists, in its order: `options.loop` is a member, and `count?` is left out if 0.
[[nodiscard]] Form spelled(const Form& whole, std::string_view spelling);
/// With its argument at `index` as the second of the two types that it can be.
[[nodiscard]] Form other_way(Form form, std::size_t index);

/// Names of functions, each with a spelling for `spelled`.
using Spellings = std::span<const std::pair<std::string_view, std::string_view>>;
/// Under its own name or the one that it is the same as; else empty.
[[nodiscard]] std::string_view spelling_of(const ApiFunction& function, Spellings spellings);

/// The expressions that give the function's own parameters. `record_of` is handed keys and values in turn.
[[nodiscard]] std::vector<std::string> passed(const Form& form, std::string_view nil,
                                              const std::function<std::string(const Argument&)>& value_of,
                                              const std::function<std::string(std::span<const Argument>)>& record_of);

/// Of two numbers or three.
[[nodiscard]] bool is_vector(const ApiType& type);
/// Whether it is one of two types, and not a vector.
[[nodiscard]] bool is_choice(const ApiType& type);
/// Each comes after those that it holds.
[[nodiscard]] std::vector<const ApiType*> records_of(const Api& api);
/// With a `_` after a keyword of either language.
[[nodiscard]] std::string identifier(std::string_view name);
/// Empty for `new` in a module that has a `create` already.
[[nodiscard]] std::string function_name(const Api& api, const ApiFunction& function);
[[nodiscard]] std::string capitalised(std::string_view name);
/// A line that documents what follows it.
[[nodiscard]] std::string comment(std::string_view doc, std::string_view indent = "");
/// A constant of the API in either language; empty unless it is a number, a boolean or text.
[[nodiscard]] std::string literal_of(const Value& value);

[[nodiscard]] std::string c_header(const Registry& registry);
[[nodiscard]] std::string cpp_header(const Registry& registry);

}  // namespace osier::sdk::native
