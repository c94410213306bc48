#include "render/canvas_pass.hpp"

#include "render/mesh_pipelines.hpp"
#include "render/shader.hpp"

namespace osier::render {
namespace {

constexpr std::string_view coverage_wgsl =
#include "embedded/coverage.wgsl.inc"
    ;
constexpr std::string_view canvas_wgsl =
#include "embedded/canvas.wgsl.inc"
    ;

constexpr std::uint32_t on_screen = 1u << 31;

WGPUBlendState state_of(draw::Blend blend) {
    constexpr WGPUBlendComponent over{WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha},
        unchanged{WGPUBlendOperation_Add, WGPUBlendFactor_Zero, WGPUBlendFactor_One};
    switch (blend) {
        case draw::Blend::add: return {{WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_One}, unchanged};
        case draw::Blend::subtract:
            return {{WGPUBlendOperation_ReverseSubtract, WGPUBlendFactor_One, WGPUBlendFactor_One}, unchanged};
        case draw::Blend::multiply:
            return {{WGPUBlendOperation_Add, WGPUBlendFactor_Dst, WGPUBlendFactor_OneMinusSrcAlpha}, unchanged};
        default: return {over, over};
    }
}

bool shows(const draw::CanvasItem* item, draw::Scope scope, BitMask hidden) {
    return item && item->visible && item->scope == scope && !item->layers.intersects(hidden) && !item->pieces.empty();
}

Vec2 half_of(Size size) { return Vec2{static_cast<float>(size.width), static_cast<float>(size.height)} * 0.5f; }

}  // namespace

CanvasPass::CanvasPass(Gpu& gpu, const GpuCanvas& canvas, std::uint32_t samples)
    : gpu_(gpu), canvas_(canvas), samples_(samples) {}

WGPURenderPipeline CanvasPass::pipeline(WGPUTextureFormat format, const Batch& batch) {
    Pipeline& known = pipelines_[{format, batch.blend, batch.is_over_all}];
    if (known) return known.get();
    if (!shader_)
        shader_ = compile_shader(
            gpu_, std::to_array<ShaderPiece>({{"coverage.wgsl", coverage_wgsl}, {"canvas.wgsl", canvas_wgsl}}));
    const bool in_volume = format == hdr_format;
    const PipelineLayout layout = gpu_.pipeline_layout(std::array{canvas_.layout.get(), canvas_.texture_layout.get()});
    constexpr WGPUVertexAttribute attribute{WGPUVertexFormat_Uint32, 0, 0};
    const WGPUVertexBufferLayout buffer{WGPUVertexStepMode_Instance, sizeof(std::uint32_t), 1, &attribute};
    const WGPUBlendState blend = state_of(batch.blend);
    const WGPUColorTargetState target{.format = format, .blend = &blend, .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment{
        .module = shader_.get(), .entryPoint = view_of("shade"), .targetCount = 1, .targets = &target};
    const WGPUDepthStencilState depth{
        .format = depth_format,
        .depthWriteEnabled = WGPUOptionalBool_False,
        .depthCompare = batch.is_over_all ? WGPUCompareFunction_Always : WGPUCompareFunction_GreaterEqual};
    const WGPURenderPipelineDescriptor descriptor{
        .layout = layout.get(),
        .vertex = {.module = shader_.get(),
                   .entryPoint = view_of(in_volume ? "place_in_volume" : "place_flat"),
                   .bufferCount = 1,
                   .buffers = &buffer},
        .primitive = {.topology = WGPUPrimitiveTopology_TriangleStrip,
                      .frontFace = WGPUFrontFace_CW,
                      .cullMode = WGPUCullMode_None},
        .depthStencil = in_volume ? &depth : nullptr,
        .multisample = {.count = in_volume ? samples_ : 1, .mask = ~0u},
        .fragment = &fragment};
    known.reset(wgpuDeviceCreateRenderPipeline(gpu_.device(), &descriptor));
    return known.get();
}

void CanvasPass::add(const draw::CanvasItem& item, draw::Slot slot, std::uint32_t flags, Buffers& buffers) {
    const GpuCanvas::Kept& kept = canvas_.kept(slot);
    const BindGroup* texture = kept.texture.get();
    const auto takes_it = [&](const Batch& last) {
        return last.blend == item.blend && last.is_over_all == item.is_over_all &&
               (!texture || !last.texture || last.texture == texture);
    };
    if (buffers.batches.empty() || !takes_it(buffers.batches.back()))
        buffers.batches.push_back(
            {static_cast<std::uint32_t>(instances_.size()), 0, nullptr, item.blend, item.is_over_all});
    Batch& batch = buffers.batches.back();
    if (texture) batch.texture = texture;
    batch.count += kept.pieces.size;
    for (std::uint32_t i = 0; i < kept.pieces.size; ++i) instances_.push_back((kept.pieces.first + i) | flags);
}

void CanvasPass::encode(WGPURenderPassEncoder pass, WGPUTextureFormat format, const Uniforms& uniforms,
                        Buffers& buffers) {
    buffers.uniforms.set(0, uniforms);
    buffers.instances.upload(gpu_);
    if (buffers.uniforms.upload(gpu_) || buffers.buffers_version != canvas_.buffers_version)
        buffers.group = canvas_.group(buffers.uniforms.buffer());
    buffers.buffers_version = canvas_.buffers_version;

    wgpuRenderPassEncoderSetBindGroup(pass, 0, buffers.group.get(), 0, nullptr);
    wgpuRenderPassEncoderSetVertexBuffer(pass, 0, buffers.instances.buffer(), 0, WGPU_WHOLE_SIZE);
    for (const Batch& batch : buffers.batches) {
        wgpuRenderPassEncoderSetPipeline(pass, pipeline(format, batch));
        wgpuRenderPassEncoderSetBindGroup(pass, 1, (batch.texture ? *batch.texture : canvas_.blank()).get(), 0,
                                          nullptr);
        wgpuRenderPassEncoderDraw(pass, 4, batch.count, 0, batch.first);
        ++gpu_.stats.draw_calls;
        gpu_.stats.pieces_drawn += batch.count;
    }
}

void CanvasPass::draw(const CommandEncoder& commands, const draw::Canvas& canvas, const draw::View& view,
                      const CanvasFit& fit, const Target& target, const Area& area, Buffers& buffers) {
    using enum draw::Canvas::Layer;
    if (const std::tuple wanted(canvas_.batches_version, view.camera_2d.hidden_layers, view.scope);
        std::exchange(buffers.batched_for, wanted) != wanted) {
        buffers.batches.clear();
        instances_.clear();
        for (const auto layer : {plane, plane_debug, screen, screen_debug})
            for (const draw::Slot slot : canvas.orders[layer])
                if (const draw::CanvasItem* item = canvas.items.find(slot);
                    shows(item, view.scope, layer == plane ? view.camera_2d.hidden_layers : BitMask{}))
                    add(*item, slot, layer >= screen ? on_screen : 0, buffers);
        buffers.instances.set(0, instances_);
    }
    if (buffers.batches.empty()) return;

    const RenderPass pass = begin_pass(commands, target, WGPULoadOp_Load);
    wgpuRenderPassEncoderSetViewport(pass.get(), static_cast<float>(area.left), static_cast<float>(area.top),
                                     static_cast<float>(area.size.width), static_cast<float>(area.size.height), 0, 1);
    encode(pass.get(), target.format,
           {.plane_to_screen = view.camera_2d.to_screen(view.canvas, fit),
            .snap_unit = view.canvas.pixel_snap ? fit.scale : 0,
            .is_linear = target.encodes_srgb(),
            .half_size = half_of(area.size)},
           buffers);
    wgpuRenderPassEncoderEnd(pass.get());
}

void CanvasPass::draw_in_volume(WGPURenderPassEncoder pass, const draw::Canvas& canvas, const draw::View& view,
                                const draw::Viewpoint& viewpoint, Size size, Buffers& buffers) {
    by_depth_.clear();
    for (const draw::Slot slot : canvas.orders[draw::Canvas::volume])
        if (const draw::CanvasItem* item = canvas.items.find(slot); shows(item, view.scope, view.camera.hidden_layers))
            if (const float depth = viewpoint.depth_of(item->transform.origin()); std::isfinite(depth))
                by_depth_.emplace_back(depth, slot);
    if (by_depth_.empty()) return;
    std::ranges::sort(by_depth_, {}, [&](const auto& entry) {
        return std::tuple(canvas.items.find(entry.second)->is_over_all, -entry.first, entry.second);
    });
    buffers.batches.clear();
    instances_.clear();
    for (const draw::Slot slot : std::views::values(by_depth_)) add(*canvas.items.find(slot), slot, 0, buffers);
    buffers.instances.set(0, instances_);
    encode(pass, hdr_format,
           {.clip_from_world = viewpoint.clip_from_world(),
            .camera_right = normalize(view.camera.transform.x_axis()),
            .camera_up = normalize(view.camera.transform.y_axis()),
            .is_linear = 1,
            .half_size = half_of(size)},
           buffers);
}

}  // namespace osier::render
