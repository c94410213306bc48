#include <cstring>

#include "osier/core/strings.hpp"
#include "render/pictures.hpp"
#include "render/post/color_vision_pass.hpp"
#include "render/swap_chain.hpp"

namespace osier {

using namespace render;

struct Renderer::Parts {
    Parts(std::unique_ptr<Gpu> opened, const RenderOptions& options)
        : gpu(std::move(opened)),
          render_scale(std::clamp(options.graphics.render_scale, 0.25f, 1.0f)),
          views(*gpu, options.graphics),
          pictures(*gpu, views),
          color_vision(*gpu) {
        if (options.window) swap_chain = std::make_unique<SwapChain>(*gpu, options.graphics.vsync);
    }

    /// The order of a frame. That of a view is in ViewPass::draw, and that of its 3D in Volume::draw.
    void draw(draw::DrawList& list, std::uint32_t target_id, const Target& target) {
        gpu->begin_frame();
        views.update(list);
        pictures.draw(list, target.size);

        const bool is_filtered = list.color_vision.kind != post::ColorVision::Kind::off;
        const Scratch unfiltered = is_filtered ? gpu->scratch(target.size, WGPUTextureFormat_RGBA8Unorm) : nullptr;
        const Target whole = unfiltered ? Target::of(*unfiltered) : target;
        std::ignore = gpu->begin_pass("clear", {whole.view, Color{0, 0, 0, 1}});
        view_buffers.resize(list.views.size());
        for (const auto& [view, buffers] : std::views::zip(list.views, view_buffers))
            if (view.target == target_id) views.draw(list, view, whole, render_scale, buffers);
        if (unfiltered) color_vision.draw(list.color_vision, *unfiltered, target);

        if (!overlay || target_id != 0) return;
        if (!overlay_views) overlay_views = std::make_unique<ViewPass>(*gpu, GraphicsSettings());
        overlay_views->update(*overlay);
        overlay_views->draw_ui(*overlay, overlay->views[0], target, overlay_buffers);
    }

    [[nodiscard]] Result<void> check(Size size) const {
        if (std::min(size.width, size.height) > 0 && std::max(size.width, size.height) <= gpu->largest_texture())
            return {};
        return fail(ErrorCode::over_limit, formatted("a picture's sides must be from 1 to {} pixels, not {}x{}",
                                                     gpu->largest_texture(), size.width, size.height));
    }

    std::unique_ptr<Gpu> gpu;
    float render_scale;
    ViewPass views;
    Pictures pictures;
    ColorVisionPass color_vision;
    std::vector<ViewPass::Buffers> view_buffers;
    draw::DrawList* overlay = nullptr;
    std::unique_ptr<ViewPass> overlay_views;
    ViewPass::Buffers overlay_buffers;
    std::unique_ptr<SwapChain> swap_chain;
};

Renderer::Renderer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Renderer::~Renderer() = default;

Result<std::unique_ptr<Renderer>> Renderer::create(const RenderOptions& options) {
    return Gpu::open(options.window, options.times_passes).transform([&](std::unique_ptr<Gpu> gpu) {
        return std::unique_ptr<Renderer>(new Renderer(std::make_unique<Parts>(std::move(gpu), options)));
    });
}

void Renderer::set_overlay(draw::DrawList* overlay) { parts_->overlay = overlay; }
const RenderStats& Renderer::stats() const { return parts_->gpu->stats; }
std::string Renderer::device_name() const { return parts_->gpu->name(); }
std::vector<RenderProblem> Renderer::take_problems() { return std::exchange(parts_->gpu->problems, {}); }

void Renderer::check(const Shader& shader) {
    if (!parts_->views.check(shader))
        parts_->gpu->report(
            {Severity::warning,
             {shader.file},
             "this shader has no shade_material, shade_vertex, shade_canvas, sky_shader or post_process"});
}

Result<void> Renderer::present(draw::DrawList& list, Size size) {
    SwapChain* swap_chain = parts_->swap_chain.get();
    if (!swap_chain) return fail(ErrorCode::unsupported, "this renderer has no window");
    if (size.width == 0 || size.height == 0) return {};
    if (auto fits = parts_->check(size); !fits) return fits;
    const std::optional<Target> target = swap_chain->acquire(size);
    if (!target) return {};
    parts_->draw(list, 0, *target);
    Result<void> submitted = parts_->gpu->submit();
    swap_chain->present();
    return submitted;
}

Result<Image> Renderer::capture(draw::DrawList& list, Size size, std::uint32_t target) {
    if (const auto fits = parts_->check(size); !fits) return fail(fits);
    Gpu& gpu = *parts_->gpu;
    constexpr WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm;
    const GpuTexture picture = gpu.texture(size, format, WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc);
    parts_->draw(list, target, Target::of(picture));

    constexpr std::uint32_t row_alignment = 256;
    const std::uint32_t row_bytes = size.width * 4,
                        stride = (row_bytes + row_alignment - 1) / row_alignment * row_alignment;
    const Buffer buffer =
        gpu.buffer(WGPUBufferUsage_CopyDst | WGPUBufferUsage_MapRead, std::size_t{stride} * size.height);
    const WGPUTexelCopyTextureInfo source{.texture = picture.texture.get(), .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferInfo destination{{0, stride, size.height}, buffer.get()};
    const WGPUExtent3D extent{size.width, size.height, 1};
    wgpuCommandEncoderCopyTextureToBuffer(gpu.commands(), &source, &destination, &extent);

    return gpu.submit().and_then([&] { return gpu.read(buffer); }).transform([&](const std::vector<std::byte>& bytes) {
        Image image{size, std::vector<Pixel>(std::size_t{size.width} * size.height)};
        for (std::size_t y = 0; y < size.height; ++y)
            std::memcpy(&image.pixels[y * size.width], &bytes[y * stride], row_bytes);
        return image;
    });
}

}  // namespace osier
