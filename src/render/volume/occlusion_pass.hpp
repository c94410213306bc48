#pragma once

#include "render/screen_pass.hpp"
#include "render/volume/shot.hpp"

namespace osier::render {

/// Finds from a shot's depth how much of its surroundings each pixel is hidden from.
class OcclusionPass {
public:
    OcclusionPass(Gpu& gpu, OcclusionQuality quality);

    [[nodiscard]] bool is_on() const { return quality_ != OcclusionQuality::off; }
    /// The shot reads the result for as long as it is held.
    [[nodiscard]] Scratch draw(Shot& shot, const GpuTexture& depth);

private:
    Gpu& gpu_;
    OcclusionQuality quality_;
    ScreenPass pass_;
};

}  // namespace osier::render
