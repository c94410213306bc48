#pragma once

#include "render/volume/sky_pass.hpp"

namespace osier::render {

/// Blurs a sky, or its environment, into the light that it sheds. That is done again only when it has changed.
class SkyLight {
public:
    /// What one view keeps from frame to frame.
    struct Buffers {
        GpuTexture reflections;  ///< Rougher with each level.
        GpuTexture irradiance;
        draw::Sky source;
        double step = 0;  ///< Of the clock, if its shaders read that.
    };

    SkyLight(Gpu& gpu, SkyPass& sky);

    void shed(Shot& shot, const draw::Sky& sky, Buffers& buffers);

private:
    void filter(const Shot& shot, Buffers& buffers);
    [[nodiscard]] GpuTexture upload(const Panorama& panorama);

    Gpu& gpu_;
    SkyPass& sky_;
    ScreenPass pass_;
};

}  // namespace osier::render
