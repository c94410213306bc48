#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

// Just enough of WGSL's syntax to join files and to read the compiler's messages.
namespace osier::render::wgsl {

/// What is declared at the top level, as parts of `code`.
[[nodiscard]] std::vector<std::string_view> declared_names(std::string_view code);

/// With a suffix on each of those words.
[[nodiscard]] std::string renamed(std::string_view code, const std::set<std::string_view>& names);

/// Whether a function of that name is called.
[[nodiscard]] bool calls(std::string_view code, std::string_view name);

/// Blanks the directives that start a file, and returns them on one line.
[[nodiscard]] std::string take_directives(std::string& code);

struct Complaint {
    std::string message;
    std::size_t line = 0, column = 1;  ///< From 1. A line of 0 is unknown.
};

/// The gist of one of wgpu's errors, and the narrowest place that it points to.
[[nodiscard]] Complaint read_complaint(std::string_view error);

}  // namespace osier::render::wgsl
