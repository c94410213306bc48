#pragma once

#include "render/gpu.hpp"

namespace osier::render {

/// An 8-bit picture that is being drawn.
struct Target {
    WGPUTextureView view;
    WGPUTextureFormat format;
    Size size;

    [[nodiscard]] bool encodes_srgb() const {
        return format == WGPUTextureFormat_RGBA8UnormSrgb || format == WGPUTextureFormat_BGRA8UnormSrgb;
    }
};

/// Clearing makes it black.
[[nodiscard]] RenderPass begin_pass(const CommandEncoder& commands, const Target& target, WGPULoadOp load);

/// In pixels from the top left.
struct Area {
    std::uint32_t left = 0, top = 0;
    Size size;
};

/// Tone-maps a view's HDR picture, and lays it on its background and then on the target.
class TonePass {
public:
    /// Matches tone_map.wgsl.
    struct Uniforms {
        Color background;
        Vec2 corner;
        float encodes_srgb = 1;
        float unused = 0;
    };
    /// What one view keeps from frame to frame.
    struct Buffers {
        Mirror<Uniforms> uniforms{WGPUBufferUsage_Uniform};
        BindGroup group;
        std::pair<WGPUTextureView, Size> source;
    };

    explicit TonePass(Gpu& gpu);

    static void clear(const CommandEncoder& commands, const Target& target);
    void draw(const CommandEncoder& commands, const GpuTexture& hdr, Color background, const Target& target,
              const Area& area, Buffers& buffers);

private:
    [[nodiscard]] WGPURenderPipeline pipeline(WGPUTextureFormat format);

    Gpu& gpu_;
    BindGroupLayout layout_;
    std::map<WGPUTextureFormat, Pipeline> pipelines_;
};

}  // namespace osier::render
