#include "osier/core/files.hpp"

#include <ranges>

#include "osier/core/strings.hpp"

namespace osier {
namespace {

constexpr std::string_view separator = "://";

std::string_view file_name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

class FileInMemory final : public OpenFile {
public:
    explicit FileInMemory(std::string bytes) : bytes_(std::move(bytes)) {}

    [[nodiscard]] std::uint64_t size() const override { return bytes_.size(); }
    std::size_t read(std::uint64_t offset, std::span<char> bytes) const override {
        return offset < bytes_.size() ? bytes_.copy(bytes.data(), bytes.size(), offset) : 0;
    }

private:
    std::string bytes_;
};

}  // namespace

Result<std::shared_ptr<const OpenFile>> Mount::open(std::string_view path) const {
    auto bytes = read(path, limits::binary_file_bytes);
    if (!bytes) return fail(bytes);
    return std::make_shared<const FileInMemory>(std::move(*bytes));
}

Result<void> Mount::write(std::string_view, std::string_view) {
    return fail(ErrorCode::bad_path, "this place is read-only; write under user://");
}

Result<void> Mount::remove(std::string_view path) { return Mount::write(path, {}); }

void Files::mount(std::string scheme, std::unique_ptr<Mount> mount) { mounts_[std::move(scheme)] = std::move(mount); }

Result<Files::Located> Files::locate(std::string_view path) const {
    const auto refuse = [&](std::string why) { return fail(ErrorCode::bad_path, std::move(why), {std::string(path)}); };
    const std::size_t split = path.find(separator);
    const bool has_scheme = split != std::string_view::npos;
    const std::string_view scheme = has_scheme ? path.substr(0, split) : "res";
    const std::string_view inner = has_scheme ? path.substr(split + separator.size()) : path;

    const auto mount = mounts_.find(scheme);
    if (mount == mounts_.end())
        return refuse(
            formatted("nothing is mounted at {}://{}", scheme, did_you_mean(scheme, std::views::keys(mounts_))));
    if (inner.empty() || inner.contains('\0')) return refuse("the path names no file");
    if (inner.contains('\\')) return refuse("folders are separated by '/', not '\\'");
    for (const auto part : std::views::split(inner, '/')) {
        const std::string_view name(part);
        if (name == ".." || inner.starts_with('/')) return refuse(formatted("a path may not leave {}://", scheme));
        if (name.empty() || name == ".") return refuse("a path may not have an empty or '.' part");
    }
    return Located{mount->second.get(), inner};
}

Result<std::string> Files::read(std::string_view path, std::size_t most_bytes) const {
    const auto located = locate(path);
    if (!located) return fail(located);
    if (on_read) on_read(full_path(path));
    auto bytes = located->mount->read(located->path, most_bytes);
    if (!bytes) explain(path, *located, bytes.error());
    return bytes;
}

Result<std::shared_ptr<const OpenFile>> Files::open(std::string_view path) const {
    const auto located = locate(path);
    if (!located) return fail(located);
    if (on_read) on_read(full_path(path));
    auto file = located->mount->open(located->path);
    if (!file) explain(path, *located, file.error());
    return file;
}

void Files::explain(std::string_view path, const Located& located, Error& error) const {
    error.where = {shown_path(path)};
    if (error.code == ErrorCode::not_found && hints_.spend())
        error.message += did_you_mean(located.path, located.mount->list());
}

Result<void> Files::write(std::string_view path, std::string_view bytes) {
    const auto located = locate(path);
    if (!located) return fail(located);
    auto written = located->mount->write(located->path, bytes);
    if (!written) written.error().where = {shown_path(path)};
    return written;
}

Result<void> Files::remove(std::string_view path) {
    const auto located = locate(path);
    if (!located) return fail(located);
    auto removed = located->mount->remove(located->path);
    if (!removed) removed.error().where = {shown_path(path)};
    return removed;
}

std::uint64_t Files::stamp(std::string_view path) const {
    const auto located = locate(path);
    return located ? located->mount->stamp(located->path) : 0;
}

std::vector<std::string> Files::list(std::string_view scheme) const {
    const auto mount = mounts_.find(scheme);
    if (mount == mounts_.end()) return {};
    std::vector<std::string> paths = mount->second->list();
    for (std::string& path : paths) path = formatted("{}://{}", scheme, path);
    return paths;
}

std::string Files::shown_path(std::string_view path) const {
    const auto located = locate(path);
    std::string shown = located ? located->mount->shown_path(located->path) : "";
    return shown.empty() ? full_path(path) : shown;
}

std::string full_path(std::string_view path) { return (path.contains(separator) ? "" : "res://") + std::string(path); }

std::string path_beside(std::string_view file, std::string_view relative) {
    const std::size_t root = file.find(separator) + separator.size();
    const auto inner = std::filesystem::path(file.substr(root)).parent_path() / relative;
    return std::string(file.substr(0, root)) + inner.lexically_normal().generic_string();
}

std::string extension_of(std::string_view path) { return lower_ascii(file_name_of(path).substr(stem_of(path).size())); }

std::string_view stem_of(std::string_view path) {
    const std::string_view name = file_name_of(path);
    return name.substr(0, name.rfind('.'));
}

}  // namespace osier
