#pragma once

#include "render/volume/clusters.hpp"
#include "render/volume/mesh_pass.hpp"

namespace osier::render {

/// Draws the shadow maps of a view's lights. A map is kept for as long as nothing in it changes.
class ShadowPass {
public:
    /// Matches lighting_inputs.wgsl.
    struct Face {
        std::array<Vec4, 4> clip_from_world;
        float texel = 0;
        std::uint32_t layer = 0;
        float depth_bias = 0, normal_bias = 0;
    };
    struct Map {
        TextureView view;
        MeshList casters;
        std::array<Vec4, 4> drawn_from{};
        std::uint64_t signature = 0;
    };
    struct Stack {
        GpuTexture texture;
        std::vector<Map> maps;
    };
    /// What one view keeps from frame to frame.
    struct Buffers {
        Stack sun, lamps;
        Mirror<Face> faces{WGPUBufferUsage_Storage};
    };

    ShadowPass(Gpu& gpu, MeshPass& meshes, ShadowQuality quality);

    /// Tells the lights that get shadows where theirs are.
    void draw(Shot& shot, const MeshPass::Survey& seen, std::span<SeenLight> lights, Buffers& buffers);

private:
    struct Plan {
        draw::Camera camera;
        const draw::Light* light;
        draw::Shadow shadow;
    };

    void plan_cascades(const Shot& shot, const MeshPass::Survey& seen, const Bounds& casters, const SeenLight& sun);
    void plan_lamp(const SeenLight& lamp);
    void choose_lamps(const Shot& shot, std::span<SeenLight> lights);
    void draw_stack(const Shot& shot, std::size_t first, std::size_t last, std::uint32_t side, Stack& stack,
                    Buffers& buffers);

    Gpu& gpu_;
    MeshPass& meshes_;
    std::uint32_t sun_side_, lamp_side_, most_lamp_faces_;
    float sun_reach_;
    std::vector<Plan> plans_;
    std::vector<std::pair<float, SeenLight*>> lamps_;
    std::vector<Candidate> near_lamp_;
};

}  // namespace osier::render
