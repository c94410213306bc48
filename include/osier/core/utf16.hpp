#pragma once

#include <string>

namespace osier {

/// Bytes that start with UTF-16's byte-order mark become UTF-8, mark and all. Others stay as they are.
[[nodiscard]] std::string utf8_if_utf16(std::string bytes);

}  // namespace osier
