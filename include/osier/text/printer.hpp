#pragma once

#include <string>

#include "osier/core/value.hpp"

namespace osier::text {

/// A value in the syntax of scenes, on one line.
[[nodiscard]] std::string print(const Value& value);

/// Whether it can be an object's key without quotes.
[[nodiscard]] bool is_plain_key(std::string_view key);

}  // namespace osier::text
