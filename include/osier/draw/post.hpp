#pragma once

#include "osier/assets/shader.hpp"

// Effects on a whole picture. Lengths are in its pixels, and colours are sRGB. The structs match post_*.wgsl.
namespace osier::post {

struct Blur {
    float strength = 1;  ///< The standard deviation.
};
struct Pixelate {
    float size = 1;
};
struct PixelArt {
    float virtual_height = 180, color_levels = 8, dither_strength = 0.08f;
};
struct Warp {
    float waves = 1, strength = 1;
};
struct Vignette {
    float strength = 0.6f, radius = 0.55f, softness = 0.25f;  ///< The corners are 0.71 from the centre.
};
struct Crt {
    float scanline_strength = 0.35f, curvature = 0.15f, chromatic = 1, vignette = 0.25f;
};
struct ColorFilter {
    Color color;
    float strength = 1;
};
/// Takes the colour out of all that is unlike `color`.
struct ReverseFilter {
    Color color;
    float strength = 1, softness = 0.2f;
};
struct ChromaKey {
    Color color{0, 1, 0, 1};
    float tolerance = 0.1f, softness = 0.05f;
};
struct Bloom {
    float strength = 0.6f, threshold = 0.7f, radius = 1.25f;
};
struct Saturate {
    float amount = 1.2f;
};
struct BlackWhite {
    float amount = 1;
};
/// It comes first, wherever it is in a chain. Of several, the last counts.
struct Exposure {
    float exposure = 0, min_exposure = -8, max_exposure = 8;  ///< Stops.
    float speed_up = 3, speed_down = 1, target_luminance = 0.18f;
    bool auto_exposure = true;
};
struct ColorGrade {
    Vec3 lift;
    float exposure = 0;
    Vec3 gain{1, 1, 1};
    float contrast = 1;
    Vec3 offset;
    float brightness = 0;
    float saturation = 1, gamma = 1, temperature = 0, tint = 0, hue_shift = 0, vibrance = 0;
};
/// A cube of colours, as square tiles in reading order: red across each, green down it, and blue from tile to tile.
struct Lut {
    Handle<Image> texture;
    int lut_size = 0;  ///< 0 finds it from the image.
    float strength = 1;

    /// Of the cube; 0 if the image holds none.
    [[nodiscard]] std::uint32_t side() const {
        if (!texture) return 0;
        const auto [width, height] = texture->size;
        const auto found =
            static_cast<std::uint32_t>(lut_size > 0 ? lut_size : std::lround(std::cbrt(texture->pixels.size())));
        return found >= 2 && width % found == 0 && height % found == 0 && width / found * (height / found) >= found
                   ? found
                   : 0;
    }
};
struct Lut2D : Lut {};
struct Lut3D : Lut {};
/// A shader with `post_process`.
struct Custom {
    static constexpr std::size_t most_params = 64;

    Handle<Shader> shader;
    std::vector<ShaderParameter> params;
};

struct Effect {
    using Settings = std::variant<Blur, Pixelate, PixelArt, Warp, Vignette, Crt, ColorFilter, ReverseFilter, ChromaKey,
                                  Bloom, Saturate, BlackWhite, Exposure, ColorGrade, Lut2D, Lut3D, Custom>;

    Settings settings;
    std::string name;  ///< May be empty.
};

using Chain = std::vector<Effect>;

/// Shifts the colours that a player cannot tell apart toward ones that they can.
struct ColorVision {
    // NOLINTNEXTLINE(performance-enum-size)
    enum class Kind : std::uint32_t { off, protan, deuteran, tritan, achroma };

    Kind kind = Kind::off;
    float strength = 1;
};

}  // namespace osier::post
