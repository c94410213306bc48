#pragma once

#include "render/screen_pass.hpp"

namespace osier::render {

/// Smooths the stairs of an HDR picture's edges, as they will look on its background.
class FxaaPass {
public:
    explicit FxaaPass(Gpu& gpu)
        : gpu_(gpu),
          pass_(gpu, "fxaa", [] { return ShaderText{"color", "fxaa"}; },
                {Bind::uniform, Bind::texture, Bind::sampler}) {}

    [[nodiscard]] Scratch draw(const GpuTexture& picture, Color background) {
        Scratch smooth = gpu_.scratch(picture.size, hdr_format);
        pass_.draw("smooth_edges", Target::of(*smooth),
                   {gpu_.constants(to_linear(background)), picture.view.get(), gpu_.sampler(Gpu::Filtering::clamped)});
        return smooth;
    }

private:
    Gpu& gpu_;
    ScreenPass pass_;
};

}  // namespace osier::render
