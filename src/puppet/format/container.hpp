#pragma once

#include "osier/puppet/puppet.hpp"
#include "puppet/format/source.hpp"

namespace osier::puppet::format {

/// The sections of an .inp or .inx file. It owns none of their bytes.
struct Container {
    struct TextureRecord {
        std::uint8_t encoding = 0;
        std::string_view bytes;
    };
    struct ExtensionRecord {
        std::string_view name, bytes;
    };

    std::string_view json;
    std::vector<TextureRecord> textures;
    std::vector<ExtensionRecord> extensions;
    Framing framing;
    bool is_bare_json = false;  ///< The file is only JSON, whose Parts name their textures' files.
};

// Both throw a Refusal.
[[nodiscard]] Container split_container(std::string_view file);
[[nodiscard]] std::string join_container(const Container& container);

/// Of the first four bytes.
[[nodiscard]] std::uint32_t big_endian(std::string_view bytes);

}  // namespace osier::puppet::format
