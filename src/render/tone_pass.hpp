#pragma once

#include "render/screen_pass.hpp"

namespace osier::render {

/// Tone-maps a view's HDR picture, and lays it on its background and then on the target.
class TonePass {
public:
    struct Source {
        const GpuTexture* hdr = nullptr;  ///< With none, only the background is drawn.
        bool has_glow = false;            ///< Light was added to it where nothing covers the background.
        Color background;
        bool keeps_light = false;  ///< It is only encoded, for effects that will tone-map it.
    };

    explicit TonePass(Gpu& gpu);

    /// With no area, it replaces all of the target.
    void draw(const Source& source, const Target& target, const std::optional<Area>& area);

private:
    Gpu& gpu_;
    ScreenPass pass_;
};

}  // namespace osier::render
