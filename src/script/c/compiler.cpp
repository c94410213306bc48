#include "script/c/compiler.hpp"

#include "osier/core/os.hpp"
#include "script/c/messages.hpp"
#include "script/c/sdk/osier_link.h"

namespace osier::native {
namespace {

constexpr std::string_view library_name = "script.so", output_name = "compiler.txt", exports_name = "exports.txt";

/// A failing call finds its line by its return address, so there are line tables, and no call becomes a jump.
constexpr auto common_arguments = std::to_array<std::string_view>(
    {"-O2", "-g1", "-fno-optimize-sibling-calls", "-shared", "-fPIC", "-fno-semantic-interposition",
     "-fdiagnostics-color=never", "-Wl,-z,defs", "-Wl,--version-script=exports.txt", "-lm"});
/// Nothing else is shared between two copies of a script.
constexpr std::string_view exports = "{ global: main; osier_library; local: *; };\n";

/// The name in a line such as `#include "name"`; else empty.
std::string_view included_by(std::string_view line) {
    for (const std::string_view word : {"#", "include", "\""}) {
        line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
        if (!line.starts_with(word)) return {};
        line.remove_prefix(word.size());
    }
    return line.substr(0, line.find('"'));
}

/// The texts of a script and of all that it may include, by path. As the compiler will, it looks beside the file that
/// includes, and then at the top of the project.
std::map<std::string, std::string> sources_of(Workshop& workshop, const std::string& script) {
    constexpr auto sdk_headers = std::to_array<std::string_view>({"rustic.h", "rustic.hpp", "osier.h", "osier.hpp"});
    std::map<std::string, std::string> sources;
    std::vector<std::string> unscanned;
    const auto add = [&](const std::string& path) {
        if (sources.contains(path)) return true;
        const Result<Source> source = workshop.read(path);
        if (source) sources.emplace(unscanned.emplace_back(path), source->text);
        return source.has_value();
    };
    for (add(script); !unscanned.empty();) {
        const std::string path = std::move(unscanned.back());
        unscanned.pop_back();
        const std::size_t start = path.find("://") + 3;
        const std::filesystem::path folder = std::filesystem::path(path.substr(start)).parent_path();
        for (const auto line : std::views::split(sources.at(path), '\n')) {
            const std::filesystem::path name = included_by(std::string_view(line));
            if (name.empty() || name.is_absolute() || std::ranges::contains(sdk_headers, name.string())) continue;
            if (!add(path.substr(0, start) + (folder / name).lexically_normal().string()))
                add("res://" + name.lexically_normal().string());
        }
    }
    return sources;
}

/// Where a file of the project is put for the compiler.
std::string staged(std::string path) { return OSIER_PROJECT_FOLDER + path.replace(path.find("://"), 3, "/"); }

/// Returns whether any was an error.
bool report_all(Workshop& workshop, std::string_view output) {
    const std::vector<Message> messages = messages_in(output);
    for (const Message& own : messages) workshop.report(own.severity, own.path, own.line, own.column, own.text);
    return std::ranges::contains(messages, Severity::error, &Message::severity);
}

}  // namespace

Result<std::filesystem::path> compile_library(Workshop& workshop, const std::string& path,
                                              std::span<const std::string_view> dialect) {
    const Result<std::filesystem::path> sdk = workshop.sdk_folder();
    if (!sdk) return sdk;
    const std::map<std::string, std::string> sources = sources_of(workshop, path);
    const std::string sdk_name = sdk->filename().string();
    std::vector<std::string_view> key{sdk_name, path, exports};
    key.append_range(dialect);
    key.append_range(common_arguments);
    for (const auto& [name, text] : sources) key.append_range(std::array<std::string_view, 2>{name, text});

    const auto make = [&](const std::filesystem::path& folder) -> Result<void> {
        Result<void> written = os::write_file(folder / exports_name, exports);
        for (const auto& [name, text] : sources)
            if (written) written = os::write_file(folder / staged(name), text);
        if (!written) return written;
        os::Command command{{workshop.toolchain.string()}, folder, {"LC_ALL=C", "PWD=" + folder.string()}};
        for (const std::string_view argument : dialect) command.arguments.emplace_back(argument);
        command.arguments.append_range(std::array<std::string, 8>{
            staged(path), "-o", std::string(library_name), "-isystem", (*sdk / "c").string(), "-iquote",
            staged("res://"), formatted("-fdebug-prefix-map={}=.", folder.string())});
        for (const std::string_view argument : common_arguments) command.arguments.emplace_back(argument);
        const Result<os::Outcome> outcome = os::run(command);
        if (!outcome) return fail(outcome);
        if (outcome->status != 0 && report_all(workshop, outcome->output))
            return fail(ErrorCode::reported, "the script has errors");
        if (outcome->status != 0)
            return fail(ErrorCode::bad_file, formatted("the compiler ended with status {}:\n{}", outcome->status,
                                                       outcome->output.substr(0, 2000)));
        std::error_code ignored;
        for (const std::string_view name : {std::string_view(OSIER_PROJECT_FOLDER), exports_name})
            std::filesystem::remove_all(folder / name, ignored);
        return os::write_file(folder / output_name, outcome->output);
    };
    return workshop.cached(key, make).transform([&](const std::filesystem::path& folder) {
        // Its warnings, which are the same whether or not it was compiled just now.
        report_all(workshop, os::read_file(folder / output_name).value_or(""));
        return folder / library_name;
    });
}

}  // namespace osier::native
