#pragma once

#include "osier/core/files.hpp"
#include "osier/core/value.hpp"

namespace osier {

/// Plain JSON, where vectors become lists. Nodes, functions, handles, bytes and numbers that aren't finite are refused.
[[nodiscard]] Result<std::string> to_json(const Value& value);

/// Writes nested values, whole or not at all, so that they read back as they were: vectors, colours, bytes and
/// number keys included. The file is JSON, `{"osier_save": 1, "data": …}`, where what JSON lacks is an object with
/// one key that starts with `$`.
Result<void> write_save(Files& files, std::string_view path, const Value& value);
[[nodiscard]] Result<Value> read_save(const Files& files, std::string_view path);

}  // namespace osier
