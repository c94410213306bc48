#include "osier/script/sdk.hpp"

#include "cli/commands.hpp"
#include "osier/core/os.hpp"

namespace osier::cli {

Result<void> sdk(const std::string& folder, const Host& host) {
    const Engine engine({}, engine_options(host));
    for (const auto& [name, text] : sdk_files(engine.registry())) {
        const std::filesystem::path path = std::filesystem::path(folder) / name;
        if (Result<void> written = os::write_file(path, text); !written) return written;
        host.out << path.string() << '\n';
    }
    return {};
}

}  // namespace osier::cli
