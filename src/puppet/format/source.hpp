#pragma once

#include "osier/core/strings.hpp"
#include "osier/puppet/parts.hpp"
#include "puppet/format/json_document.hpp"

namespace osier::puppet::format {

/// Inochi2D wrote this until February 2022. It took up premultiplied alpha that January, a day before blend modes.
inline constexpr std::string_view unstamped_version = "1.0-alpha";

/// What a container has besides its JSON, textures and extension entries.
struct Framing {
    bool has_texture_tag = true;  ///< Files from before June 2021 have no tag or count.
    bool has_extension_tag = false;
    std::string trailing_bytes;
};

/// All that saving needs of a file that the model doesn't hold.
struct Source {
    explicit Source(std::string_view text) : json(text) {}

    JsonDocument json;
    Framing framing;
    bool has_straight_alpha = false;
    std::unordered_map<Uuid, std::string> guids;  ///< Format 0.9's ids, by the UUID that stands for each.
};

}  // namespace osier::puppet::format
