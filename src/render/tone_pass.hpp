#pragma once

#include "render/screen_pass.hpp"

namespace osier::render {

/// Tone-maps a view's HDR picture, and lays it on its background and then on the target.
class TonePass {
public:
    explicit TonePass(Gpu& gpu);

    /// With no picture, only the background is drawn.
    void draw(const GpuTexture* hdr, Color background, const Target& target, const Area& area);

private:
    Gpu& gpu_;
    ScreenPass pass_;
};

}  // namespace osier::render
