#include "script/managed/compilation.hpp"

#include "osier/core/os.hpp"
#include "osier/scene/node_paths.hpp"
#include "script/sdk/model.hpp"

namespace osier::managed {
namespace {

namespace fs = std::filesystem;

struct Unit {
    std::string path, text;
};

std::vector<std::string_view> lines_of(std::string_view text) {
    return {std::from_range,
            std::views::split(text, '\n') | std::views::transform([](auto line) { return std::string_view(line); })};
}

/// The path in an `//include` line; empty for any other line.
std::string_view included_by(std::string_view line) {
    constexpr std::string_view directive = "//include ";
    if (!line.starts_with(directive)) return {};
    const std::size_t first = line.find_first_not_of(" \t", directive.size());
    return first == std::string_view::npos ? "" : line.substr(first, line.find_last_not_of(" \t") + 1 - first);
}

/// The script, and then all that it includes, directly or not.
Result<std::vector<Unit>> units_of(Workshop& workshop, const std::string& script) {
    const Result<Source> first = workshop.read(script);
    if (!first) return fail(first);
    std::vector<Unit> units{{script, std::string(first->text)}};
    for (std::size_t next = 0; next < units.size(); ++next) {
        const Unit unit = units[next];
        for (const auto& [index, line] : std::views::enumerate(lines_of(unit.text))) {
            if (included_by(line).empty()) continue;
            const std::string path = full_path(std::string(included_by(line)));
            if (std::ranges::contains(units, path, &Unit::path)) continue;
            const Result<Source> source = workshop.read(path);
            if (!source) {
                workshop.report(Severity::error, unit.path, static_cast<std::uint32_t>(index + 1), 0,
                                source.error().text());
                return fail(ErrorCode::reported, "an included file cannot be read");
            }
            units.emplace_back(path, std::string(source->text));
        }
    }
    return units;
}

std::uint32_t column_in_bytes(std::string_view line, std::uint32_t column) {
    std::uint32_t bytes = 0;
    for (std::uint32_t units = 1; units < column && bytes < line.size();) {
        const int length = std::max(1, std::countl_one(static_cast<unsigned char>(line[bytes])));
        bytes += length;
        units += length == 4 ? 2 : 1;
    }
    return bytes + 1;
}

/// False if that line of a compiler's output is not about a place in one of the units.
bool report_mistake(Workshop& workshop, std::span<const Unit> units, std::string_view said) {
    const auto number_before = [&](char end) {
        const std::string_view digits = said.substr(0, said.find(end));
        said.remove_prefix(std::min(said.size(), digits.size() + 1));
        return parse_number<std::uint32_t>(digits);
    };
    const auto unit = number_before('.');
    number_before('(');
    const auto line = number_before(','), column = number_before(')');
    if (!unit || !line || !column || *unit >= units.size() || !said.starts_with(": error")) return false;
    const std::vector<std::string_view> lines = lines_of(units[*unit].text);
    const std::string_view text = *line > 0 && *line <= lines.size() ? lines[*line - 1] : "";
    workshop.report(Severity::error, units[*unit].path, *line, column_in_bytes(text, *column),
                    std::string(said.substr(said.find(": ", 1) + 2)));
    return true;
}

Result<void> compile_units(Workshop& workshop, std::span<const Unit> units, const Compiler& compile,
                           const fs::path& folder) {
    std::vector<std::string> names;
    for (const Unit& unit : units) {
        names.push_back(formatted("{}{}", names.size(), extension_of(units[0].path)));
        if (const Result<void> written = os::write_file(folder / names.back(), unit.text); !written) return written;
    }
    const Result<os::Outcome> outcome = compile(folder, names);
    if (!outcome) return fail(outcome);
    if (outcome->status != 0) {
        bool has_reported = false;
        for (const std::string_view line : lines_of(outcome->output))
            has_reported |= report_mistake(workshop, units, line);
        if (has_reported) return fail(ErrorCode::reported, "the script has errors");
        return fail(ErrorCode::system,
                    formatted("the compiler ended with status {}: {}", outcome->status, outcome->output));
    }
    for (std::error_code ignored; const std::string& name : names) fs::remove(folder / name, ignored);
    return os::write_file(folder / "sources", sdk::joined(units, "\n", std::mem_fn(&Unit::path)));
}

}  // namespace

Result<fs::path> build_script(Workshop& workshop, const std::string& path, const Compiler& compile) {
    const Result<std::vector<Unit>> units = units_of(workshop, path);
    if (!units) return fail(units);
    const std::string sdk = workshop.support.filename().string();
    std::vector<std::string_view> key{sdk};
    for (const Unit& unit : *units) key.emplace_back(unit.path), key.emplace_back(unit.text);
    return workshop.cached(key,
                           [&](const fs::path& folder) { return compile_units(workshop, *units, compile, folder); });
}

Result<fs::path> build_sdk(Workshop& workshop, const SdkFiles& files, std::string_view extension,
                           const Compiler& compile) {
    std::vector<std::string_view> key{"compiled"};
    key.append_range(std::views::values(files));
    return workshop.cached(key, [&](const fs::path& folder) -> Result<void> {
        std::vector<std::string> names;
        for (const auto& [path, text] : files) {
            const std::string name = fs::path(path).filename().string();
            if (const Result<void> written = os::write_file(folder / name, text); !written) return written;
            if (name.ends_with(extension)) names.push_back(name);
        }
        const Result<os::Outcome> outcome = compile(folder, names);
        if (!outcome) return fail(outcome);
        if (outcome->status != 0) return fail(ErrorCode::system, "Osier's SDK cannot be compiled: " + outcome->output);
        for (std::error_code ignored; const std::string& name : names) fs::remove(folder / name, ignored);
        return {};
    });
}

}  // namespace osier::managed
