#pragma once

#include "script/sdk/model.hpp"

// The API for languages that have overloads and no unions.
namespace osier::managed {

/// The types that a language offers in place of one that a function takes. The first is the usual one.
using Choices = std::vector<ApiType> (*)(const ApiType& type);

/// One way to call a function.
struct Overload {
    std::string name, doc;
    std::size_t id = 0;                    ///< In the call table.
    std::vector<ApiParameter> parameters;  ///< As they are written.
    std::size_t required = 0;              ///< How many of those cannot be left out.
    ApiType result;
    std::optional<std::size_t> receiver;      ///< The place of `this` among the engine's arguments.
    std::optional<std::size_t> first_option;  ///< The parameters from here on are passed as one record.
};

/// A method's `self` becomes its receiver. A last record of options can also be given as its members, in order.
[[nodiscard]] std::vector<Overload> overloads_of(const Api& api, const ApiModule& module, Choices choices);
/// The methods of a kind of canonical path.
[[nodiscard]] std::vector<Overload> overloads_of(const Api& api, Receiver path, Choices choices);

/// The choices that C# and Java share. `mixables` are those for a Mixable.
[[nodiscard]] std::vector<ApiType> usual_choices(const ApiType& type, std::span<const ApiType> mixables);

/// Of two or three numbers, or either.
[[nodiscard]] bool is_vector(const ApiType& type);
/// A record's name, which for some is Rustic's.
[[nodiscard]] std::string record_name(const ApiType& type);
/// As sdk::node_fields, without those that a method hides. One that is a vector in both 2D and 3D stays a vector.
[[nodiscard]] std::map<std::string, sdk::NodeField> typed_fields(const Registry& registry);
/// In the call table.
[[nodiscard]] std::size_t id_of(const Api& api, const ApiFunction* function);
/// For a documentation comment in XML or HTML.
[[nodiscard]] std::string markup_of(std::string_view doc, std::string_view code_tag);

}  // namespace osier::managed
