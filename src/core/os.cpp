#include "osier/core/os.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <thread>

#include "osier/core/files.hpp"
#include "osier/core/hash.hpp"
#include "osier/core/strings.hpp"

namespace osier::os {
namespace {

namespace fs = std::filesystem;
using File = std::unique_ptr<std::FILE, decltype([](std::FILE* file) { std::fclose(file); })>;

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_bytes(const fs::path& path, std::string_view bytes, bool durably) {
    const File file(std::fopen(path.c_str(), "wb"));
    const bool written = file && (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1) &&
                         std::fflush(file.get()) == 0 && (!durably || fsync(fileno(file.get())) == 0);
    return written ? std::error_code{} : last_error();
}

std::unexpected<Error> unreadable(const fs::path& path, std::error_code why) {
    return fail(ErrorCode::system, "the file cannot be read: " + why.message(), {path.string()});
}

class FileOnDisk final : public OpenFile {
public:
    FileOnDisk(File file, std::uint64_t size) : file_(std::move(file)), descriptor_(fileno(file_.get())), size_(size) {}

    [[nodiscard]] std::uint64_t size() const override { return size_; }
    std::size_t read(std::uint64_t offset, std::span<char> bytes) const override {
        std::error_code ignored;
        return read(offset, bytes, ignored);
    }

    std::size_t read(std::uint64_t offset, std::span<char> bytes, std::error_code& error) const {
        if (offset >= size_) return 0;
        const std::size_t wanted = std::min<std::uint64_t>(bytes.size(), size_ - offset);
        std::size_t done = 0;
        while (done < wanted) {
            const ssize_t count = pread(descriptor_, &bytes[done], wanted - done, static_cast<off_t>(offset + done));
            if (count < 0 && errno == EINTR) continue;
            if (count < 0) error = last_error();
            if (count <= 0) break;
            done += static_cast<std::size_t>(count);
        }
        return done;
    }

private:
    File file_;
    int descriptor_;
    std::uint64_t size_;  ///< When it was opened.
};

bool is_lfs_pointer(const OpenFile& file) {
    std::array<char, 1024> buffer{};
    if (file.size() >= buffer.size()) return false;
    const std::string_view bytes(buffer.data(), file.read(0, buffer));
    return bytes.starts_with("version ") && bytes.contains("git-lfs");
}

Result<std::shared_ptr<const FileOnDisk>> open_plain_file(const fs::path& path, std::size_t most_bytes) {
    const auto refuse = [&](ErrorCode code, std::string why) { return fail(code, std::move(why), {path.string()}); };
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (!fs::exists(status)) return refuse(ErrorCode::not_found, "there is no such file");
    if (!fs::is_regular_file(status)) return refuse(ErrorCode::bad_file, "this is a folder or a device, not a file");
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) return unreadable(path, error);
    if (size > most_bytes)
        return refuse(ErrorCode::over_limit, formatted("the file is over the limit of {} MiB", most_bytes >> 20));

    File handle(std::fopen(path.c_str(), "rbe"));  // With `e`, a child process does not inherit it.
    if (!handle) return unreadable(path, last_error());
    auto file = std::make_shared<const FileOnDisk>(std::move(handle), size);
    if (is_lfs_pointer(*file))
        return refuse(ErrorCode::bad_file, "this is a Git LFS pointer, not the file itself; run `git lfs pull`");
    return file;
}

}  // namespace

Result<std::string> read_file(const fs::path& path, std::size_t most_bytes) {
    const auto opened = open_plain_file(path, most_bytes);
    if (!opened) return fail(opened);
    const FileOnDisk& file = **opened;
    std::string bytes;
    std::error_code error;
    try {
        bytes.reserve(file.size());
    } catch (const std::bad_alloc&) {
        return fail(ErrorCode::over_limit, formatted("there is not enough memory for its {} MiB", file.size() >> 20),
                    {path.string()});
    }
    bytes.resize_and_overwrite(file.size(),
                               [&](char* data, std::size_t) { return file.read(0, {data, file.size()}, error); });
    if (error) return unreadable(path, error);
    return bytes;
}

Result<std::shared_ptr<const OpenFile>> open_file(const fs::path& path) {
    return open_plain_file(path, limits::binary_file_bytes);
}

Result<void> write_file(const fs::path& path, std::string_view bytes) {
    std::error_code error, ignored;
    const fs::file_status old = fs::status(path, ignored);
    // A link stays one. Those under /dev, such as the standard output, stand for what is already open.
    const fs::path target = fs::is_symlink(path, ignored) ? fs::canonical(path, ignored) : path;
    if (fs::is_other(old) || target.empty() || (target != path && path.native().starts_with("/dev/"))) {
        error = write_bytes(path, bytes, false);
    } else {
        fs::create_directories(target.parent_path(), ignored);
        const fs::path temporary = formatted("{}.{}.tmp", target.string(), gettid());
        error = write_bytes(temporary, bytes, true);
        if (!error && fs::is_regular_file(old)) fs::permissions(temporary, old.permissions(), ignored);
        if (!error) fs::rename(temporary, target, error);
        if (error) fs::remove(temporary, ignored);
    }
    if (error) return fail(ErrorCode::system, "the file cannot be written: " + error.message(), {path.string()});
    return {};
}

Result<void> remove_file(const fs::path& path) {
    if (unlink(path.c_str()) == 0) return {};
    if (errno == ENOENT) return fail(ErrorCode::not_found, "there is no such file", {path.string()});
    return fail(ErrorCode::system, "the file cannot be removed: " + last_error().message(), {path.string()});
}

std::uint64_t file_stamp(const fs::path& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return 0;
    Hasher hasher;
    hasher.add(status.st_mtim);
    hasher.add(status.st_size);
    hasher.add(status.st_ino);
    return hasher.digest() | 1;
}

std::optional<std::string> variable(const char* name) {
    const char* value = std::getenv(name);
    return value && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

void set_variable(const char* name, const char* value) { setenv(name, value, 1); }

fs::path data_folder() {
    if (const auto folder = variable("XDG_DATA_HOME")) return *folder;
    return fs::path(variable("HOME").value_or(".")) / ".local/share";
}

unsigned processor_count() {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return static_cast<unsigned>(CPU_COUNT(&allowed));
    return std::max(1u, std::thread::hardware_concurrency());
}

}  // namespace osier::os
