#pragma once

#include "osier/core/value.hpp"

namespace osier {

/// Any JSON value, with or without a byte-order mark. An error has a line and column but no path.
[[nodiscard]] Result<Value> parse_json(std::string_view text);

}  // namespace osier
