#include "osier/assets/image.hpp"

namespace osier {
namespace {

/// The light of each sRGB byte.
const std::array<float, 256>& light_of_byte() {
    static const auto table = [] {
        std::array<float, 256> light{};
        for (std::size_t i = 0; i < light.size(); ++i) light[i] = to_linear(static_cast<float>(i) / 255);
        return light;
    }();
    return table;
}

std::uint8_t nearest_byte(const std::array<float, 256>& light, float value) {
    const auto* above = std::lower_bound(light.begin() + 1, light.end() - 1, value);
    return static_cast<std::uint8_t>(above - light.begin() - (*above - value > value - above[-1] ? 1 : 0));
}

Pixel average(const std::array<Pixel, 4>& pixels, ColorSpace space) {
    const auto& light = light_of_byte();
    Pixel result{};
    for (std::size_t channel = 0; channel < 4; ++channel) {
        if (space == ColorSpace::linear || channel == 3) {
            unsigned sum = 2;
            for (const Pixel& pixel : pixels) sum += pixel[channel];
            result[channel] = static_cast<std::uint8_t>(sum / 4);
            continue;
        }
        float sum = 0, weights = 0;
        for (const Pixel& pixel : pixels) {
            const float weight = static_cast<float>(pixel[3]) + 0.01f;
            sum += light[pixel[channel]] * weight;
            weights += weight;
        }
        result[channel] = nearest_byte(light, sum / weights);
    }
    return result;
}

}  // namespace

Image half_size(const Image& image, ColorSpace space) {
    const auto [width, height] = image.size;
    Image half{{std::max(width / 2, 1u), std::max(height / 2, 1u)}};
    half.pixels.reserve(std::size_t{half.size.width} * half.size.height);
    for (std::uint32_t y = 0; y < half.size.height; ++y) {
        for (std::uint32_t x = 0; x < half.size.width; ++x) {
            const std::uint32_t left = x * width / half.size.width, right = std::min(left + 1, width - 1);
            const std::uint32_t top = y * height / half.size.height, bottom = std::min(top + 1, height - 1);
            half.pixels.push_back(average(
                {image.at(left, top), image.at(right, top), image.at(left, bottom), image.at(right, bottom)}, space));
        }
    }
    return half;
}

Image placeholder_image() {
    constexpr std::uint32_t side = 64, square = 8;
    Image image{{side, side}};
    for (std::uint32_t i = 0; i < side * side; ++i)
        image.pixels.push_back((i % side / square + i / side / square) % 2 == 0 ? Pixel{255, 0, 255, 255}
                                                                                : Pixel{32, 0, 32, 255});
    return image;
}

}  // namespace osier
