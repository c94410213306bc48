#pragma once

#include "render/gpu_canvas.hpp"
#include "render/tone_pass.hpp"

namespace osier::render {

/// Draws canvas items in their order, with one call for each run that shares an image and a blend mode.
class CanvasPass {
public:
    /// Matches canvas.wgsl.
    struct Uniforms {
        std::array<Vec4, 4> clip_from_world;
        Affine3 plane_to_screen;
        Vec3 camera_right;
        float snap_unit = 0;
        Vec3 camera_up;
        std::uint32_t is_linear = 0;
        Vec2 half_size, unused;
    };
    struct Batch {
        std::uint32_t first = 0, count = 0;
        const BindGroup* texture = nullptr;
        draw::Blend blend = draw::Blend::mix;
        bool is_over_all = false;
    };
    /// What one view keeps from frame to frame, for its flat items or for those in 3D.
    struct Buffers {
        Mirror<Uniforms> uniforms{WGPUBufferUsage_Uniform};
        Mirror<std::uint32_t> instances{WGPUBufferUsage_Vertex};
        std::vector<Batch> batches;
        std::tuple<std::uint64_t, BitMask, draw::Scope> batched_for;
        std::uint64_t buffers_version = 0;
        BindGroup group;
    };

    /// `samples` are those of the mesh pass.
    CanvasPass(Gpu& gpu, const GpuCanvas& canvas, std::uint32_t samples);

    /// The 2D world, and then the screen's items, onto a finished picture.
    void draw(const CommandEncoder& commands, const draw::Canvas& canvas, const draw::View& view, const CanvasFit& fit,
              const Target& target, const Area& area, Buffers& buffers);
    /// Into the mesh pass, after its meshes.
    void draw_in_volume(WGPURenderPassEncoder pass, const draw::Canvas& canvas, const draw::View& view,
                        const draw::Viewpoint& viewpoint, Size size, Buffers& buffers);

private:
    void add(const draw::CanvasItem& item, draw::Slot slot, std::uint32_t flags, Buffers& buffers);
    void encode(WGPURenderPassEncoder pass, WGPUTextureFormat format, const Uniforms& uniforms, Buffers& buffers);
    /// The HDR format stands for the mesh pass.
    [[nodiscard]] WGPURenderPipeline pipeline(WGPUTextureFormat format, const Batch& batch);

    Gpu& gpu_;
    const GpuCanvas& canvas_;
    std::uint32_t samples_;
    ShaderModule shader_;
    std::map<std::tuple<WGPUTextureFormat, draw::Blend, bool>, Pipeline> pipelines_;
    std::vector<std::uint32_t> instances_;
    std::vector<std::pair<float, draw::Slot>> by_depth_;
};

}  // namespace osier::render
