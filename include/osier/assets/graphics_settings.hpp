#pragma once

#include "osier/assets/material.hpp"

namespace osier {

enum class AntiAlias : std::uint8_t { off, fxaa, msaa4 };
enum class OcclusionQuality : std::uint8_t { off, low, medium, high, ultra };
enum class ShadowQuality : std::uint8_t { low, medium, high };

struct GraphicsSettings {
    bool vsync = false;
    AntiAlias anti_alias = AntiAlias::fxaa;  ///< Of 3D.
    TextureFilter texture_filter = TextureFilter::linear_mipmap;
    OcclusionQuality ssao = OcclusionQuality::medium;
    ShadowQuality shadow_quality = ShadowQuality::low;
    float render_scale = 1;  ///< The share of the window's width and height at which 3D is drawn.
    bool operator==(const GraphicsSettings&) const = default;
};

}  // namespace osier
