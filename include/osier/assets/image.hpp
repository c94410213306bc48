#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "osier/core/math.hpp"
#include "osier/core/result.hpp"

namespace osier {

using Pixel = std::array<std::uint8_t, 4>;  ///< RGBA, with straight alpha.

struct Image {
    Size size;
    std::vector<Pixel> pixels;  ///< From the top row down.

    [[nodiscard]] const Pixel& at(std::uint32_t x, std::uint32_t y) const {
        return pixels[std::size_t{y} * size.width + x];
    }
};

/// PNG, JPEG, WebP or SVG, told apart by content.
[[nodiscard]] Result<Image> decode_image(std::string_view bytes);
[[nodiscard]] Result<std::string> encode_png(const Image& image);

enum class ColorSpace : std::uint8_t { srgb, linear };

/// The next mip level. sRGB pixels are averaged as light, and weighted by alpha.
[[nodiscard]] Image half_size(const Image& image, ColorSpace space);

/// A magenta checker, shown in place of what failed to load.
[[nodiscard]] Image placeholder_image();

}  // namespace osier
