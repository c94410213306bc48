#include "render/puppet/gpu_art.hpp"

#include "osier/core/strings.hpp"

namespace osier::render {
namespace {

std::uint32_t longer_side(const Image& image) { return std::max(image.size.width, image.size.height); }

GpuTexture upload_art(Gpu& gpu, const Image& image, bool has_mipmaps) {
    if (longer_side(image) > gpu.largest_texture())
        gpu.report({Severity::warning,
                    {},
                    formatted("a puppet's texture of {}x{} is over this GPU's limit of {} a side, and was shrunk",
                              image.size.width, image.size.height, gpu.largest_texture())});
    Image smaller;
    const Image* level = &image;
    const auto halve = [&] { level = &(smaller = half_size(*level, ColorSpace::linear)); };
    while (longer_side(*level) > gpu.largest_texture()) halve();

    const auto levels = static_cast<std::uint32_t>(has_mipmaps ? std::bit_width(longer_side(*level)) : 1);
    GpuTexture texture = gpu.texture(level->size, WGPUTextureFormat_RGBA8Unorm,
                                     WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst, 1, levels);
    for (std::uint32_t index = 0; index < levels; ++index) {
        if (index > 0) halve();
        gpu.write(texture, index, *level);
    }
    return texture;
}

GpuSampler art_sampler(const Gpu& gpu, bool is_smooth) {
    // A part is often squashed along one axis, as an eye that blinks is, and should stay sharp along the other.
    constexpr std::uint16_t anisotropy = 4;
    const WGPUFilterMode mode = is_smooth ? WGPUFilterMode_Linear : WGPUFilterMode_Nearest;
    const WGPUSamplerDescriptor descriptor{.addressModeU = WGPUAddressMode_ClampToEdge,
                                           .addressModeV = WGPUAddressMode_ClampToEdge,
                                           .addressModeW = WGPUAddressMode_ClampToEdge,
                                           .magFilter = mode,
                                           .minFilter = mode,
                                           .mipmapFilter = WGPUMipmapFilterMode_Linear,
                                           .lodMaxClamp = 32,
                                           .maxAnisotropy = is_smooth ? anisotropy : std::uint16_t{1}};
    return GpuSampler(wgpuDeviceCreateSampler(gpu.device(), &descriptor));
}

}  // namespace

GpuArt::GpuArt(Gpu& gpu, const BindGroupLayout& layout, std::shared_ptr<const draw::PuppetArt> art)
    : source(std::move(art)),
      uvs(gpu.buffer(WGPUBufferUsage_Storage, std::as_bytes(std::span(source->uvs)))),
      indices(gpu.buffer(WGPUBufferUsage_Storage, std::as_bytes(std::span(source->indices)))) {
    const GpuSampler sampler = art_sampler(gpu, source->is_smooth);
    for (const std::shared_ptr<const Image>& image : source->textures) {
        const GpuTexture texture = image && !image->pixels.empty()
                                       ? upload_art(gpu, *image, source->is_smooth)
                                       : upload_art(gpu, placeholder_image(), source->is_smooth);
        textures_.push_back(gpu.group(layout, {texture.view.get(), sampler.get()}));
    }
    textures_.push_back(gpu.group(layout, {gpu.nothing(Bind::texture), sampler.get()}));
}

}  // namespace osier::render
