#include "render/swap_chain.hpp"

namespace osier::render {

SwapChain::SwapChain(Gpu& gpu, bool vsync) : gpu_(gpu) {
    WGPUSurfaceCapabilities capabilities{};
    wgpuSurfaceGetCapabilities(gpu.surface(), gpu.adapter(), &capabilities);
    const std::span formats(capabilities.formats, capabilities.formatCount);
    const std::span modes(capabilities.presentModes, capabilities.presentModeCount);
    configuration_ = {.device = gpu.device(),
                      .format = formats.empty() ? WGPUTextureFormat_BGRA8Unorm : formats[0],
                      .usage = WGPUTextureUsage_RenderAttachment,
                      .presentMode = WGPUPresentMode_Fifo};
    // Later ones are preferred.
    for (const WGPUTextureFormat format : {WGPUTextureFormat_RGBA8Unorm, WGPUTextureFormat_BGRA8Unorm})
        if (std::ranges::contains(formats, format)) configuration_.format = format;
    for (const WGPUPresentMode mode : {WGPUPresentMode_Immediate, WGPUPresentMode_Mailbox})
        if (!vsync && std::ranges::contains(modes, mode)) configuration_.presentMode = mode;
    wgpuSurfaceCapabilitiesFreeMembers(capabilities);
}

std::optional<Target> SwapChain::acquire(Size size) {
    if (size != Size{configuration_.width, configuration_.height}) {
        configuration_.width = size.width;
        configuration_.height = size.height;
        wgpuSurfaceConfigure(gpu_.surface(), &configuration_);
    }
    WGPUSurfaceTexture current{.status = WGPUSurfaceGetCurrentTextureStatus_Error};
    wgpuSurfaceGetCurrentTexture(gpu_.surface(), &current);
    texture_.reset(current.texture);
    if (current.status != WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal)
        configuration_.width = 0;  // To configure it again.
    if (current.status > WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal || !texture_) {
        texture_.reset();
        return std::nullopt;
    }
    view_.reset(wgpuTextureCreateView(texture_.get(), nullptr));
    return Target{view_.get(), configuration_.format, size};
}

void SwapChain::present() {
    wgpuSurfacePresent(gpu_.surface());
    view_.reset();
    texture_.reset();
}

}  // namespace osier::render
