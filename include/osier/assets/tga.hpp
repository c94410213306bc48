#pragma once

#include <optional>

#include "osier/assets/image.hpp"

namespace osier {

/// Nothing unless the bytes begin as a TGA image does. The format has no signature, so try others first.
[[nodiscard]] std::optional<Size> tga_size(std::string_view bytes);

/// Raw or run-length; grey, true colour or colour-mapped; from any corner. `decode_image` reads it too.
[[nodiscard]] Result<Image> decode_tga(std::string_view bytes);

}  // namespace osier
