#pragma once

#include "script/workshop.hpp"

namespace osier::native {

/// Compiles a script, with the files of the project that it includes, to a shared library, and returns its path. That
/// file is all that running the script needs. `dialect` is the arguments that choose C or C++.
[[nodiscard]] Result<std::filesystem::path> compile_library(Workshop& workshop, const std::string& path,
                                                            std::span<const std::string_view> dialect);

}  // namespace osier::native
