#pragma once

#include <fontconfig/fontconfig.h>

#include <optional>
#include <string>

#include "draw/text/owned.hpp"

namespace osier::draw {

struct FontFile {
    std::string path;
    int index = 0;
    auto operator<=>(const FontFile&) const = default;
};

/// The fonts that are installed on the machine. Making it reads their list, which is slow.
class SystemFonts {
public:
    SystemFonts();

    /// Also takes `sans-serif`, `serif` and `monospace`.
    [[nodiscard]] std::optional<FontFile> named(const std::string& family) const;
    /// The most ordinary one that has an outline for it.
    [[nodiscard]] std::optional<FontFile> having(char32_t code_point);

private:
    using Pattern = Owned<FcPattern, FcPatternDestroy>;
    [[nodiscard]] Pattern request(const std::string& family) const;

    Owned<FcConfig, FcConfigDestroy> config_;  ///< Its own, since the current one belongs to the host program.
    Owned<FcFontSet, FcFontSetDestroy> by_preference_;
};

}  // namespace osier::draw
