#include "script/workshop.hpp"

#include "osier/core/os.hpp"

namespace osier {
namespace {

namespace fs = std::filesystem;

/// For a user who has no cache that can be written. It goes with the process.
struct PassingFolder {
    PassingFolder() = default;
    PassingFolder(const PassingFolder&) = delete;
    PassingFolder& operator=(const PassingFolder&) = delete;
    ~PassingFolder() {
        if (path) fs::remove_all(*path, ignored);
    }

    std::error_code ignored;
    Result<fs::path> path = os::make_unique_folder(fs::temp_directory_path(ignored) / "osier-scripts-");
};

Result<fs::path> fill_in(const fs::path& cache, const std::string& name, const Workshop::Make& make,
                         bool& is_writable) {
    std::error_code ignored;
    fs::path folder = cache / name;
    if (fs::is_directory(folder, ignored)) return folder;
    Result<fs::path> draft = os::make_unique_folder(cache / "draft-");
    is_writable = draft.has_value();
    if (!draft) return draft;
    const Result<void> made = make(*draft);
    // Another process may have been quicker, and made the same.
    if (made) fs::rename(*draft, folder, ignored);
    fs::remove_all(*draft, ignored);
    return made ? Result<fs::path>(folder) : fail(made);
}

}  // namespace

Result<Source> Workshop::read(const std::string& path) {
    files_read.insert(path);
    if (const auto known = sources_.find(path); known != sources_.end()) return known->second;
    const Result<Source> source = world_.assets().read_text(path);
    // The game may write a file under user:// again at any time.
    if (source && path.starts_with("res://")) sources_.emplace(path, *source);
    return source;
}

Result<fs::path> Workshop::sdk_folder() {
    if (!sdk_folder_.empty()) return sdk_folder_;
    const SdkFiles files = language_.sdk(registry());
    std::vector<std::string_view> key;
    for (const auto& [path, text] : files) key.append_range(std::array<std::string_view, 2>{path, text});
    const auto write = [&](const fs::path& folder) {
        Result<void> written;
        for (const auto& [path, text] : files)
            if (written) written = os::write_file(folder / path, text);
        return written;
    };
    return cached(key, write).transform([&](const fs::path& folder) { return sdk_folder_ = folder; });
}

Result<fs::path> Workshop::cached(std::span<const std::string_view> key, const Make& make) {
    Hasher hasher;
    hasher.add_text(toolchain.string());
    hasher.add(os::file_stamp(toolchain));
    for (const std::string_view part : key) hasher.add(part.size()), hasher.add_text(part);
    const std::string name = formatted("{}-{:016x}", language_.id, hasher.digest());

    std::error_code ignored;
    const std::string chosen = os::variable("OSIER_SCRIPT_CACHE").value_or("");
    const fs::path cache = chosen.empty() ? os::cache_folder() / "osier/scripts" : fs::absolute(chosen, ignored);
    bool is_writable = cache.is_absolute();
    if (is_writable)
        if (Result<fs::path> folder = fill_in(cache, name, make, is_writable); is_writable) return folder;
    static const PassingFolder passing;
    return passing.path.and_then([&](const fs::path& own) { return fill_in(own, name, make, is_writable); });
}

Position Workshop::position_of(const std::string& path, std::uint32_t line, std::uint32_t column) {
    const std::set<std::string> before = files_read;
    const Result<Source> source = read(path);
    files_read = before;
    if (!source) return {};
    Position where = world_.assets().diagnostics().line_start(source->file, std::max(line, 1U));
    if (column == 0 || line == 0) return where;
    const std::size_t start = where.offset == 0 ? 0 : source->text.rfind('\n', where.offset - 1) + 1;
    const std::size_t end = std::min(source->text.find('\n', where.offset), source->text.size());
    where.offset = static_cast<std::uint32_t>(std::min(start + column - 1, end));
    return where;
}

void Workshop::report(Severity severity, const std::string& path, std::uint32_t line, std::uint32_t column,
                      std::string message) {
    world_.assets().diagnostics().report(severity, position_of(path, line, column), std::move(message));
}

}  // namespace osier
