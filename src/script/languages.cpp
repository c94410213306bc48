#include "script/plugin_host.hpp"

namespace osier {

std::span<const Language* const> languages() {
    static const auto all = std::to_array<const Language*>({
        &luau_language(),
        &javascript_language(),
        &python_language(),
        &c_language(),
        &cpp_language(),
        &csharp_language(),
        &java_language(),
        &php_language(),
    });
    return all;
}

std::vector<LanguageReport> report_languages() {
    std::vector<LanguageReport> reports{{"Lua 5.4", {".lua"}, "built in"}};
    for (const Language* language : languages()) {
        Result<std::string> found = "built in";
        if (language->find_toolchain)
            found =
                language->find_toolchain().transform([](const std::filesystem::path& path) { return path.string(); });
        if (const auto plugin = open_plugin_of(*language); found && !plugin) found = fail(plugin);
        reports.emplace_back(language->name, language->extensions, std::move(found));
    }
    return reports;
}

SdkFiles sdk_files(const Registry& registry) {
    SdkFiles files{{"api.md", api_reference(registry.api())}, {"lua/osier.lua", lua_stubs(registry)}};
    for (const Language* language : languages())
        if (language->sdk) files.merge(language->sdk(registry));
    return files;
}

}  // namespace osier
