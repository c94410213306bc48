#include "cli/commands.hpp"
#include "osier/core/json_writer.hpp"

namespace osier::cli {
namespace {

std::string to_json(std::span<const Diagnostic> diagnostics) {
    JsonWriter json;
    json.begin_object().key("diagnostics").begin_array();
    for (const Diagnostic& diagnostic : diagnostics) {
        json.begin_object().key("severity").string(diagnostic.severity == Severity::error ? "error" : "warning");
        json.key("path")
            .string(diagnostic.where.path)
            .key("line")
            .integer(diagnostic.where.line)
            .key("column")
            .integer(diagnostic.where.column);
        json.key("message").string(diagnostic.message).end_object();
    }
    return json.end_array().end_object().finish();
}

std::string counted(std::size_t count, std::string_view noun) {
    return formatted("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace

Result<void> check(const CheckArguments& arguments, const Host& host) {
    std::vector<Diagnostic> found;
    const EngineOptions options{.extend = host.extend,
                                .on_diagnostic = [&](const Diagnostic& diagnostic) { found.push_back(diagnostic); }};
    for (const std::string& path : arguments.paths) {
        const Result<void> checked = ProjectPlace::of(path).and_then([&](const ProjectPlace& place) {
            return Engine::open(place, options).transform([&](const std::unique_ptr<Engine>& engine) {
                engine->check(place.path);
            });
        });
        if (!checked && checked.error().code != ErrorCode::reported)
            found.push_back({Severity::error, checked.error().message, checked.error().where});
    }
    // Several paths may be in one project, and meet the same problem.
    const auto rank = [](const Diagnostic& d) {
        return std::tie(d.where.path, d.where.line, d.where.column, d.message);
    };
    std::ranges::sort(found, {}, rank);
    found.erase(std::ranges::unique(found, {}, rank).begin(), found.end());

    const auto errors = static_cast<std::size_t>(std::ranges::count(found, Severity::error, &Diagnostic::severity));
    if (arguments.json) {
        host.out << to_json(found);
    } else {
        for (const Diagnostic& diagnostic : found) host.err << diagnostic.text();
        host.out << counted(errors, "error") << ", " << counted(found.size() - errors, "warning") << '\n';
    }
    if (errors > 0 || (arguments.strict && !found.empty())) return fail(ErrorCode::reported, "the files have problems");
    return {};
}

}  // namespace osier::cli
