#include "cli/commands.hpp"
#include "osier/engine/reports.hpp"

namespace osier::cli {

Result<void> schema(const bool& json, const Host& host) {
    Engine engine({}, engine_options(host));
    host.out << (json ? schema_json : schema_markdown)(engine.world());
    return {};
}

}  // namespace osier::cli
