#pragma once

#include "render/light_map_pass.hpp"
#include "render/post/post_pass.hpp"
#include "render/tone_pass.hpp"

namespace osier::render {

/// Draws whole views. `draw` is the order of their parts.
class ViewPass {
public:
    /// What one view keeps from frame to frame.
    struct Buffers {
        Volume::Buffers volume;
        LightMapPass::Buffers light_map;
        CanvasPass::Buffers flat, screen;
        PostPass::Buffers effects;
    };

    ViewPass(Gpu& gpu, const GraphicsSettings& settings);

    /// Takes the list's changes. It comes first in a frame.
    void update(draw::DrawList& list);
    /// Over what the target holds. Its 3D is drawn at `scale` times the size.
    void draw(const draw::DrawList& list, const draw::View& view, const Target& target, float scale, Buffers& buffers);
    /// Only its UI, over all that the target holds.
    void draw_ui(const draw::DrawList& list, const draw::View& view, const Target& target, Buffers& buffers);
    /// Compiles a user's shader for each use that its functions suggest, and returns whether there is any.
    bool check(const Shader& shader) const;

private:
    Gpu& gpu_;
    GpuCanvas gpu_canvas_;

public:
    CanvasPass canvas;
    PostPass effects;

private:
    Volume volume_;
    LightMapPass light_map_;
    TonePass tone_;
};

}  // namespace osier::render
