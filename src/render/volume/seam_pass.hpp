#pragma once

#include "render/screen_pass.hpp"
#include "render/volume/mesh_pass.hpp"

namespace osier::render {

/// Blends meshes into those that they cut through.
class SeamPass {
public:
    /// Which mesh and copy shows at each pixel, and how far away.
    struct Owners {
        Scratch ids, depth;
    };

    SeamPass(Gpu& gpu, MeshPass& meshes, const GpuScene& scene);

    [[nodiscard]] Owners find_owners(const Shot& shot, MeshPass::Purpose purpose);
    /// Mixes each side of a seam, in what is behind, with the mirror image of the other.
    void draw(const RenderPass& pass, const Shot& shot, const Owners& owners, float widest);

private:
    Gpu& gpu_;
    MeshPass& meshes_;
    const GpuScene& scene_;
    ScreenPass pass_;
};

}  // namespace osier::render
