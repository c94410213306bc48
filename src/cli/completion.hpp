#pragma once

#include <string>

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's.
class App;
}

namespace osier::cli {

/// Completes the program's commands and their options, in bash, zsh or fish.
[[nodiscard]] std::string completion_script(const CLI::App& app, std::string_view shell);

}  // namespace osier::cli
