#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace osier::host::js {

struct ScriptElement {
    std::uint32_t line = 1;
    std::string source;   ///< Its `src`, if it has one.
    std::string text;     ///< Else its own, after as many blank lines and spaces as come before it in the page.
    std::string problem;  ///< Why it cannot run, if so.
};

/// Those that hold JavaScript, in order.
[[nodiscard]] std::vector<ScriptElement> scripts_in_html(std::string_view page);

}  // namespace osier::host::js
