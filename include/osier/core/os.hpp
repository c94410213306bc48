#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "osier/core/limits.hpp"
#include "osier/core/result.hpp"

namespace osier {
class OpenFile;
}

/// Calls to the operating system.
namespace osier::os {

/// Refuses what is not a plain file, and a Git LFS pointer left in place of one.
[[nodiscard]] Result<std::string> read_file(const std::filesystem::path& path,
                                            std::size_t most_bytes = limits::binary_file_bytes);
/// Refuses what `read_file` does.
[[nodiscard]] Result<std::shared_ptr<const OpenFile>> open_file(const std::filesystem::path& path);
/// Writes under a temporary name and renames, creating folders as needed. A pipe or device is written directly.
Result<void> write_file(const std::filesystem::path& path, std::string_view bytes);
/// Refuses a folder.
Result<void> remove_file(const std::filesystem::path& path);
/// Changes whenever the file does; 0 if there is no such file.
[[nodiscard]] std::uint64_t file_stamp(const std::filesystem::path& path);

[[nodiscard]] std::optional<std::string> variable(const char* name);
/// Affects the whole process.
void set_variable(const char* name, const char* value);
/// Where this user's programs keep their data.
[[nodiscard]] std::filesystem::path data_folder();
/// How many threads this process can run at once.
[[nodiscard]] unsigned processor_count();

/// A window of the system, as a renderer needs it. The pointers are borrowed.
struct NativeWindow {
    enum class Kind : std::uint8_t { x11, wayland };
    Kind kind = Kind::x11;
    void* display = nullptr;
    void* wayland_surface = nullptr;
    std::uint64_t x11_window = 0;
};

}  // namespace osier::os
