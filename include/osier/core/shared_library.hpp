#pragma once

#include <filesystem>

#include "osier/core/result.hpp"

namespace osier::os {

/// A library that is opened while the program runs, and stays until it ends.
class SharedLibrary {
public:
    /// A `name` with no folder is looked for where linked libraries are.
    [[nodiscard]] static Result<SharedLibrary> open(const char* name);
    /// One of Osier's own, such as "ffmpeg": at its `plugin_path`, or else as above.
    [[nodiscard]] static Result<SharedLibrary> open_plugin(const std::string& name);

    /// The address of a function; null if there is none.
    [[nodiscard]] void* find(const char* symbol) const;

private:
    explicit SharedLibrary(void* handle) : handle_(handle) {}

    void* handle_;
};

/// In `lib` inside or beside the program's folder, or where the program's libraries are; empty if it is in none.
[[nodiscard]] std::filesystem::path plugin_path(const std::string& name);

}  // namespace osier::os
