#pragma once

#include "render/clockwork.hpp"
#include "render/shader.hpp"

namespace osier::render {

/// Matches view.wgsl.
struct ViewUniforms {
    ViewUniforms(const draw::Viewpoint& viewpoint, bool is_orthographic, Size picture, const draw::Moment& now);

    /// What shows at a place of the picture, from (-1, -1) to (1, 1), and at a depth.
    [[nodiscard]] Vec3 point_at(Vec2 place, float depth) const;

    std::array<Vec4, 4> clip_from_world;
    Vec4 eye;  ///< A position if w is 1; for an orthographic view, the way to the camera.
    std::array<Vec4, 3> ray_origin, ray_direction;  ///< Their change with x and with y, and their value in the middle.
    Vec4 depth_plane, depth_map;
    Clockwork clock;
    Vec2 size;
    std::uint32_t is_for_shadows = 0, ray_count = 0;
    Vec3 ambient;
    float sky_intensity = 0;
    std::array<std::uint32_t, 3> grid{1, 1, 1};
    float sky_rotation = 0;
    Vec2 slicing, murk;
    Vec4 fog;
};

/// What a view's lighting has. Shaders are specialised for it, so the rest costs nothing.
struct Features {
    bool shadows = false, sky = false, occlusion = false, decals = false;
    auto operator<=>(const Features&) const = default;

    /// view.wgsl, and all that it takes to call `lit`, with the whole of a Shot's group bound.
    [[nodiscard]] ShaderText lighting() const;
};

/// The entries of a view's bind group, as in view.wgsl and lighting_inputs.wgsl.
class ViewInputs {
public:
    enum Entry : std::uint8_t {
        uniforms,
        lights,
        cells,
        shadow_faces,
        sun_maps,
        lamp_maps,
        comparing,
        reflections,
        irradiance,
        around,
        occlusion,
        clamped,
        decals,
        decal_images,
        ground_depth,
        ground_ids,
        entry_count
    };
    static constexpr std::array<Bind, entry_count> binds{
        Bind::uniform,     Bind::storage,       Bind::storage,       Bind::storage,
        Bind::depth_array, Bind::depth_array,   Bind::comparison,    Bind::texture,
        Bind::texture,     Bind::sampler,       Bind::texture,       Bind::sampler,
        Bind::storage,     Bind::texture_array, Bind::exact_texture, Bind::uint_texture};

    /// With nothing in any.
    explicit ViewInputs(Gpu& gpu);

    [[nodiscard]] Resource& operator[](Entry entry) { return resources[entry]; }

    std::array<Resource, entry_count> resources;
};

/// One view's 3D, while it is being drawn. Each step fills in its part.
struct Shot {
    /// Group 0 of what is drawn in it, from `uniforms` and `inputs` as they are now.
    void bind(Gpu& gpu) {
        inputs[ViewInputs::uniforms] = gpu.constants(uniforms);
        group = gpu.group(layout, inputs.resources);
    }

    const draw::DrawList& list;
    const draw::View& view;
    draw::Viewpoint viewpoint;
    Size size;
    std::uint32_t samples = 1;  ///< Of its main passes, which draw in `hdr_format` and `depth_format`.
    ViewUniforms uniforms;
    ViewInputs inputs;
    const BindGroupLayout& layout;
    Features features;
    BindGroup group;
    Scratch depth, behind;  ///< Of what is opaque, with one sample. Null unless something asked for them.
};

/// Whether a view shows a light, a sky or a decal.
[[nodiscard]] bool is_in(const draw::View& view, const auto& thing) {
    return thing.enabled && thing.scope == view.scope && !is_masked(thing.layers, view.camera);
}

}  // namespace osier::render
