#include <cstring>

#include "osier/core/strings.hpp"
#include "render/light_map_pass.hpp"
#include "render/swap_chain.hpp"
#include "render/tone_pass.hpp"
#include "render/volume/volume.hpp"

namespace osier {

using namespace render;

namespace {

Area area_of(const draw::View& view, Size size) {
    const auto edge = [](float fraction, std::uint32_t pixels) {
        return static_cast<std::uint32_t>(
            std::lround((fraction > 0 ? std::min(fraction, 1.0f) : 0) * static_cast<float>(pixels)));
    };
    const Vec2 far_corner = view.corner + view.extent;
    const std::uint32_t left = edge(view.corner.x, size.width), top = edge(view.corner.y, size.height);
    return {
        left,
        top,
        {std::max(edge(far_corner.x, size.width), left) - left, std::max(edge(far_corner.y, size.height), top) - top}};
}

/// Less the bars of a letterbox.
Area shown_part(const Area& whole, const CanvasFit& fit) {
    const auto pixels = [](float length) { return static_cast<std::uint32_t>(length > 0 ? length : 0); };
    return {
        whole.left + pixels(fit.corner.x), whole.top + pixels(fit.corner.y), {pixels(fit.size.x), pixels(fit.size.y)}};
}

Size scaled(Size size, float scale) {
    const auto side = [&](std::uint32_t pixels) {
        return std::max(1u, static_cast<std::uint32_t>(std::lround(static_cast<float>(pixels) * scale)));
    };
    return {side(size.width), side(size.height)};
}

}  // namespace

struct Renderer::Parts {
    struct ViewBuffers {
        Volume::Buffers volume;
        CanvasPass::Buffers flat;
        LightMapPass::Buffers light_map;
    };

    Parts(std::unique_ptr<Gpu> opened, const RenderOptions& options)
        : gpu(std::move(opened)),
          render_scale(std::clamp(options.graphics.render_scale, 0.25f, 1.0f)),
          gpu_canvas(*gpu, options.graphics.texture_filter),
          canvas(*gpu, gpu_canvas),
          volume(*gpu, canvas, options.graphics),
          light_map(*gpu),
          tone(*gpu) {
        if (options.window) swap_chain = std::make_unique<SwapChain>(*gpu, options.graphics.vsync);
    }

    /// The order of a frame.
    void draw(draw::DrawList& list, std::uint32_t target_id, const Target& target) {
        gpu->begin_frame();
        volume.update(list);
        gpu_canvas.update(list);
        light_map.update(list);
        views.resize(list.views.size());
        std::ignore = gpu->begin_pass("clear", {target.view, Color{0, 0, 0, 1}});
        for (const auto& [view, buffers] : std::views::zip(list.views, views)) {
            const Area whole = area_of(view, target.size);
            const CanvasFit fit(view.canvas, whole.size);
            const Area area = shown_part(whole, fit);
            if (view.target != target_id || area.size.width == 0 || area.size.height == 0) continue;
            const auto picture = volume.draw(list, view, scaled(area.size, render_scale), false, buffers.volume);
            tone.draw(picture ? picture->color.get() : nullptr, view.background, target, area);
            const Scratch light = light_map.draw(list, view, fit, area.size, buffers.light_map);
            canvas.draw(list,
                        {.view = view,
                         .fit = fit,
                         .target = target,
                         .area = area,
                         .light = light ? light->view.get() : nullptr},
                        buffers.flat);
        }
    }

    [[nodiscard]] Result<void> check(Size size) const {
        if (std::min(size.width, size.height) > 0 && std::max(size.width, size.height) <= gpu->largest_texture())
            return {};
        return fail(ErrorCode::over_limit, formatted("a picture's sides must be from 1 to {} pixels, not {}x{}",
                                                     gpu->largest_texture(), size.width, size.height));
    }

    std::unique_ptr<Gpu> gpu;
    float render_scale;
    GpuCanvas gpu_canvas;
    CanvasPass canvas;
    Volume volume;
    LightMapPass light_map;
    TonePass tone;
    std::vector<ViewBuffers> views;
    std::unique_ptr<SwapChain> swap_chain;
};

Renderer::Renderer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Renderer::~Renderer() = default;

Result<std::unique_ptr<Renderer>> Renderer::create(const RenderOptions& options) {
    return Gpu::open(options.window, options.times_passes).transform([&](std::unique_ptr<Gpu> gpu) {
        return std::unique_ptr<Renderer>(new Renderer(std::make_unique<Parts>(std::move(gpu), options)));
    });
}

const RenderStats& Renderer::stats() const { return parts_->gpu->stats; }
std::string Renderer::device_name() const { return parts_->gpu->name(); }
std::vector<RenderProblem> Renderer::take_problems() { return std::exchange(parts_->gpu->problems, {}); }

void Renderer::check(const Shader& shader) {
    const bool is_for_canvas = shader.defines("shade_canvas");
    if (is_for_canvas) parts_->canvas.check(shader);
    if (!parts_->volume.check(shader) && !is_for_canvas)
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
