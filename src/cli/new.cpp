#include "cli/commands.hpp"
#include "osier/core/os.hpp"

namespace osier::cli {
namespace {

struct TemplateFile {
    std::string_view path, text;  ///< The path is under templates/.
};

constexpr auto template_files = std::to_array<TemplateFile>({
#include "embedded/templates.inc"
});

struct TemplateLanguage {
    std::string_view name, other_name;
    std::string_view extension;
    std::string_view folder;          ///< Of its settings, in templates/editors.
    std::string_view stubs = folder;  ///< Its folder in the SDK.
};

constexpr auto template_languages = std::to_array<TemplateLanguage>({
    {"lua", "lua5.4", ".lua", "lua"},
    {"luau", "", ".luau", "luau"},
    {"js", "javascript", ".js", "javascript"},
    {"html", "htm", ".html", "javascript"},
    {"python", "python3", ".py", "python"},
    {"c", "", ".c", "c"},
    {"cpp", "c++", ".cpp", "cpp", "c"},
    {"csharp", "c#", ".cs", "csharp"},
    {"java", "", ".java", "java"},
    {"php", "", ".php", "php"},
});

Result<TemplateLanguage> template_language(std::string_view spelling) {
    const std::string lower = lower_ascii(spelling);
    for (const TemplateLanguage& own : template_languages)
        if (!lower.empty() && (lower == own.name || lower == own.other_name || lower == own.extension.substr(1)))
            return own;
    const auto names = template_languages | std::views::transform(&TemplateLanguage::name) |
                       std::views::join_with(std::string_view(", ")) | std::ranges::to<std::string>();
    return fail(ErrorCode::not_found, formatted("'{}' is none of {}", spelling, names));
}

/// A template has each of its scripts in every language, side by side.
bool is_script_of_another(const std::filesystem::path& file, const TemplateLanguage& language) {
    const std::string extension = file.extension().string();
    if (language.extension == ".html" && extension == ".js") return false;  // The page loads it.
    return *file.begin() == "res" && extension != language.extension &&
           std::ranges::contains(template_languages, extension, &TemplateLanguage::extension);
}

std::string with_each_replaced(std::string_view text, std::string_view from, std::string_view to) {
    return text | std::views::split(from) | std::views::join_with(to) | std::ranges::to<std::string>();
}

std::string as_toml_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (letter == '"' || letter == '\\') quoted += '\\';
        quoted += code < 0x20 || code == 0x7F ? formatted("\\u{:04X}", unsigned{code}) : std::string{letter};
    }
    return quoted + '"';
}

std::string as_shell_argument(const std::filesystem::path& path) {
    const std::string text = (path.string().starts_with('-') ? "." / path : path).string();
    const bool is_plain =
        text.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./") == text.npos;
    return is_plain ? text : '\'' + with_each_replaced(text, "'", R"('\'')") + '\'';
}

Result<std::string> project_name_of(const std::filesystem::path& folder) {
    std::error_code error;
    const std::filesystem::path whole = std::filesystem::absolute(folder, error).lexically_normal();
    std::string name = (whole.has_filename() ? whole : whole.parent_path()).filename().string();
    if (folder.empty() || name.empty() || !is_utf8(name))
        return fail(ErrorCode::bad_path, "a project is named after its folder, which needs a name in UTF-8");
    return name;
}

/// Texts, by their paths in the project.
using ProjectFiles = std::map<std::string, std::string>;

ProjectFiles files_from_template(const std::string& kind, const TemplateLanguage& language, std::string_view name) {
    // Tests are in Lua, whatever the game is in.
    std::vector<std::string> layers{"common/", "editors/lua/", formatted("editors/{}/", language.folder), kind + '/'};
    if (kind != "ui") layers.emplace_back("platformer/");

    ProjectFiles files;
    for (const std::string& layer : layers)
        for (const auto& [source, text] : template_files)
            if (source.starts_with(layer) && !is_script_of_another(source.substr(layer.size()), language))
                files.emplace(source.substr(layer.size()), text);

    for (auto& [path, text] : files)
        if (path.ends_with(".scn")) text = with_each_replaced(text, ".lua", language.extension);
    files["project.toml"] = with_each_replaced(files["project.toml"], "\"NAME\"", as_toml_string(name));
    return files;
}

/// Names everything that is where a file, or a folder above one, would go.
Result<void> refuse_to_overwrite(const std::filesystem::path& folder, const ProjectFiles& files, const Host& host) {
    namespace fs = std::filesystem;
    std::set<fs::path> in_the_way;
    std::error_code error;
    for (const std::string& name : files | std::views::keys) {
        const fs::path file = folder / name;
        for (fs::path path = file; path.has_relative_path(); path = path.parent_path())
            if (fs::exists(fs::symlink_status(path, error)) && (path == file || !fs::is_directory(path, error)))
                in_the_way.insert(path);
    }
    if (in_the_way.empty()) return {};
    for (const fs::path& path : in_the_way)
        host.err << Diagnostic{Severity::error, "it exists already", {path.string()}}.text();
    return fail(ErrorCode::bad_path, "nothing was written: choose another folder, or move those away");
}

void say_what_comes_next(const std::filesystem::path& folder, const TemplateLanguage& language, const Host& host) {
    for (const auto& [name, extensions, found] : report_languages())
        if (!found && std::ranges::contains(extensions, language.extension))
            host.out << formatted("\n{} scripts cannot run yet: {}\n", name, found.error().message);
    host.out << formatted("\nNext:\n  osier run {0}\n  osier test {0}\n  osier export {0} --out {1}\n",
                          as_shell_argument(folder), as_shell_argument(folder / "shipped"));
}

}  // namespace

std::string problem_with_language(const std::string& spelling) {
    const Result<TemplateLanguage> language = template_language(spelling);
    return language ? "" : language.error().message;
}

Result<void> new_project(const NewArguments& arguments, const Host& host) {
    const std::filesystem::path folder = arguments.folder;
    const Result<TemplateLanguage> language = template_language(arguments.language);
    if (!language) return fail(language);
    const Result<std::string> name = project_name_of(folder);
    if (!name) return fail(name);

    ProjectFiles files = files_from_template(arguments.kind, *language, *name);
    for (const auto& [path, text] : editor_stubs(host))
        if (path.starts_with("lua/") || path.starts_with(formatted("{}/", language->stubs)))
            files.emplace("sdk/" + path, text);

    if (Result<void> is_free = refuse_to_overwrite(folder, files, host); !is_free) return is_free;
    for (const auto& [path, text] : files)
        if (Result<void> written = os::write_file(folder / path, text); !written) return written;
    host.out << formatted("Made {} from the {} template, in {}.\n", *name, arguments.kind, language->name);
    say_what_comes_next(folder, *language, host);
    return {};
}

}  // namespace osier::cli
