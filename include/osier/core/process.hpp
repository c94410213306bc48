#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "osier/core/result.hpp"

namespace osier::os {

/// A program and its arguments, which no shell sees.
struct Command {
    std::vector<std::string> arguments;  ///< The first is the program's path.
    std::filesystem::path folder;        ///< To run in; empty for this one.
    std::vector<std::string> variables;  ///< `NAME=value`, in place of any of that name.
};

struct Outcome {
    int status = 0;      ///< 128 and more for a signal.
    std::string output;  ///< Its standard output and error together: the first 4 MiB.
};

/// Waits for it, with nothing on its input. It fails if the program cannot be started, or is killed after `seconds`.
[[nodiscard]] Result<Outcome> run(const Command& command, double seconds = 300);

/// The first file of that name in `PATH` that can be run.
[[nodiscard]] std::optional<std::filesystem::path> find_program(std::string_view name);

/// The user's folder for what can be made again; empty if there is none.
[[nodiscard]] std::filesystem::path cache_folder();
/// A new, empty one that only the user can enter, whose path starts with `prefix`.
[[nodiscard]] Result<std::filesystem::path> make_unique_folder(const std::filesystem::path& prefix);

}  // namespace osier::os
