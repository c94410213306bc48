#pragma once

#include "script/language.hpp"

namespace osier {

/// What an exported game has of one language, in place of what its tools would give.
struct Shipment {
    using Path = std::filesystem::path;

    static Result<Shipment> read(const Path& folder, const Language& language);
    [[nodiscard]] Result<Path> built_from(const std::string& script) const;

    Path toolchain, support;  ///< Either may be empty.
    std::map<std::string, Path> built;
};

}  // namespace osier
