#pragma once

#include <wgpu.h>

#include <memory>
#include <string_view>
#include <variant>

#include "osier/core/math.hpp"

namespace osier::render {

template <class Handle, void (*release)(Handle)>
struct Releaser {
    void operator()(Handle handle) const { release(handle); }
};
template <class Handle, void (*release)(Handle)>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Releaser<Handle, release>>;

using BindGroup = Owned<WGPUBindGroup, wgpuBindGroupRelease>;
using BindGroupLayout = Owned<WGPUBindGroupLayout, wgpuBindGroupLayoutRelease>;
using Buffer = Owned<WGPUBuffer, wgpuBufferRelease>;
using CommandEncoder = Owned<WGPUCommandEncoder, wgpuCommandEncoderRelease>;
using GpuSampler = Owned<WGPUSampler, wgpuSamplerRelease>;
using Pipeline = Owned<WGPURenderPipeline, wgpuRenderPipelineRelease>;
using PipelineLayout = Owned<WGPUPipelineLayout, wgpuPipelineLayoutRelease>;
using ShaderModule = Owned<WGPUShaderModule, wgpuShaderModuleRelease>;
using TextureHandle = Owned<WGPUTexture, wgpuTextureRelease>;
using TextureView = Owned<WGPUTextureView, wgpuTextureViewRelease>;

inline WGPUStringView view_of(std::string_view text) { return {text.data(), text.size()}; }

inline constexpr WGPUTextureFormat hdr_format = WGPUTextureFormat_RGBA16Float;
inline constexpr WGPUTextureFormat depth_format = WGPUTextureFormat_Depth32Float;
inline constexpr WGPUTextureFormat stencil_format = WGPUTextureFormat_Stencil8;

/// A texture with a view of all of it.
struct GpuTexture {
    TextureHandle texture;
    TextureView view;
    Size size;
    WGPUTextureFormat format = WGPUTextureFormat_Undefined;

    /// To draw into.
    [[nodiscard]] TextureView part(std::uint32_t layer, std::uint32_t level = 0) const {
        const WGPUTextureViewDescriptor descriptor{.dimension = WGPUTextureViewDimension_2D,
                                                   .baseMipLevel = level,
                                                   .mipLevelCount = 1,
                                                   .baseArrayLayer = layer,
                                                   .arrayLayerCount = 1,
                                                   .aspect = WGPUTextureAspect_All};
        return TextureView(wgpuTextureCreateView(texture.get(), &descriptor));
    }
};

/// A part of a buffer.
struct Slice {
    WGPUBuffer buffer;
    std::size_t offset, size;
};

/// What one entry of a bind group is.
enum class Bind : std::uint8_t {
    uniform,
    storage,
    texture,
    texture_array,
    exact_texture,  ///< Only loaded from, such as depth that is bound as `texture_2d<f32>`.
    uint_texture,
    depth,
    depth_array,
    sampler,
    comparison
};
using Resource = std::variant<WGPUBuffer, Slice, WGPUTextureView, WGPUSampler>;

}  // namespace osier::render
