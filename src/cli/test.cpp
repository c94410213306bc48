#include "cli/test_session.hpp"
#include "osier/core/os.hpp"
#include "osier/script/scripts.hpp"

namespace osier::cli {
namespace {

using Path = std::filesystem::path;

struct Verdict {
    std::string file;
    double seconds = 0;
    std::vector<Diagnostic> errors;
};

/// For an attribute or between tags. What XML cannot hold becomes U+FFFD.
std::string as_xml(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const auto [value, bytes] = first_code_point(text);
        if (value == '\n' || value == '\t' || value == '<' || value == '>' || value == '&' || value == '"')
            result += formatted("&#{};", static_cast<unsigned>(value));
        else
            result += bytes == 0 || value < ' ' || (value | 1) == 0xFFFF ? "\uFFFD" : text.substr(0, bytes);
        text.remove_prefix(std::max<std::size_t>(bytes, 1));
    }
    return result;
}

std::string as_junit(std::span<const Verdict> verdicts, std::size_t failures) {
    std::string xml = formatted(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"osier\" tests=\"{}\" "
        "failures=\"{}\">\n",
        verdicts.size(), failures);
    for (const Verdict& verdict : verdicts) {
        xml += formatted("    <testcase name=\"{}\" classname=\"tests\" file=\"{}\" time=\"{:.3f}\">\n",
                         as_xml(stem_of(verdict.file)), as_xml(verdict.file), verdict.seconds);
        std::string all;
        for (const Diagnostic& error : verdict.errors) all += error.text();
        if (!all.empty())
            xml += formatted("      <failure message=\"{}\">{}</failure>\n", as_xml(verdict.errors[0].message),
                             as_xml(all));
        xml += "    </testcase>\n";
    }
    return xml + "  </testsuite>\n</testsuites>\n";
}

/// With an engine and a `user://` of its own.
Verdict run_test(const ProjectPlace& game, const Path& folder, const std::string& file, const TestArguments& arguments,
                 const Host& host) {
    const auto start = std::chrono::steady_clock::now();
    Verdict verdict{(folder / file).lexically_normal().string()};
    const auto hear = [&](const Diagnostic& found) {
        host.err << found.text();
        if (found.severity == Severity::error) verdict.errors.push_back(found);
    };
    TestSession* session = nullptr;
    const auto extend = [&](Registry& registry) {
        if (host.extend) host.extend(registry);
        TestSession::add_api(registry, session);
    };
    const Result<void> ran =
        Engine::open(game, {.extend = extend, .on_diagnostic = hear}).and_then([&](const auto& engine) {
            engine->assets().files().mount("user", memory_mount({}));
            engine->assets().files().mount("tests", folder_mount(folder, Access::read_write));
            TestSession own(*engine, arguments, host);
            session = &own;
            const Result<void> result = run_lua_file(engine->world(), "tests://" + file, arguments.seconds);
            engine->stop();
            return result;
        });
    if (!ran && (ran.error().code != ErrorCode::reported || verdict.errors.empty()))
        hear({Severity::error, ran.error().message, ran.error().where});
    verdict.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return verdict;
}

}  // namespace

Result<void> test(const TestArguments& arguments, const Host& host) {
    std::error_code ignored;
    const Path given = arguments.path;
    const bool is_one = extension_of(arguments.path) == ".lua";
    Path project = given.filename() == "project.toml" ? given.parent_path() : given;
    if (!exists(given, ignored)) return fail(ErrorCode::not_found, "there is no such file or folder", {arguments.path});
    for (Path up = absolute(project / "").lexically_normal(); !exists(project / "project.toml", ignored);
         up = up.parent_path()) {
        if (up == up.parent_path()) return fail(ErrorCode::not_found, "this is in no project", {arguments.path});
        project = given.is_absolute() ? up : proximate(up, ignored);
    }
    const Result<ProjectPlace> game =
        ProjectPlace::of(arguments.pack.empty() ? project / "project.toml" : arguments.pack);
    if (!game) return fail(game);
    const Path folder = project / "tests";
    std::vector<std::string> files = folder_mount(folder)->list();
    std::erase_if(files, [&](const std::string& file) {
        return is_one ? !equivalent(folder / file, given, ignored) : !file.ends_with("_test.lua");
    });
    if (files.empty()) return fail(ErrorCode::not_found, "there is no tests/*_test.lua here", {arguments.path});

    std::vector<Verdict> verdicts;
    std::size_t failures = 0;
    for (const std::string& file : files) {
        const Verdict& verdict = verdicts.emplace_back(run_test(*game, folder, file, arguments, host));
        failures += verdict.errors.empty() ? 0 : 1;
        host.out << formatted("{} {} ({:.2f} s)\n", verdict.errors.empty() ? "ok    " : "FAILED", verdict.file,
                              verdict.seconds)
                 << std::flush;
    }
    host.out << formatted("{} passed, {} failed\n", verdicts.size() - failures, failures);
    if (!arguments.junit.empty())
        if (Result<void> written = os::write_file(arguments.junit, as_junit(verdicts, failures)); !written)
            return written;
    return failures == 0 ? Result<void>() : fail(ErrorCode::reported, "some tests failed");
}

}  // namespace osier::cli
