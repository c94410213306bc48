#pragma once

#include <string_view>

#include "osier/core/result.hpp"

namespace osier {

/// Refuses an SVG that would overflow the stack or never finish, since the library that draws it has no limits.
[[nodiscard]] Result<void> check_svg_limits(std::string_view text);

}  // namespace osier
