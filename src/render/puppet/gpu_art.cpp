#include "render/puppet/gpu_art.hpp"

#include "osier/core/strings.hpp"

namespace osier::render {
namespace {

GpuTexture upload_art(Gpu& gpu, const Image& image, bool has_mipmaps) {
    if (std::max(image.size.width, image.size.height) > gpu.largest_texture())
        gpu.report({Severity::warning,
                    {},
                    formatted("a puppet's texture of {}x{} is over this GPU's limit of {} a side, and was shrunk",
                              image.size.width, image.size.height, gpu.largest_texture())});
    return gpu.upload(image, ColorSpace::linear, has_mipmaps);
}

}  // namespace

GpuArt::GpuArt(Gpu& gpu, const BindGroupLayout& layout, std::shared_ptr<const draw::PuppetArt> art)
    : source(std::move(art)),
      uvs(gpu.buffer(WGPUBufferUsage_Storage, std::as_bytes(std::span(source->uvs)))),
      indices(gpu.buffer(WGPUBufferUsage_Storage, std::as_bytes(std::span(source->indices)))) {
    // A part is often squashed along one axis, as an eye that blinks is, and should stay sharp along the other.
    constexpr std::uint16_t anisotropy = 4;
    const GpuSampler sampler = gpu.make_sampler(source->is_smooth, WGPUAddressMode_ClampToEdge, anisotropy);
    for (const std::shared_ptr<const Image>& image : source->textures) {
        const GpuTexture texture = image && !image->pixels.empty()
                                       ? upload_art(gpu, *image, source->is_smooth)
                                       : upload_art(gpu, placeholder_image(), source->is_smooth);
        textures_.push_back(gpu.group(layout, {texture.view.get(), sampler.get()}));
    }
    textures_.push_back(gpu.group(layout, {gpu.nothing(Bind::texture), sampler.get()}));
}

}  // namespace osier::render
