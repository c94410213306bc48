#pragma once

#include "render/mesh_pipelines.hpp"

namespace osier::render {

/// Draws a view's meshes in linear HDR, premultiplied over nothing: the opaque in batches, then the rest from the back.
class MeshPass {
public:
    /// Matches view.wgsl.
    struct ViewUniforms {
        std::array<Vec4, 4> clip_from_world;
        Vec4 eye;  ///< A position if w is 1; for an orthographic view, the way to the camera.
        Vec3 ambient;
        std::uint32_t light_count = 0;
    };
    struct GpuLight {
        Vec3 position;
        float inverse_range_squared = 0;  ///< 0 for a ray light.
        Vec3 direction;
        float cone_scale = 0;
        Vec3 color;
        float cone_offset = 1;
    };

    /// What one view keeps from frame to frame.
    struct Buffers {
        GpuTexture color, samples, depth;
        Mirror<ViewUniforms> uniforms{WGPUBufferUsage_Uniform};
        Mirror<GpuLight> lights{WGPUBufferUsage_Storage};
        Mirror<DrawRecord> records{WGPUBufferUsage_Vertex};
        BindGroup group;
    };

    MeshPass(Gpu& gpu, const GpuAssets& assets, const GpuScene& scene, std::uint32_t samples);

    using Sequel = std::function<void(WGPURenderPassEncoder, const draw::Viewpoint&)>;
    /// The result is in `buffers.color`. `sequel` draws whatever else belongs in the same pass.
    void draw(const CommandEncoder& commands, const draw::DrawList& list, const draw::View& view, Size size,
              Buffers& buffers, const Sequel& sequel);

private:
    struct Draw {
        float depth = 0;  ///< 0 if it is opaque.
        PipelineKey pipeline;
        const GpuMaterial* material = nullptr;
        const GpuSurface* surface = nullptr;
        const GpuInstances::Run* run = nullptr;
        DrawRecord record;
    };

    /// Returns how far away the furthest thing in view reaches.
    float collect(const draw::DrawList& list, const draw::View& view, const draw::Viewpoint& viewpoint);
    void add_draws(const draw::DrawList& list, draw::Slot slot, const GpuInstances::Run* run, float depth);
    void write_view(const draw::DrawList& list, const draw::View& view, const draw::Viewpoint& viewpoint,
                    Buffers& buffers);
    void resize(Buffers& buffers, Size size) const;
    void encode(WGPURenderPassEncoder pass, const Buffers& buffers);

    Gpu& gpu_;
    const GpuScene& scene_;
    std::uint32_t samples_;
    BindGroupLayout view_layout_;
    MeshPipelines pipelines_;
    std::vector<Draw> draws_;
};

}  // namespace osier::render
