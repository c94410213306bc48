#include "source_lines.hpp"

#include <functional>
#include <ranges>

#include "osier/core/process.hpp"
#include "osier/core/strings.hpp"
#include "script/c/sdk/osier_link.h"

namespace osier::host::c {
namespace {

std::optional<std::filesystem::path> find_addr2line(const std::filesystem::path& compiler) {
    for (const char* name : {"llvm-addr2line", "addr2line"}) {
        std::error_code ignored;
        if (auto beside = compiler.parent_path() / name; is_regular_file(beside, ignored)) return beside;
        if (auto found = os::find_program(name)) return found;
    }
    return std::nullopt;
}

}  // namespace

std::vector<SourceLine> source_lines(const std::filesystem::path& compiler, const std::string& library,
                                     std::span<const std::uintptr_t> offsets) {
    const std::optional<std::filesystem::path> tool = find_addr2line(compiler);
    if (!tool || offsets.empty()) return {};
    os::Command command{.arguments = {tool->string(), "-i", "-e", library}, .variables = {"DEBUGINFOD_URLS="}};
    for (const std::uintptr_t offset : offsets) command.arguments.push_back(formatted("{:#x}", offset));
    const std::string output = os::run(command, 30).value_or(os::Outcome()).output;

    // Each line is "FOLDER/res/door.c:12", and may end with " (discriminator 1)".
    constexpr std::string_view folder = OSIER_PROJECT_FOLDER;
    std::vector<SourceLine> lines;
    for (const auto row : std::views::split(output, '\n')) {
        std::string_view text(row);
        const std::size_t start = text.rfind(folder);
        if (start == std::string_view::npos) continue;
        text.remove_prefix(start + folder.size());
        const std::size_t slash = text.find('/'), colon = text.rfind(':');
        if (colon == std::string_view::npos || slash > colon) continue;
        const std::string_view rest = text.substr(colon + 1);
        const std::string path = std::filesystem::path(text.substr(slash + 1, colon - slash - 1)).lexically_normal();
        if (const auto line = parse_number<std::uint32_t>(rest.substr(0, rest.find(' '))); line && *line > 0)
            lines.emplace_back(formatted("{}://{}", text.substr(0, slash), path), *line);
    }
    return lines;
}

}  // namespace osier::host::c
