#include "cli/commands.hpp"
#include "osier/script/sdk.hpp"

namespace osier::cli {

Result<void> doctor(const Host& host) {
    host.out << "Script types\n";
    for (const auto& [name, extensions, found] : report_languages())
        host.out << formatted("  {:8} {:11} {:16} {}\n", found ? "found" : "missing", name,
                              extensions | std::views::join_with(' ') | std::ranges::to<std::string>(),
                              found ? *found : found.error().message);
    return {};
}

}  // namespace osier::cli
