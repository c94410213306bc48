#pragma once

#include "puppet/format/container.hpp"

namespace osier::puppet::format {

/// Decodes them to premultiplied pixels, once their sizes are known to be within the limit. Throws a Refusal.
[[nodiscard]] std::vector<Texture> decode_textures(std::span<const Container::TextureRecord> records,
                                                   bool has_straight_alpha,
                                                   const std::function<void(std::string)>& warn);

/// Whether its stored bytes still give its image, in a file with this kind of alpha.
[[nodiscard]] bool is_as_stored(const Texture& texture, bool has_straight_alpha);

}  // namespace osier::puppet::format
