#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace osier::host::c {

struct SourceLine {
    std::string path;  ///< As `res://…`
    std::uint32_t line = 0;
};

/// The lines of the project that these offsets in a library were compiled from, innermost first. It asks the
/// `addr2line` that goes with the compiler, and gives none without one.
[[nodiscard]] std::vector<SourceLine> source_lines(const std::filesystem::path& compiler, const std::string& library,
                                                   std::span<const std::uintptr_t> offsets);

}  // namespace osier::host::c
