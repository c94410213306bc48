#include "osier/core/os.hpp"
#include "script/php/stubs.hpp"
#include "script/workshop.hpp"

namespace osier::sdk::php {
namespace {

constexpr std::string_view to_install = "install PHP 8.2 or later for the command line, with its tokenizer extension";

SdkFiles files(const Registry& registry) {
    return {{"php/rustic.php", api_file(registry)},
            {"php/osier.php", "<?php\nrequire_once __DIR__ . '/rustic.php';\n"},
            {
                "php/osier_base.php",
#include "embedded/osier_base.php.inc"
            },
            {
                "php/host/osier_channel.php",
#include "embedded/osier_channel.php.inc"
            },
            {
                "php/host/osier_check.php",
#include "embedded/osier_check.php.inc"
            },
            {
                "php/host/osier_files.php",
#include "embedded/osier_files.php.inc"
            },
            {
                "php/host/osier_host.php",
#include "embedded/osier_host.php.inc"
            },
            {
                "php/host/osier_source.php",
#include "embedded/osier_source.php.inc"
            }};
}

/// There is nothing to keep but that it compiles, which an empty folder in the cache says.
Result<std::filesystem::path> check(Workshop& workshop, const std::string& path) {
    const Result<Source> source = workshop.read(path);
    if (!source) return fail(source);
    const std::string sdk_name = workshop.support.filename().string();
    return workshop.cached(
        std::array<std::string_view, 2>{sdk_name, source->text},
        [&](const std::filesystem::path& folder) -> Result<void> {
            const std::filesystem::path copy = folder / "script.php";
            if (Result<void> written = os::write_file(copy, source->text); !written) return written;
            const Result<os::Outcome> outcome =
                os::run({{workshop.toolchain.string(), (workshop.support / "php/host/osier_check.php").string(),
                          copy.string()}},
                        60);
            if (!outcome) return fail(outcome);
            if (outcome->status == 0) return os::remove_file(copy);
            const std::string_view said = outcome->output;
            const std::optional line = parse_number<std::uint32_t>(said.substr(0, said.find(':')));
            if (!line)
                return fail(ErrorCode::system, formatted("PHP ended with status {}; {}\n{}", outcome->status,
                                                         to_install, said.substr(0, 2000)));
            workshop.report(Severity::error, path, *line, 0, std::string(said.substr(said.find(':') + 1)));
            return fail(ErrorCode::reported, "the script has errors");
        });
}

}  // namespace
}  // namespace osier::sdk::php

const osier::Language& osier::php_language() {
    static const Language language{
        .name = "PHP",
        .id = "php",
        .extensions = {".php"},
        .sdk = sdk::php::files,
        .find_toolchain = [] { return find_tool("php", "OSIER_PHP", {"php"}, sdk::php::to_install); },
        .to_install = "build Osier's `script_hosts` target",
        .prepare = [](Workshop& workshop) { return workshop.sdk_folder(); },
        .build = sdk::php::check,
        .ship =
            [](const std::filesystem::path& program, os::Bundle& bundle, const std::filesystem::path& place) {
                std::filesystem::path prefix = program.parent_path().parent_path(),
                                      inner = program.lexically_relative(prefix);
                return bundle.mirror(prefix, inner, place).transform([&] { return inner; });
            }};
    return language;
}
