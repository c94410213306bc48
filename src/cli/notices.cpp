#include "cli/notices.hpp"

#include "cli/commands.hpp"
#include "osier/assets/json.hpp"
#include "osier/core/bundle.hpp"
#include "osier/core/files.hpp"
#include "osier/core/os.hpp"
#include "osier/core/shared_library.hpp"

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

std::vector<std::string> texts_at(const Value& record, std::string_view key) {
    std::vector<std::string> texts;
    if (const Value* list = record.find(key); list && list->as<List>())
        for (const Value& item : *list->as<List>())
            if (item.text()) texts.push_back(*item.text());
    return texts;
}

/// Those in the package manager's cache, or else those that it installed.
std::string licences_of(const Path& prefix, const Value& package) {
    std::string text;
    const std::unique_ptr<Mount> cached =
        folder_mount(Path(text_at(package, "extracted_package_dir")) / "info/licenses");
    for (const std::string& file : cached->list())
        text += '\n' + cached->read(file, limits::text_file_bytes).value_or("");
    if (!text.empty()) return text;
    for (const std::string& file : texts_at(package, "files"))
        if (file.starts_with("share/licenses/")) text += '\n' + os::read_file(prefix / file).value_or("");
    return text;
}

/// Where one project is split into packages, as FreeType is, only the one that gathers them may have the texts.
bool gathers(const Value& whole, const Value& part) {
    const std::string pin = formatted("{} {} ", text_at(part, "name"), text_at(part, "version"));
    return text_at(whole, "version") == text_at(part, "version") &&
           text_at(whole, "license") == text_at(part, "license") &&
           std::ranges::any_of(texts_at(whole, "depends"), [&](const auto& need) { return need.starts_with(pin); });
}

/// Takes the files that it finds out of `wanted`.
void read_packages(const Path& prefix, std::set<std::string>& wanted, std::map<std::string, std::string>& notices) {
    const std::unique_ptr<Mount> records = folder_mount(prefix / "conda-meta");
    std::vector<Value> packages;
    for (const std::string& name : records->list())
        packages.push_back(records->read(name, limits::text_file_bytes).and_then(parse_json).value_or(Value()));
    for (const Value& package : packages) {
        bool is_used = std::ranges::contains(compiled_in, text_at(package, "name"));
        for (const std::string& file : texts_at(package, "files")) is_used |= wanted.erase(file) > 0;
        if (!is_used) continue;
        std::string licences = licences_of(prefix, package);
        for (const Value& other : packages)
            if (licences.empty() && gathers(other, package)) licences = licences_of(prefix, other);
        notices[text_at(package, "name") + ' ' + text_at(package, "version")] =
            formatted("Licence: {}\n{}", text_at(package, "license"), licences);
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
        // The texts are in the package manager's cache, which may have been cleaned. SQLite's blessing asks for none.
        if (std::ranges::count(notice, '\n') < 2 && !notice.contains("blessing")) notices.unknown.push_back(name);
    }
    return notices;
}

Result<void> notices(const Host& host) {
    const Path program = os::own_program();
    std::vector<Path> files = os::libraries_of(program);
    for (const char* name : {"libvulkan.so.1", OSIER_ASSIMP_NAME})
        if (const Path library = os::library_for(program, name); !library.empty())
            files.push_back(library), files.append_range(os::libraries_of(library));
    for (const char* plugin : {"ffmpeg", "python"}) files.append_range(os::libraries_of(os::plugin_path(plugin)));
    host.out << notices_for(files).text;
    return {};
}

}  // namespace osier::cli
