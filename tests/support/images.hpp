#pragma once

#include "osier/assets/image.hpp"

namespace osier::testing {

/// A PNG with a letter for each texel: r, g, b, c, m, y, w, k for black, h for half grey, and a dot for a clear
/// magenta.
inline std::string png_of(std::initializer_list<std::string_view> rows) {
    static const std::map<char, Pixel> colours{
        {'r', {255, 0, 0, 255}},     {'g', {0, 255, 0, 255}},  {'b', {0, 0, 255, 255}},     {'y', {255, 255, 0, 255}},
        {'w', {255, 255, 255, 255}}, {'k', {0, 0, 0, 255}},    {'h', {128, 128, 128, 255}}, {'.', {255, 0, 255, 0}},
        {'c', {0, 255, 255, 255}},   {'m', {255, 0, 255, 255}}};
    Image image{{static_cast<std::uint32_t>(rows.begin()->size()), static_cast<std::uint32_t>(rows.size())}, {}};
    for (const std::string_view row : rows)
        for (const char letter : row) image.pixels.push_back(colours.at(letter));
    return encode_png(image).value();
}

}  // namespace osier::testing
