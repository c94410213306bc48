#include "render/pipeline.hpp"

namespace osier::render {
namespace {

WGPUBlendState state_of(Blending blending) {
    constexpr WGPUBlendComponent over{WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha},
        unchanged{WGPUBlendOperation_Add, WGPUBlendFactor_Zero, WGPUBlendFactor_One};
    switch (blending) {
        case Blending::add: return {{WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_One}, unchanged};
        case Blending::subtract:
            return {{WGPUBlendOperation_ReverseSubtract, WGPUBlendFactor_One, WGPUBlendFactor_One}, unchanged};
        case Blending::multiply:
            return {{WGPUBlendOperation_Add, WGPUBlendFactor_Dst, WGPUBlendFactor_OneMinusSrcAlpha}, unchanged};
        default: return {over, over};
    }
}

}  // namespace

Pipeline make_pipeline(const Gpu& gpu, const PipelineSpec& spec) {
    const WGPUPipelineLayoutDescriptor groups{.bindGroupLayoutCount = spec.groups.size(),
                                              .bindGroupLayouts = spec.groups.data()};
    const PipelineLayout layout(wgpuDeviceCreatePipelineLayout(gpu.device(), &groups));
    const WGPUBlendState blend = spec.other_blending.value_or(state_of(spec.blending));
    const auto [test, marks] = spec.stencil.value_or({});
    const WGPUColorTargetState target{
        .format = spec.format,
        .blend = spec.blending == Blending::none && !spec.other_blending ? nullptr : &blend,
        .writeMask = marks ? WGPUColorWriteMask_None : WGPUColorWriteMask_All};
    const WGPUFragmentState fragment{.module = spec.shader,
                                     .entryPoint = view_of(spec.fragment_entry),
                                     .targetCount = spec.format == WGPUTextureFormat_Undefined ? 0u : 1u,
                                     .targets = &target};
    const PipelineSpec::Depth use = spec.depth.value_or({});
    const WGPUDepthStencilState depth{
        .format = depth_format,
        .depthWriteEnabled = use.writes ? WGPUOptionalBool_True : WGPUOptionalBool_False,
        .depthCompare = use.tests ? WGPUCompareFunction_GreaterEqual : WGPUCompareFunction_Always};
    const WGPUStencilFaceState face{test, WGPUStencilOperation_Keep, WGPUStencilOperation_Keep,
                                    marks ? WGPUStencilOperation_Replace : WGPUStencilOperation_Keep};
    const WGPUDepthStencilState stencil{.format = stencil_format,
                                        .depthWriteEnabled = WGPUOptionalBool_False,
                                        .depthCompare = WGPUCompareFunction_Always,
                                        .stencilFront = face,
                                        .stencilBack = face,
                                        .stencilReadMask = ~0u,
                                        .stencilWriteMask = ~0u};
    const WGPURenderPipelineDescriptor descriptor{
        .layout = layout.get(),
        .vertex = {.module = spec.shader,
                   .entryPoint = view_of(spec.vertex_entry),
                   .bufferCount = spec.buffers.size(),
                   .buffers = spec.buffers.data()},
        .primitive = {.topology = spec.topology, .frontFace = spec.front, .cullMode = spec.cull},
        .depthStencil = spec.depth     ? &depth
                        : spec.stencil ? &stencil
                                       : nullptr,
        .multisample = {.count = spec.samples, .mask = ~0u},
        .fragment = spec.fragment_entry.empty() ? nullptr : &fragment};
    return Pipeline(wgpuDeviceCreateRenderPipeline(gpu.device(), &descriptor));
}

}  // namespace osier::render
