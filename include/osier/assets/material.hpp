#pragma once

#include <array>

#include "osier/assets/handle.hpp"
#include "osier/assets/image.hpp"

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

enum class Shading : std::uint8_t { standard, unlit };
enum class AlphaMode : std::uint8_t { opaque, mask, blend };

/// glTF's metallic-roughness model.
struct Material {
    /// The channels are glTF's: roughness in green, metalness in blue, occlusion in red.
    enum Map : std::uint8_t {
        base_color_map,
        metallic_roughness_map,
        normal_map,
        occlusion_map,
        emissive_map,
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
};

/// Unlit magenta, shown in place of what failed to load.
[[nodiscard]] inline Material placeholder_material() { return {.shading = Shading::unlit, .base_color = {1, 0, 1, 1}}; }

}  // namespace osier
