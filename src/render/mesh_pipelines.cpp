#include "render/mesh_pipelines.hpp"

#include "osier/core/strings.hpp"
#include "render/shader.hpp"

namespace osier::render {
namespace {

constexpr std::string_view view_wgsl =
#include "embedded/view.wgsl.inc"
    ;
constexpr std::string_view deform_wgsl =
#include "embedded/deform.wgsl.inc"
    ;
constexpr std::string_view material_wgsl =
#include "embedded/material.wgsl.inc"
    ;
constexpr std::string_view lighting_wgsl =
#include "embedded/lighting.wgsl.inc"
    ;
constexpr std::string_view mesh_wgsl =
#include "embedded/mesh.wgsl.inc"
    ;

constexpr auto vertex_attributes =
    std::to_array<WGPUVertexAttribute>({{WGPUVertexFormat_Float32x3, offsetof(Vertex, position), 0},
                                        {WGPUVertexFormat_Float32x3, offsetof(Vertex, normal), 1},
                                        {WGPUVertexFormat_Float32x4, offsetof(Vertex, tangent), 2},
                                        {WGPUVertexFormat_Float32x4, offsetof(Vertex, uv0), 3},
                                        {WGPUVertexFormat_Float32x4, offsetof(Vertex, color), 4}});
constexpr auto record_attributes =
    std::to_array<WGPUVertexAttribute>({{WGPUVertexFormat_Float32x4, offsetof(DrawRecord, color), 5},
                                        {WGPUVertexFormat_Uint32x2, offsetof(DrawRecord, object), 6}});
constexpr auto copy_attributes =
    std::to_array<WGPUVertexAttribute>({{WGPUVertexFormat_Float32x4, 0, 7},
                                        {WGPUVertexFormat_Float32x4, 16, 8},
                                        {WGPUVertexFormat_Float32x4, 32, 9},
                                        {WGPUVertexFormat_Uint32, offsetof(GpuInstances::Copy, index), 10}});

}  // namespace

MeshPipelines::MeshPipelines(Gpu& gpu, std::span<const WGPUBindGroupLayout> groups, std::uint32_t samples)
    : gpu_(gpu), layout_(gpu.pipeline_layout(groups)), samples_(samples) {}

WGPUShaderModule MeshPipelines::shader(const ShaderKey& key) {
    ShaderModule& module = shaders_[key];
    if (module) return module.get();
    const std::string constants = formatted(
        "const MAPS = {}u; const LIT = {}; const SKINNED = {}; const MORPHED = {}; const CUTS = {}; const BLENDS = {};",
        unsigned{key.maps}, key.lit, key.skinned, key.morphed, key.cuts, key.blends);
    module = compile_shader(gpu_, std::to_array<ShaderPiece>({{"constants", constants},
                                                              {"view.wgsl", view_wgsl},
                                                              {"deform.wgsl", deform_wgsl},
                                                              {"material.wgsl", material_wgsl},
                                                              {"lighting.wgsl", lighting_wgsl},
                                                              {"mesh.wgsl", mesh_wgsl}}));
    return module.get();
}

WGPURenderPipeline MeshPipelines::get(const PipelineKey& key) {
    Pipeline& pipeline = pipelines_[key];
    if (pipeline) return pipeline.get();

    // A multimesh's copies all read one record, by a stride of zero.
    const bool many = key.shader.many;
    const auto buffers = std::to_array<WGPUVertexBufferLayout>(
        {{WGPUVertexStepMode_Vertex, sizeof(Vertex), vertex_attributes.size(), vertex_attributes.data()},
         {WGPUVertexStepMode_Instance, many ? 0 : sizeof(DrawRecord), record_attributes.size(),
          record_attributes.data()},
         {WGPUVertexStepMode_Instance, sizeof(GpuInstances::Copy), copy_attributes.size(), copy_attributes.data()}});

    constexpr WGPUBlendComponent over{WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha};
    constexpr WGPUBlendState premultiplied{over, over};
    const WGPUColorTargetState target{
        .format = hdr_format, .blend = key.translucent ? &premultiplied : nullptr, .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment{
        .module = shader(key.shader), .entryPoint = view_of("shade"), .targetCount = 1, .targets = &target};
    const WGPUDepthStencilState depth{
        .format = depth_format,
        .depthWriteEnabled = key.translucent ? WGPUOptionalBool_False : WGPUOptionalBool_True,
        .depthCompare = WGPUCompareFunction_GreaterEqual};
    constexpr std::array topologies{WGPUPrimitiveTopology_TriangleList, WGPUPrimitiveTopology_LineList,
                                    WGPUPrimitiveTopology_PointList};
    const WGPURenderPipelineDescriptor descriptor{
        .layout = layout_.get(),
        .vertex = {.module = fragment.module,
                   .entryPoint = view_of(many ? "place_copy" : "place_single"),
                   .bufferCount = many ? 3u : 2u,
                   .buffers = buffers.data()},
        .primitive = {.topology = topologies[std::to_underlying(key.topology)],
                      .frontFace = key.mirrored ? WGPUFrontFace_CW : WGPUFrontFace_CCW,
                      .cullMode = key.double_sided ? WGPUCullMode_None : WGPUCullMode_Back},
        .depthStencil = &depth,
        .multisample = {.count = samples_, .mask = ~0u},
        .fragment = &fragment};
    pipeline.reset(wgpuDeviceCreateRenderPipeline(gpu_.device(), &descriptor));
    return pipeline.get();
}

}  // namespace osier::render
