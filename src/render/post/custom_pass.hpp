#pragma once

#include "render/volume/volume.hpp"

namespace osier::render {

/// Runs a user's `post_process`.
class CustomPass {
public:
    explicit CustomPass(Gpu& gpu);

    /// A shader that is missing or broken leaves a magenta frame around the picture.
    [[nodiscard]] Scratch draw(const post::Custom& custom, const draw::DrawList& list, const draw::View& view,
                               const Volume::Picture* volume, const GpuTexture& source);
    void check(const Shader& shader) const;

private:
    /// From 0 at the near plane to 1 at the far.
    [[nodiscard]] Scratch depth_of(const Volume::Picture* volume, Size size);

    Gpu& gpu_;
    ScreenPass placeholder_;
    DerivedCache<std::unique_ptr<ScreenPass>> passes_;
    BindGroupLayout depth_layout_;
    Pipeline depth_;
};

}  // namespace osier::render
