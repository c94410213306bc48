#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "osier/core/limits.hpp"
#include "osier/core/result.hpp"
#include "osier/core/strings.hpp"

namespace osier {

/// A file that is read a part at a time, from any thread. It outlives its mount.
class OpenFile {
public:
    virtual ~OpenFile() = default;
    [[nodiscard]] virtual std::uint64_t size() const = 0;
    /// Returns how many bytes it wrote: fewer than fit at the end of the file, or if it can no longer be read.
    virtual std::size_t read(std::uint64_t offset, std::span<char> bytes) const = 0;
};

/// What stands behind a scheme. It is given checked paths: relative, with `/`, and with no `.` or `..`.
/// A background load may read while the game does.
class Mount {
public:
    virtual ~Mount() = default;
    [[nodiscard]] virtual Result<std::string> read(std::string_view path, std::size_t most_bytes) const = 0;
    /// Holds the whole file in memory unless overridden.
    [[nodiscard]] virtual Result<std::shared_ptr<const OpenFile>> open(std::string_view path) const;
    /// Every file, sorted.
    [[nodiscard]] virtual std::vector<std::string> list() const = 0;
    /// Read-only unless overridden.
    virtual Result<void> write(std::string_view path, std::string_view bytes);
    virtual Result<void> remove(std::string_view path);
    /// Changes whenever the file does. It is 0 if there is none, or if files here never change.
    [[nodiscard]] virtual std::uint64_t stamp(std::string_view /*path*/) const { return 0; }
    /// How messages name a file; empty to use its `scheme://` path.
    [[nodiscard]] virtual std::string shown_path(std::string_view /*path*/) const { return {}; }
};

enum class Access : std::uint8_t { read, read_write };

/// A folder on disk. Letter case must match on every system, and no link may lead out of it.
[[nodiscard]] std::unique_ptr<Mount> folder_mount(std::filesystem::path folder, Access access = Access::read);
/// Files in memory, by path.
[[nodiscard]] std::unique_ptr<Mount> memory_mount(std::map<std::string, std::string> files);

/// The files that a game can reach, as `res://a/b` and `user://a`. A path with no scheme is under `res://`.
/// Copies share their mounts.
class Files {
public:
    void mount(std::string scheme, std::unique_ptr<Mount> mount);

    [[nodiscard]] Result<std::string> read(std::string_view path,
                                           std::size_t most_bytes = limits::binary_file_bytes) const;
    [[nodiscard]] Result<std::shared_ptr<const OpenFile>> open(std::string_view path) const;
    /// Replaces the file whole or not at all.
    Result<void> write(std::string_view path, std::string_view bytes);
    Result<void> remove(std::string_view path);
    /// As in Mount.
    [[nodiscard]] std::uint64_t stamp(std::string_view path) const;
    /// Every file of a scheme, as full paths.
    [[nodiscard]] std::vector<std::string> list(std::string_view scheme) const;
    /// The path as messages show it: on disk if it is there, so that an editor can jump to it.
    [[nodiscard]] std::string shown_path(std::string_view path) const;

    /// Hears the full path of each file that is about to be read.
    std::function<void(const std::string& path)> on_read;

private:
    struct Located {
        Mount* mount;
        std::string_view path;
    };
    [[nodiscard]] Result<Located> locate(std::string_view path) const;
    /// Names the file in a mount's error, with what may have been meant.
    void explain(std::string_view path, const Located& located, Error& error) const;

    std::map<std::string, std::shared_ptr<Mount>, std::less<>> mounts_;
    mutable HintBudget hints_;
};

/// With `res://` in front if it has no scheme.
[[nodiscard]] std::string full_path(std::string_view path);
/// `relative` seen from the folder of `file`, a full path. A `..` that would leave the mount is kept, to be refused.
[[nodiscard]] std::string path_beside(std::string_view file, std::string_view relative);
/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(std::string_view path);
/// The file's name, less its extension.
[[nodiscard]] std::string_view stem_of(std::string_view path);

}  // namespace osier
