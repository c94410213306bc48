#pragma once

#include "osier/core/diagnostics.hpp"

namespace osier::text {

/// Whether files that end so, in lower case with the dot, have a layout.
[[nodiscard]] bool has_layout(std::string_view extension);

/// A sound file in the one layout. Only the space between its tokens changes, and its line breaks stay.
[[nodiscard]] std::string laid_out(const Source& source, std::string_view extension);

}  // namespace osier::text
