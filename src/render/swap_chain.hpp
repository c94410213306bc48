#pragma once

#include "render/screen_pass.hpp"

namespace osier::render {

/// The window's pictures.
class SwapChain {
public:
    SwapChain(Gpu& gpu, bool vsync);

    /// Nothing if this frame must be skipped, as while the window is being resized.
    [[nodiscard]] std::optional<Target> acquire(Size size);
    /// After an `acquire` that gave a target.
    void present();

private:
    Gpu& gpu_;
    WGPUSurfaceConfiguration configuration_{};
    TextureHandle texture_;
    TextureView view_;
};

}  // namespace osier::render
