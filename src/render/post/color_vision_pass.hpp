#pragma once

#include "render/screen_pass.hpp"

namespace osier::render {

/// Filters a finished picture for colour blindness.
class ColorVisionPass {
public:
    explicit ColorVisionPass(Gpu& gpu)
        : gpu_(gpu),
          pass_(gpu, "color vision", [] { return ShaderText{"color", "color_vision"}; },
                {Bind::uniform, Bind::texture}) {}

    /// `source` holds sRGB values, and is of the target's size.
    void draw(const post::ColorVision& filter, const GpuTexture& source, const Target& target) {
        const struct {
            post::ColorVision filter;
            std::uint32_t encodes_srgb;
        } settings{filter, !target.encodes_srgb()};
        pass_.draw("correct", target, {gpu_.constants(settings), source.view.get()});
    }

private:
    Gpu& gpu_;
    ScreenPass pass_;
};

}  // namespace osier::render
