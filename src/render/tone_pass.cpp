#include "render/tone_pass.hpp"

#include "render/shader.hpp"

namespace osier::render {
namespace {

constexpr std::string_view tone_map_wgsl =
#include "embedded/tone_map.wgsl.inc"
    ;

}  // namespace

RenderPass begin_pass(const CommandEncoder& commands, const Target& target, WGPULoadOp load) {
    const WGPURenderPassColorAttachment color{.view = target.view,
                                              .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                              .loadOp = load,
                                              .storeOp = WGPUStoreOp_Store,
                                              .clearValue = {0, 0, 0, 1}};
    const WGPURenderPassDescriptor descriptor{.colorAttachmentCount = 1, .colorAttachments = &color};
    return RenderPass(wgpuCommandEncoderBeginRenderPass(commands.get(), &descriptor));
}

TonePass::TonePass(Gpu& gpu) : gpu_(gpu), layout_(gpu.layout(std::array{Bind::uniform, Bind::texture})) {}

WGPURenderPipeline TonePass::pipeline(WGPUTextureFormat format) {
    Pipeline& known = pipelines_[format];
    if (known) return known.get();
    const ShaderModule module = compile_shader(gpu_, std::to_array<ShaderPiece>({{"tone_map.wgsl", tone_map_wgsl}}));
    const PipelineLayout layout = gpu_.pipeline_layout(std::array{layout_.get()});
    constexpr WGPUBlendState over{{WGPUBlendOperation_Add, WGPUBlendFactor_SrcAlpha, WGPUBlendFactor_OneMinusSrcAlpha},
                                  {WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha}};
    const WGPUColorTargetState target{.format = format, .blend = &over, .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment{
        .module = module.get(), .entryPoint = view_of("finish"), .targetCount = 1, .targets = &target};
    const WGPURenderPipelineDescriptor descriptor{.layout = layout.get(),
                                                  .vertex = {.module = module.get(), .entryPoint = view_of("cover")},
                                                  .primitive = {.topology = WGPUPrimitiveTopology_TriangleList,
                                                                .frontFace = WGPUFrontFace_CCW,
                                                                .cullMode = WGPUCullMode_None},
                                                  .multisample = {.count = 1, .mask = ~0u},
                                                  .fragment = &fragment};
    known.reset(wgpuDeviceCreateRenderPipeline(gpu_.device(), &descriptor));
    return known.get();
}

void TonePass::clear(const CommandEncoder& commands, const Target& target) {
    wgpuRenderPassEncoderEnd(begin_pass(commands, target, WGPULoadOp_Clear).get());
}

void TonePass::draw(const CommandEncoder& commands, const GpuTexture& hdr, Color background, const Target& target,
                    const Area& area, Buffers& buffers) {
    buffers.uniforms.set(0, {to_linear(background),
                             {static_cast<float>(area.left), static_cast<float>(area.top)},
                             target.encodes_srgb() ? 0.0f : 1.0f});
    // A texture is replaced only by one of another size, which may have its address.
    if (buffers.uniforms.upload(gpu_) || buffers.source != std::pair(hdr.view.get(), hdr.size))
        buffers.group = gpu_.group(layout_, std::to_array<Resource>({buffers.uniforms.buffer(), hdr.view.get()}));
    buffers.source = {hdr.view.get(), hdr.size};

    const RenderPass pass = begin_pass(commands, target, WGPULoadOp_Load);
    wgpuRenderPassEncoderSetPipeline(pass.get(), pipeline(target.format));
    wgpuRenderPassEncoderSetBindGroup(pass.get(), 0, buffers.group.get(), 0, nullptr);
    wgpuRenderPassEncoderSetScissorRect(pass.get(), area.left, area.top, area.size.width, area.size.height);
    wgpuRenderPassEncoderDraw(pass.get(), 3, 1, 0, 0);
    wgpuRenderPassEncoderEnd(pass.get());
    ++gpu_.stats.draw_calls;
}

}  // namespace osier::render
