#pragma once

#include "osier/core/math.hpp"

namespace osier::ui {

/// Each from 0 to 1. The hue wraps.
struct Hsv {
    float hue, saturation, value;
};

[[nodiscard]] inline Color color_of(Hsv hsv, float alpha = 1) {
    const auto channel = [&](float turn) {
        const float sixths = (hsv.hue + turn - std::floor(hsv.hue + turn)) * 6;
        return hsv.value * mix(1.0f, std::clamp(std::abs(sixths - 3) - 1, 0.0f, 1.0f), hsv.saturation);
    };
    return {channel(0), channel(2.0f / 3), channel(1.0f / 3), alpha};
}

[[nodiscard]] inline Hsv hsv_of(Color color) {
    const auto [r, g, b, alpha] = color;
    const float high = std::max({r, g, b}), range = high - std::min({r, g, b});
    if (range <= 0 || high <= 0) return {0, 0, high};
    const float sixths = high == r ? (g - b) / range : high == g ? 2 + (b - r) / range : 4 + (r - g) / range;
    return {sixths / 6, range / high, high};
}

}  // namespace osier::ui
