#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include "osier/core/result.hpp"

namespace osier::os {

/// A folder of programs, with the libraries that they need, that runs wherever it is moved.
///
/// A library comes along if what links it says where it is. One that is found only in the system's own places, as the
/// C library is, is left to the system. Places in the bundle are relative to its folder.
class Bundle {
public:
    using Path = std::filesystem::path;

    explicit Bundle(Path folder) : folder_(std::move(folder)) {}

    /// At the top, with `trailer` after its last byte. Its libraries go in `lib`.
    Result<void> add_program(const Path& program, const std::string& name, std::string_view trailer = {});
    /// In `lib`, with those that it links. The first of a name stays.
    Result<void> add_library(const Path& library);
    /// A file or folder under `root`, at the same place under `place`, and likewise the libraries that it links.
    /// `skips` is shown each file and folder inside it.
    Result<void> mirror(const Path& root, const Path& inner, const Path& place,
                        const std::function<bool(const Path&)>& skips = {});
    Result<void> add_file(const Path& place, std::string_view bytes);

    /// Where each file came from, by its place; empty for `add_file`.
    [[nodiscard]] const std::map<Path, Path>& sources() const { return sources_; }

private:
    Result<void> mirror_file(const Path& root, const Path& file, const Path& place);
    Result<void> write(const Path& place, const Path& source, std::string_view bytes, bool can_run);

    Path folder_;
    std::map<Path, Path> sources_;
};

[[nodiscard]] std::filesystem::path own_program();
/// Where a program or library would find a library of that name, by its own search path; else empty.
[[nodiscard]] std::filesystem::path library_for(const std::filesystem::path& user, const std::string& name);
/// The libraries that would come along with it, directly or not.
[[nodiscard]] std::vector<std::filesystem::path> libraries_of(const std::filesystem::path& user);

}  // namespace osier::os
