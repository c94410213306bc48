#include "cli/notices.hpp"

#include "osier/assets/json.hpp"
#include "osier/core/files.hpp"
#include "osier/core/os.hpp"

namespace osier::cli {
namespace {

using Path = std::filesystem::path;

constexpr std::string_view own_licence =
#include "embedded/LICENSE.inc"
    ;
constexpr std::string_view installed_notices = "share/osier/NOTICES.txt";
/// The packages that leave no file of their own.
constexpr auto compiled_in = std::to_array<std::string_view>(
    {"cli11", "font-ttf-dejavu-sans-mono", "quickjs", "taskflow", "tomlplusplus", "webgpu-headers", "xxhash"});

std::string headed(std::string_view heading) { return formatted("\n{:=<80}\n{}\n{:=<80}\n", "", heading, ""); }

/// The nearest folder above a file that keeps records of what is under it; else empty.
Path prefix_above(const Path& file) {
    std::error_code ignored;
    for (Path folder = file.parent_path(); folder != folder.parent_path(); folder = folder.parent_path())
        if (exists(folder / installed_notices, ignored) || exists(folder / "conda-meta", ignored)) return folder;
    return {};
}

std::string text_at(const Value& record, std::string_view key) {
    const Value* value = record.find(key);
    return value && value->text() ? *value->text() : "";
}

std::string notice_of(const Value& package) {
    std::string text = formatted("Licence: {}\n", text_at(package, "license"));
    const std::unique_ptr<Mount> texts =
        folder_mount(Path(text_at(package, "extracted_package_dir")) / "info/licenses");
    for (const std::string& file : texts->list())
        text += '\n' + texts->read(file, limits::text_file_bytes).value_or("");
    return text;
}

/// Takes the files that it finds out of `wanted`.
void read_packages(const Path& prefix, std::set<std::string>& wanted, std::map<std::string, std::string>& notices) {
    const std::unique_ptr<Mount> records = folder_mount(prefix / "conda-meta");
    for (const std::string& name : records->list()) {
        const Value package = records->read(name, limits::text_file_bytes).and_then(parse_json).value_or(Value());
        const Value* files = package.find("files");
        bool is_used = std::ranges::contains(compiled_in, text_at(package, "name"));
        for (const Value& file : files && files->as<List>() ? std::span(*files->as<List>()) : std::span<const Value>())
            is_used |= file.text() && wanted.erase(*file.text()) > 0;
        if (is_used) notices[text_at(package, "name") + ' ' + text_at(package, "version")] = notice_of(package);
    }
}

}  // namespace

Notices notices_for(std::span<const Path> files) {
    std::map<Path, std::set<std::string>> by_prefix;
    for (const Path& file : files) {
        const Path prefix = prefix_above(file);
        by_prefix[prefix].insert(prefix.empty() ? file.string() : file.lexically_relative(prefix).string());
    }
    Notices notices{headed("Osier").substr(1).append(own_licence)};
    std::map<std::string, std::string> packages;
    for (auto& [prefix, wanted] : by_prefix) {
        if (const auto whole =
                prefix.empty() ? fail(ErrorCode::not_found, "") : os::read_file(prefix / installed_notices)) {
            notices.text = *whole;
            continue;
        }
        if (!prefix.empty()) read_packages(prefix, wanted, packages);
        for (const std::string& file : wanted) notices.unknown.push_back((prefix / file).string());
    }
    for (const auto& [name, notice] : packages) {
        notices.text += headed(name) + notice;
        // The texts are in the package manager's cache, which may have been cleaned.
        if (std::ranges::count(notice, '\n') < 2) notices.unknown.push_back(name);
    }
    return notices;
}

}  // namespace osier::cli
