#include <algorithm>
#include <mutex>
#include <ranges>
#include <set>

#include "osier/core/files.hpp"
#include "osier/core/os.hpp"

namespace osier {
namespace {

namespace fs = std::filesystem;

class FolderMount final : public Mount {
public:
    FolderMount(fs::path folder, Access access) : folder_(std::move(folder)), access_(access) {}

    [[nodiscard]] Result<std::string> read(std::string_view path, std::size_t most_bytes) const override {
        return find_exactly(path).and_then([&](const fs::path& found) { return os::read_file(found, most_bytes); });
    }

    [[nodiscard]] Result<std::shared_ptr<const OpenFile>> open(std::string_view path) const override {
        return find_exactly(path).and_then(os::open_file);
    }

    [[nodiscard]] std::vector<std::string> list() const override {
        constexpr std::size_t most_entries = 100'000;  // A lone scene's folder may be someone's home.
        std::vector<std::string> paths;
        std::error_code error, ignored;
        fs::recursive_directory_iterator entry(folder_, fs::directory_options::skip_permission_denied, error), end;
        for (std::size_t seen = 0; !error && entry != end && seen < most_entries; entry.increment(error), ++seen) {
            if (entry->path().filename().native().starts_with('.'))
                entry.disable_recursion_pending();
            else if (entry->is_regular_file(ignored))
                paths.push_back(entry->path().lexically_relative(folder_).generic_string());
        }
        std::ranges::sort(paths);
        return paths;
    }

    Result<void> write(std::string_view path, std::string_view bytes) override {
        if (access_ == Access::read) return Mount::write(path, bytes);
        return check_inside(path).and_then([&] { return os::write_file(folder_ / path, bytes); });
    }

    Result<void> remove(std::string_view path) override {
        if (access_ == Access::read) return Mount::remove(path);
        return check_inside(path).and_then([&] { return os::remove_file(folder_ / path); });
    }

    [[nodiscard]] std::uint64_t stamp(std::string_view path) const override { return os::file_stamp(folder_ / path); }

    [[nodiscard]] std::string shown_path(std::string_view path) const override {
        return (folder_ / path).lexically_normal().string();
    }

private:
    [[nodiscard]] Result<fs::path> find_exactly(std::string_view path) const {
        if (auto inside = check_inside(path); !inside) return fail(inside);
        // Some file systems ignore case, and a game that relied on that would break on the others.
        fs::path walked = folder_;
        for (const fs::path& name : fs::path(path)) {
            if (!lists_exactly(walked, name)) return fail(ErrorCode::not_found, "there is no such file");
            walked /= name;
        }
        return walked;
    }

    [[nodiscard]] Result<void> check_inside(std::string_view path) const {
        std::error_code ignored;
        const fs::path real = fs::weakly_canonical(folder_ / path, ignored);
        const fs::path inner = real.lexically_relative(fs::weakly_canonical(folder_, ignored));
        if (!inner.empty() && *inner.begin() == "..")
            return fail(ErrorCode::bad_path, "a link may not lead out of " + folder_.string());
        return {};
    }

    /// A folder is listed again only for a name that exists but was not in it last time.
    [[nodiscard]] bool lists_exactly(const fs::path& folder, const fs::path& name) const {
        std::error_code error;
        if (!fs::exists(folder / name, error)) return false;
        const std::scoped_lock lock(mutex_);
        std::set<std::string>& names = listings_[folder.string()];
        if (names.contains(name.string())) return true;
        for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
            names.insert(entry->path().filename().string());
        return names.contains(name.string());
    }

    fs::path folder_;
    Access access_;
    mutable std::mutex mutex_;
    mutable std::map<std::string, std::set<std::string>> listings_;
};

class MemoryMount final : public Mount {
public:
    explicit MemoryMount(std::map<std::string, std::string> files) {
        for (auto& [path, bytes] : files) files_[path] = {std::move(bytes), ++writes_};
    }

    [[nodiscard]] Result<std::string> read(std::string_view path, std::size_t most_bytes) const override {
        const std::scoped_lock lock(mutex_);
        const auto file = files_.find(path);
        if (file == files_.end()) return fail(ErrorCode::not_found, "there is no such file");
        if (file->second.bytes.size() > most_bytes)
            return fail(ErrorCode::over_limit, "the file is over the size limit");
        return file->second.bytes;
    }

    [[nodiscard]] std::vector<std::string> list() const override {
        const std::scoped_lock lock(mutex_);
        return std::views::keys(files_) | std::ranges::to<std::vector>();
    }

    Result<void> write(std::string_view path, std::string_view bytes) override {
        const std::scoped_lock lock(mutex_);
        files_[std::string(path)] = {std::string(bytes), ++writes_};
        return {};
    }

    Result<void> remove(std::string_view path) override {
        const std::scoped_lock lock(mutex_);
        if (files_.erase(std::string(path)) == 0) return fail(ErrorCode::not_found, "there is no such file");
        return {};
    }

    [[nodiscard]] std::uint64_t stamp(std::string_view path) const override {
        const std::scoped_lock lock(mutex_);
        const auto file = files_.find(path);
        return file == files_.end() ? 0 : file->second.stamp;
    }

private:
    struct File {
        std::string bytes;
        std::uint64_t stamp = 0;
    };

    mutable std::mutex mutex_;
    std::map<std::string, File, std::less<>> files_;
    std::uint64_t writes_ = 0;
};

}  // namespace

std::unique_ptr<Mount> folder_mount(fs::path folder, Access access) {
    return std::make_unique<FolderMount>(folder.empty() ? "." : std::move(folder), access);
}

std::unique_ptr<Mount> memory_mount(std::map<std::string, std::string> files) {
    return std::make_unique<MemoryMount>(std::move(files));
}

}  // namespace osier
