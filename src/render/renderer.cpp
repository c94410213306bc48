#include <cstring>

#include "osier/core/strings.hpp"
#include "render/canvas_pass.hpp"
#include "render/mesh_pass.hpp"
#include "render/swap_chain.hpp"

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

}  // namespace

struct Renderer::Parts {
    struct ViewBuffers {
        MeshPass::Buffers meshes;
        TonePass::Buffers tone;
        CanvasPass::Buffers flat, in_volume;
    };

    Parts(std::unique_ptr<Gpu> opened, const RenderOptions& options)
        : gpu(std::move(opened)),
          assets(*gpu, options.texture_filter),
          scene(*gpu, assets),
          meshes(*gpu, assets, scene, options.multisampling ? 4 : 1),
          tone(*gpu),
          gpu_canvas(*gpu, options.texture_filter),
          canvas(*gpu, gpu_canvas, options.multisampling ? 4 : 1),
          nothing(gpu->texture({1, 1}, hdr_format, WGPUTextureUsage_TextureBinding)) {
        if (options.window) swap_chain = std::make_unique<SwapChain>(*gpu, options.vsync);
    }

    /// The order of a frame.
    void draw(const CommandEncoder& commands, draw::DrawList& list, std::uint32_t target_id, const Target& target) {
        gpu->stats = {};
        scene.update(list);
        gpu_canvas.update(list);
        views.resize(list.views.size());
        TonePass::clear(commands, target);
        for (const auto& [view, buffers] : std::views::zip(list.views, views)) {
            const Area whole = area_of(view, target.size);
            const CanvasFit fit(view.canvas, whole.size);
            const Area area = shown_part(whole, fit);
            if (view.target != target_id || area.size.width == 0 || area.size.height == 0) continue;
            const bool has_3d = list.meshes.size() > 0 || !list.canvas.orders[draw::Canvas::volume].empty();
            const auto sprites_and_labels = [&](WGPURenderPassEncoder pass, const draw::Viewpoint& viewpoint) {
                canvas.draw_in_volume(pass, list.canvas, view, viewpoint, area.size, buffers.in_volume);
            };
            if (has_3d) meshes.draw(commands, list, view, area.size, buffers.meshes, std::ref(sprites_and_labels));
            tone.draw(commands, has_3d ? buffers.meshes.color : nothing, view.background, target, area, buffers.tone);
            canvas.draw(commands, list.canvas, view, fit, target, area, buffers.flat);
        }
    }

    [[nodiscard]] Result<void> check(Size size) const {
        if (std::min(size.width, size.height) > 0 && std::max(size.width, size.height) <= gpu->largest_texture())
            return {};
        return fail(ErrorCode::over_limit, formatted("a picture's sides must be from 1 to {} pixels, not {}x{}",
                                                     gpu->largest_texture(), size.width, size.height));
    }

    std::unique_ptr<Gpu> gpu;
    GpuAssets assets;
    GpuScene scene;
    MeshPass meshes;
    TonePass tone;
    GpuCanvas gpu_canvas;
    CanvasPass canvas;
    GpuTexture nothing;  ///< The 3D picture of a 2D game.
    std::vector<ViewBuffers> views;
    std::unique_ptr<SwapChain> swap_chain;
};

Renderer::Renderer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Renderer::~Renderer() = default;

Result<std::unique_ptr<Renderer>> Renderer::create(const RenderOptions& options) {
    return Gpu::open(options.window).transform([&](std::unique_ptr<Gpu> gpu) {
        return std::unique_ptr<Renderer>(new Renderer(std::make_unique<Parts>(std::move(gpu), options)));
    });
}

const RenderStats& Renderer::stats() const { return parts_->gpu->stats; }

Result<void> Renderer::present(draw::DrawList& list, Size size) {
    SwapChain* swap_chain = parts_->swap_chain.get();
    if (!swap_chain) return fail(ErrorCode::unsupported, "this renderer has no window");
    if (size.width == 0 || size.height == 0) return {};
    if (auto fits = parts_->check(size); !fits) return fits;
    const std::optional<Target> target = swap_chain->acquire(size);
    if (!target) return {};
    const CommandEncoder commands = parts_->gpu->begin_commands();
    parts_->draw(commands, list, 0, *target);
    Result<void> submitted = parts_->gpu->submit(commands);
    swap_chain->present();
    return submitted;
}

Result<Image> Renderer::capture(draw::DrawList& list, Size size, std::uint32_t target) {
    if (const auto fits = parts_->check(size); !fits) return fail(fits);
    Gpu& gpu = *parts_->gpu;
    constexpr WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm;
    const GpuTexture picture = gpu.texture(size, format, WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc);
    const CommandEncoder commands = gpu.begin_commands();
    parts_->draw(commands, list, target, {picture.view.get(), format, size});

    constexpr std::uint32_t row_alignment = 256;
    const std::uint32_t row_bytes = size.width * 4,
                        stride = (row_bytes + row_alignment - 1) / row_alignment * row_alignment;
    const Buffer buffer =
        gpu.buffer(WGPUBufferUsage_CopyDst | WGPUBufferUsage_MapRead, std::size_t{stride} * size.height);
    const WGPUTexelCopyTextureInfo source{.texture = picture.texture.get(), .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferInfo destination{{0, stride, size.height}, buffer.get()};
    const WGPUExtent3D extent{size.width, size.height, 1};
    wgpuCommandEncoderCopyTextureToBuffer(commands.get(), &source, &destination, &extent);

    return gpu.submit(commands)
        .and_then([&] { return gpu.read(buffer); })
        .transform([&](const std::vector<std::byte>& bytes) {
            Image image{size, std::vector<Pixel>(std::size_t{size.width} * size.height)};
            for (std::size_t y = 0; y < size.height; ++y)
                std::memcpy(&image.pixels[y * size.width], &bytes[y * stride], row_bytes);
            return image;
        });
}

}  // namespace osier
