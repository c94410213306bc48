#pragma once

#include "osier/assets/image.hpp"
#include "osier/draw/puppet_blend.hpp"

// Inochi2D's blend modes, a channel at a time.
namespace osier::testing {

inline Vec4 fractions_of(Pixel pixel) {
    const auto channel = [&](std::size_t index) { return static_cast<float>(pixel[index]) / 255; };
    return {channel(0), channel(1), channel(2), channel(3)};
}

/// Of straight colours. None for a mode that has no advanced formula.
inline std::optional<float> advanced_blend(draw::PuppetBlend blend, float s, float d) {
    using enum draw::PuppetBlend;
    switch (blend) {
        case multiply: return s * d;
        case screen: return s + d - s * d;
        case darken: return std::min(s, d);
        case lighten: return std::max(s, d);
        case hard_light: return s <= 0.5f ? 2 * s * d : 1 - 2 * (1 - s) * (1 - d);
        case overlay: return advanced_blend(hard_light, d, s);
        case color_dodge: return d == 0 ? 0 : s == 1 ? 1 : std::min(1.0f, d / (1 - s));
        case color_burn: return d == 1 ? 1 : s == 0 ? 0 : 1 - std::min(1.0f, (1 - d) / s);
        case soft_light: {
            const float e = d <= 0.25f ? 16 * d * d * d - 12 * d * d + 4 * d : std::sqrt(d);
            return s <= 0.5f ? d - (1 - 2 * s) * d * (1 - d) : d + (2 * s - 1) * (e - d);
        }
        case difference: return std::abs(s - d);
        case exclusion: return s + d - 2 * s * d;
        default: return std::nullopt;
    }
}

/// Of premultiplied colours.
inline Vec4 puppet_blend_of(draw::PuppetBlend blend, bool is_group, Vec4 source, Vec4 below) {
    const float sa = source.w, da = below.w, over = sa + da * (1 - sa);
    const auto channel = [&](float s, float d, bool is_alpha) {
        using enum draw::PuppetBlend;
        if (const auto f = advanced_blend(blend, sa > 0 ? s / sa : 0, da > 0 ? d / da : 0); f && !is_group)
            return is_alpha ? over : *f * sa * da + s * (1 - da) + d * (1 - sa);
        switch (blend) {
            case linear_dodge: return is_alpha ? over : s + d * (1 - s);
            case add_glow: return is_alpha ? over : s + d;
            case subtract: return is_alpha ? over : d - s * (1 - d);
            case inverse: return s * (1 - d) + d * (1 - sa);
            case destination_in: return d * sa;
            case clip_to_lower: return s * da + d * (1 - sa);
            case slice_from_lower: return d * (1 - sa);
            case multiply: return s * d + d * (1 - sa);
            case screen: return s + d * (1 - s);
            case lighten: return std::max(s, d);
            case color_dodge: return s * d + d;
            case exclusion: return is_alpha ? sa + da : s * (1 - d) + d * (1 - s);
            default: return s + d * (1 - sa);
        }
    };
    const auto clamped = [&](float s, float d, bool is_alpha) {
        return std::clamp(channel(s, d, is_alpha), 0.0f, 1.0f);
    };
    return {clamped(source.x, below.x, false), clamped(source.y, below.y, false), clamped(source.z, below.z, false),
            clamped(sa, da, true)};
}

}  // namespace osier::testing
