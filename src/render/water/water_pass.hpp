#pragma once

#include "render/mirror.hpp"
#include "render/pipeline.hpp"
#include "render/volume/shot.hpp"

namespace osier::render {

/// Draws the water of the 3D world over a picture of what is opaque.
class WaterPass {
public:
    /// What one view keeps from frame to frame: the ripples of each body.
    using Buffers = std::vector<Mirror<draw::Ripple>>;

    explicit WaterPass(Gpu& gpu) : gpu_(gpu) {}

    /// Comes first for each view. Returns whether any may be seen.
    bool collect(const draw::DrawList& list, const draw::View& view, const draw::Viewpoint& viewpoint);
    /// Draws a map of each one's wakes.
    void prepare(const Shot& shot, Buffers& buffers);
    /// For the view's uniforms, after `prepare`. It is of the water that the eye is in, or else of the highest.
    [[nodiscard]] Vec2 murk(const Shot& shot) const;
    /// The shot has its `depth` and what is `behind`. `sunken` is what is translucent under the surface, or null.
    void draw(const RenderPass& pass, const Shot& shot, const GpuTexture* sunken);

private:
    /// Matches water_volume.wgsl. The mesh is in the sheet's own space.
    struct Layout {
        Vec2 focus, first, step;  ///< A line is `reach * sinh(first + step * index)` from the focus.
        float reach = 1;
        float wake_side = 0;  ///< 0 with no map.
        Vec2 wake_corner;
    };
    struct Seen {
        const draw::Water* water;
        Layout layout;
        Size cells;
        bool holds_eye = false;
        Scratch wakes;
    };

    static void lay_mesh(Seen& seen, const Shot& shot);
    void draw_wakes(Seen& seen, const Shot& shot, Mirror<draw::Ripple>& ripples);
    [[nodiscard]] WGPURenderPipeline pipeline(const Shot& shot, bool from_within);

    Gpu& gpu_;
    std::vector<Seen> seen_;
    BindGroupLayout layout_, wake_layout_;
    Pipeline wakes_;
    std::map<std::tuple<Features, std::uint32_t, bool>, Pipeline> pipelines_;
};

}  // namespace osier::render
