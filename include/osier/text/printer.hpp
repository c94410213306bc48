#pragma once

#include <string>

#include "osier/core/value.hpp"

namespace osier::text {

/// A value in the syntax of scenes, on one line.
[[nodiscard]] std::string print(const Value& value);

}  // namespace osier::text
