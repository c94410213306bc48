#pragma once

#include <filesystem>

namespace osier::cli {

struct Notices {
    std::string text;
    std::vector<std::string> unknown;  ///< The files and packages whose licence's text was not found.
};

/// Osier's licence, those of what is compiled into it, and those of the packages that the files came from. They are
/// read from a conda environment's records, or from the notices of an installed Osier.
[[nodiscard]] Notices notices_for(std::span<const std::filesystem::path> files);

}  // namespace osier::cli
