#pragma once

#include "render/gpu.hpp"

namespace osier::render {

/// Of premultiplied colours.
enum class Blending : std::uint8_t { none, over, add, subtract, multiply };

[[nodiscard]] constexpr Blending blending_of(draw::Blend blend) {
    return std::array{Blending::over, Blending::add, Blending::subtract, Blending::multiply}[std::to_underlying(blend)];
}

struct PipelineSpec {
    struct Depth {
        bool writes = false;
        bool tests = true;  ///< What is nearer, or as near, passes.
    };
    struct Stencil {
        WGPUCompareFunction test = WGPUCompareFunction_Always;
        bool marks = false;  ///< It writes the pass's reference value, and no colour.
    };

    WGPUShaderModule shader = nullptr;
    std::string_view vertex_entry, fragment_entry;  ///< The second may be empty.
    std::span<const WGPUBindGroupLayout> groups;
    std::span<const WGPUVertexBufferLayout> buffers;
    WGPUTextureFormat format = WGPUTextureFormat_Undefined;  ///< Undefined draws no colour.
    Blending blending = Blending::none;
    std::optional<WGPUBlendState> other_blending;  ///< In place of `blending`.
    std::optional<Depth> depth;
    std::optional<Stencil> stencil;  ///< In place of depth.
    std::uint32_t samples = 1;
    WGPUPrimitiveTopology topology = WGPUPrimitiveTopology_TriangleList;
    WGPUFrontFace front = WGPUFrontFace_CCW;
    WGPUCullMode cull = WGPUCullMode_None;
};

[[nodiscard]] Pipeline make_pipeline(const Gpu& gpu, const PipelineSpec& spec);

}  // namespace osier::render
