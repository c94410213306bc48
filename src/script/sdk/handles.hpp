#pragma once

#include "script/sdk/model.hpp"

// For the SDKs that call functions by id, and make classes of the engine's handles.
namespace osier::sdk {

inline std::size_t call_id(const Api& api, const ApiFunction& function) {
    const auto is_it = [&](const ApiFunction& other) { return &other == &function; };
    return static_cast<std::size_t>(std::ranges::find_if(api.functions(), is_it) - api.functions().begin());
}

/// Whether it is a method of the handles that its own module is the class of. Vectors are not handles.
inline bool is_of_handle(const ApiFunction& function) {
    if (!function.is_method()) return false;
    const ApiType& self = function.parameters[0].type;
    return self.kind == ApiType::Kind::object ? self.name == function.module : function.module == "Node";
}

inline bool has_handles(const ApiModule& module) {
    return std::ranges::any_of(module.functions, [](const ApiFunction* function) { return is_of_handle(*function); });
}

/// So that it cannot end a block comment.
inline std::string fit_for_comment(std::string text) {
    for (std::size_t at = 0; (at = text.find("*/", at)) != std::string::npos;) text.insert(++at, " ");
    return text;
}

}  // namespace osier::sdk
