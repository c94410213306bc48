#pragma once

#include "render/canvas_pass.hpp"
#include "render/volume/decals.hpp"
#include "render/volume/fxaa_pass.hpp"
#include "render/volume/occlusion_pass.hpp"
#include "render/volume/particle_pass.hpp"
#include "render/volume/seam_pass.hpp"
#include "render/volume/shadow_pass.hpp"
#include "render/volume/sky_light.hpp"
#include "render/water/water_pass.hpp"

namespace osier::render {

/// Draws the 3D world of a view. `draw` is the order of its passes.
class Volume {
public:
    /// What one view keeps from frame to frame.
    struct Buffers {
        MeshPass::Buffers meshes;
        Clusters::Buffers clusters;
        ShadowPass::Buffers shadows;
        SkyLight::Buffers sky_light;
        Decals::Buffers decals{WGPUBufferUsage_Storage};
        CanvasPass::Buffers canvas;
        ParticlePass::Buffers particles;
        WaterPass::Buffers water;
    };
    struct Picture {
        Scratch color;   ///< Linear HDR, premultiplied over nothing.
        Scratch depth;   ///< Of what is opaque, from 1 at the near plane to 0 at the far. Null unless it was asked for.
        Vec4 depth_map;  ///< It holds (x * depth + y) / (z * depth + w).
        bool has_glow;   ///< Light was added to it that no alpha goes with.
    };
    struct Request {
        Size size;        ///< On the screen.
        float scale = 1;  ///< The share of that at which it is drawn.
        bool wants_depth = false;
    };

    Volume(Gpu& gpu, CanvasPass& canvas, const GraphicsSettings& settings);

    /// Takes the list's changes. It comes first in a frame.
    void update(draw::DrawList& list) { scene_.update(list); }
    /// Nothing if the view has nothing in 3D to show.
    [[nodiscard]] std::optional<Picture> draw(const draw::DrawList& list, const draw::View& view,
                                              const Request& request, Buffers& buffers);
    /// Compiles a user's shader for each use here that its functions suggest, and returns whether there is any.
    bool check(const Shader& shader) const;

private:
    /// Returns whether the scene has light of its own from all around, which can be occluded.
    bool light(Shot& shot, const MeshPass::Survey& seen, const draw::Sky* sky, Buffers& buffers);
    /// From above, draws what is translucent under the water. From within, has the shot fade that instead.
    [[nodiscard]] Scratch look_under_water(Shot& shot, const GpuTexture& depth);

    Gpu& gpu_;
    AntiAlias anti_alias_;
    BindGroupLayout view_layout_;
    GpuAssets assets_;
    GpuScene scene_;
    MeshPass meshes_;
    CanvasPass& canvas_;
    Clusters clusters_;
    ShadowPass shadows_;
    SkyPass sky_;
    SkyLight sky_light_;
    Decals decals_;
    OcclusionPass occlusion_;
    SeamPass seams_;
    WaterPass water_;
    ParticlePass particles_;
    FxaaPass fxaa_;
    std::vector<SeenLight> lights_;
};

}  // namespace osier::render
