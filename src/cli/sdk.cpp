#include "osier/script/sdk.hpp"

#include "cli/test_session.hpp"
#include "osier/core/os.hpp"

namespace osier::cli {

SdkFiles editor_stubs(const Host& host) {
    const Engine engine({}, engine_options(host));
    // Only Lua has tests.
    TestSession* const no_session = nullptr;
    const Engine testing({}, {.extend = [&](Registry& registry) {
                             if (host.extend) host.extend(registry);
                             TestSession::add_api(registry, no_session);
                         }});
    SdkFiles files = sdk_files(engine.registry());
    files["api.md"] = api_reference(testing.registry().api());
    files["lua/osier.lua"] = lua_stubs(testing.registry());
    return files;
}

Result<void> sdk(const std::string& folder, const Host& host) {
    for (const auto& [name, text] : editor_stubs(host)) {
        const std::filesystem::path path = std::filesystem::path(folder) / name;
        if (Result<void> written = os::write_file(path, text); !written) return written;
        host.out << path.string() << '\n';
    }
    return {};
}

}  // namespace osier::cli
