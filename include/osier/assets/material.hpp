#pragma once

#include <array>
#include <optional>

#include "osier/assets/shader.hpp"

namespace osier {

struct Sampler {
    enum class Wrap : std::uint8_t { repeat, clamp, mirror };
    Wrap wrap_u = Wrap::repeat, wrap_v = Wrap::repeat;
    bool smooth_near = true;  ///< Filters when magnified.
    bool smooth_far = true;
    bool mipmaps = true;
    auto operator<=>(const Sampler&) const = default;
};

/// The most that any texture is filtered, whatever its sampler asks; or, for `anisotropic`, more.
enum class TextureFilter : std::uint8_t { nearest, linear, linear_mipmap, anisotropic };

struct Texture {
    Handle<Image> image;
    Sampler sampler;
};

/// A texture as a material reads it.
struct TextureUse {
    Texture texture;
    int mesh_texture = -1;  ///< In place of `texture`: an index into the textures of the mesh's file.
    int uv_set = 0;
    Vec2 offset;
    float rotation = 0;  ///< Radians, counter-clockwise.
    Vec2 scale{1, 1};
};

enum class Shading : std::uint8_t { standard, unlit, toon, hand_drawn, pixel, custom };
enum class AlphaMode : std::uint8_t { opaque, mask, blend };

/// Moves vertices in the world, after skinning. Each kind reads only some of the members.
struct VertexModifier {
    enum class Kind : std::uint8_t { wind, wave, bend, twist, inflate, jitter, pixel_snap };
    /// From 0 at `start` to 1 at `end`, along an axis.
    struct Ramp {
        std::uint8_t axis = 1;
        float start = 0, end = 1;
        bool is_local = false;  ///< Measured from the origin of the mesh or copy, and not the world's.
    };
    static constexpr std::size_t most = 16;  ///< In a material.

    Kind kind = Kind::wind;
    Vec3 direction;
    float amount = 0;  ///< A distance; of a bend or twist, radians; of a snap, a share.
    float speed = 1;
    float frequency = 1;  ///< Of a snap, the rows of its grid.
    float phase = 0;
    std::uint8_t axis = 0;     ///< That a wave runs along, or that a bend or twist turns about.
    std::optional<Ramp> ramp;  ///< How much of it applies where. With none, all of it everywhere.
};

/// The numbers of toon, hand-drawn and pixel shading.
struct Stylization {
    float band_count = 4;
    float rim_strength = 0;
    float outline_width = 0;  ///< In world units.
    float hatch_scale = 24;
    float grain_strength = 0.06f;
    float pixel_count = 32;
    float color_levels = 8;
    float dither_strength = 0.08f;
};

/// glTF's metallic-roughness model, and other ways to shade.
struct Material {
    /// The channels are glTF's: roughness in green, metalness in blue, occlusion in red.
    enum Map : std::uint8_t {
        base_color_map,
        metallic_roughness_map,
        normal_map,
        occlusion_map,
        emissive_map,
        ramp_map,  ///< Of toon shading: from the darkest at the left.
        map_count
    };

    std::string name;
    Shading shading = Shading::standard;
    Color base_color = to_linear(Color{0.85f, 0.85f, 0.85f, 1});  ///< Linear.
    Vec3 emissive;                                                ///< Linear.
    float roughness = 0.5f;
    float metallic = 0;
    float occlusion_strength = 1;
    float normal_scale = 1;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5f;
    bool double_sided = false;
    bool flat_shading = false;
    std::array<TextureUse, map_count> maps;
    Stylization style;
    std::vector<VertexModifier> vertex_modifiers;
    ShaderUse custom;
    bool is_final = false;  ///< What its shader returns is not lit.
};

/// Unlit magenta, shown in place of what failed to load.
[[nodiscard]] inline Material placeholder_material() { return {.shading = Shading::unlit, .base_color = {1, 0, 1, 1}}; }

}  // namespace osier
