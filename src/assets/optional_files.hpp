#pragma once

#include "osier/core/files.hpp"

namespace osier {

/// Whether there is a file at `path`, without the search for a similar name that a failed read makes.
/// It counts as a read, so a reload follows when the file comes or goes.
/// Both are full paths, and `neighbour` is a file of the same mount that is there.
[[nodiscard]] inline bool is_present(const Files& files, const std::string& path, std::string_view neighbour) {
    if (files.on_read) files.on_read(path);
    if (files.stamp(neighbour) != 0) return files.stamp(path) != 0;
    return std::ranges::contains(files.list(path.substr(0, path.find("://"))), path);  // This mount keeps no stamps.
}

}  // namespace osier
