#pragma once

#include "osier/core/diagnostics.hpp"

namespace osier::native {

/// What a compiler or linker has said of a file of the project.
struct Message {
    Severity severity = Severity::error;
    std::string path;  ///< As `res://…`
    std::uint32_t line = 0, column = 0;
    std::string text;
};

/// The first few in the output of clang, gcc and their linkers. An error within a header of the SDK or of the system is
/// put at the line of the project that led to it.
[[nodiscard]] std::vector<Message> messages_in(std::string_view output);

}  // namespace osier::native
