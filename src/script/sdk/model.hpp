#pragma once

#include "osier/script/call_table.hpp"

// The registry as every SDK's writer needs it.
namespace osier::sdk {

std::string joined(auto&& items, std::string_view separator, const auto& text_of) {
    std::string text;
    for (bool is_first = true; const auto& item : items)
        text.append(std::exchange(is_first, false) ? "" : separator).append(text_of(item));
    return text;
}

/// The records, sets of words and other named types that the API uses, by name.
[[nodiscard]] std::map<std::string, const ApiType*> named_types(const Api& api);
/// All but a method's `self`.
[[nodiscard]] std::span<const ApiParameter> written_parameters(const ApiFunction& function);
[[nodiscard]] std::string doc_of(const ApiFunction& function);
/// Whether it is a method that is read without a call, in the languages that can.
[[nodiscard]] bool is_property(const ApiFunction& function);
/// Whether the language turns each argument into text, as for `print`.
[[nodiscard]] bool takes_text(const ApiFunction& function);
/// Whether its results are a script's, of which there is seldom more than one.
[[nodiscard]] bool forwards(const ApiFunction& function);
/// Whether it has methods.
[[nodiscard]] bool is_class(const ApiModule& module);

/// A property of nodes.
struct NodeField {
    ApiType type;     ///< `any`, where node types disagree or nothing else fits.
    std::string doc;  ///< That of the first type that has it.
};
/// Every field of every node type, and `name`, `id`, `tags`, `script` and `script_vars`, by name.
[[nodiscard]] std::map<std::string, NodeField> node_fields(const Registry& registry);

}  // namespace osier::sdk
