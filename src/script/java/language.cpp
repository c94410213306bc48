#include "script/language.hpp"

#include "osier/core/os.hpp"
#include "script/java/api_writer.hpp"
#include "script/managed/compilation.hpp"

namespace osier::sdk::java {
namespace {

namespace fs = std::filesystem;

constexpr int oldest_version = 25;
constexpr std::string_view to_install = "install a Java Development Kit, version 25 or later";

SdkFiles files(const Registry& registry) {
    return {
        {"java/Rustic.java", api_text(registry)},
        {"java/Osier.java", "/** Another name for {@link Rustic}. */\npublic abstract class Osier extends Rustic {}\n"},
        {
            "java/OsierBase.java",
#include "embedded/OsierBase.java.inc"
        },
        {
            "java/OsierAbi.java",
#include "embedded/OsierAbi.java.inc"
        },
        {
            "java/OsierCompiler.java",
#include "embedded/OsierCompiler.java.inc"
        },
        {
            "java/OsierEntries.java",
#include "embedded/OsierEntries.java.inc"
        },
        {
            "java/OsierPacker.java",
#include "embedded/OsierPacker.java.inc"
        },
        {
            "java/OsierScript.java",
#include "embedded/OsierScript.java.inc"
        },
        {
            "java/OsierUnpacker.java",
#include "embedded/OsierUnpacker.java.inc"
        },
    };
}

/// The major one, from the file `release` that every JDK has; 0 if there is none.
int version_in(const fs::path& home) {
    constexpr std::string_view key = "JAVA_VERSION=\"";
    const std::string release = os::read_file(home / "release").value_or("");
    const std::size_t found = release.find(key);
    if (found == std::string::npos) return 0;
    const std::string_view version = std::string_view(release).substr(found + key.size());
    return parse_number<int>(version.substr(0, version.find_first_not_of("0123456789"))).value_or(0);
}

Result<fs::path> find_java() {
    const Result<fs::path> found = find_tool("java", "OSIER_JAVA", {"java"}, to_install);
    if (!found) return found;
    std::error_code ignored;
    fs::path java = fs::canonical(*found, ignored);
    if (version_in(java.parent_path().parent_path()) < oldest_version)
        return fail(ErrorCode::not_found,
                    formatted("{} is not of a Java that is new enough; {}", found->string(), to_install));
    if (!fs::is_regular_file(java.parent_path() / "javac", ignored))
        return fail(ErrorCode::not_found, formatted("{} has no javac beside it; {}", found->string(), to_install));
    return java;
}

Result<os::Outcome> run_java(const fs::path& java, const fs::path& folder, std::initializer_list<std::string> arguments,
                             const std::vector<std::string>& names) {
    // These options suit a JVM that lives for a second. The locale is for file names and messages.
    os::Command command{
        {java.string(), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"}, folder, {"LC_ALL=C.UTF-8"}};
    command.arguments.append_range(arguments);
    command.arguments.append_range(names);
    return os::run(command);
}

Result<fs::path> prepare(Workshop& workshop) {
    return managed::build_sdk(
        workshop, files(workshop.registry()), ".java", [&](const fs::path& folder, const auto& names) {
            return run_java(
                workshop.toolchain, folder,
                {"-m", "jdk.compiler/com.sun.tools.javac.Main", "-cp", ".", "-proc:none", "-XDstringConcat=inline"},
                names);
        });
}

Result<fs::path> build(Workshop& workshop, const std::string& path) {
    return managed::build_script(workshop, path, [&](const fs::path& folder, const auto& names) {
        return run_java(workshop.toolchain, folder, {"-cp", workshop.support.string(), "OsierCompiler"}, names);
    });
}

Result<fs::path> ship_runtime(const fs::path& java, os::Bundle& bundle, const fs::path& place) {
    const auto is_unused = [](const fs::path& path) {
        const std::string name = path.filename().string();
        return std::ranges::contains(std::array{"bin", "ct.sym", "include", "jmods", "man", "src.zip"}, name) ||
               (name.ends_with(".jsa") && name != "classes.jsa");
    };
    return bundle.mirror(java.parent_path().parent_path(), "", place, is_unused).transform([] {
        return fs::path("bin/java");
    });
}

}  // namespace
}  // namespace osier::sdk::java

const osier::Language& osier::java_language() {
    static const Language language{
        .name = "Java",
        .id = "java",
        .extensions = {".java"},
        .sdk = sdk::java::files,
        .find_toolchain = sdk::java::find_java,
        .to_install = "install a Java Development Kit, version 25 or later, and build Osier again",
        .prepare = sdk::java::prepare,
        .build = sdk::java::build,
        .ship = sdk::java::ship_runtime};
    return language;
}
