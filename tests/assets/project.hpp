#pragma once

#include "osier/assets/assets.hpp"
#include "support/matchers.hpp"

namespace osier::testing {

/// Assets over files in memory.
struct Project {
    explicit Project(std::map<std::string, std::string> files) {
        assets.files().mount("res", memory_mount(std::move(files)));
    }

    /// Each as `line:column: severity: message`.
    [[nodiscard]] std::vector<std::string> problems() {
        std::vector<std::string> lines;
        for (const Diagnostic& each : assets.diagnostics().all())
            lines.push_back(formatted("{}:{}: {}: {}", each.where.line, each.where.column,
                                      each.severity == Severity::error ? "error" : "warning", each.message));
        return lines;
    }

    Assets assets;
};

}  // namespace osier::testing
