#pragma once

#include "render/mirror.hpp"
#include "render/screen_pass.hpp"

namespace osier::render {

/// Sums a view's 2D lights in a picture, by which the canvas pass multiplies the 2D world.
class LightMapPass {
public:
    /// Matches light_map.wgsl. Places are in the screen's space.
    struct Light {
        Vec3 color;
        float range = 0;  ///< Of a ray light, half the view's diagonal.
        Vec2 position, direction;
        float cone_scale = 0, cone_offset = 1;
        std::uint32_t is_ray = 0;
        float blur = 0;             ///< Half its width; of a ray light, in radians.
        std::uint32_t samples = 0;  ///< 0 with no shadows.
        std::uint32_t row = 0, first_edge = 0, edge_count = 0;
    };
    /// What one view keeps from frame to frame.
    struct Buffers {
        Mirror<Light> lights{WGPUBufferUsage_Storage};
        Mirror<draw::Occluder::Edge> edges{WGPUBufferUsage_Storage};
    };

    explicit LightMapPass(Gpu& gpu);

    /// Takes the list's changes. It comes once in a frame, after Volume::update.
    void update(draw::DrawList& list);
    /// Null if the view's lights change nothing.
    [[nodiscard]] Scratch draw(const draw::DrawList& list, const draw::View& view, const CanvasFit& fit, Size size,
                               Buffers& buffers);

private:
    /// Edges in the world that lie near each other.
    struct Bunch {
        Rect bounds;
        std::vector<draw::Occluder::Edge> edges;
    };

    void add_edges(const draw::Canvas& canvas, draw::Scope scope, const Affine3& to_screen, Light& light,
                   Buffers& buffers);
    void prepare();

    Gpu& gpu_;
    std::uint64_t reader_ = 0;
    std::vector<std::vector<Bunch>> occluders_;  ///< By slot.
    BindGroupLayout layout_;
    Pipeline trace_, shine_;
    ScreenPass soften_;
};

}  // namespace osier::render
