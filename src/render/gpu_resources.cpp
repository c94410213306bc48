#include "render/gpu.hpp"

namespace osier::render {

Buffer Gpu::buffer(WGPUBufferUsage usage, std::size_t bytes) const {
    const WGPUBufferDescriptor descriptor{.usage = usage, .size = std::max<std::size_t>(bytes, 256)};
    return Buffer(wgpuDeviceCreateBuffer(device(), &descriptor));
}

Buffer Gpu::buffer(WGPUBufferUsage usage, std::span<const std::byte> content) {
    Buffer made = buffer(usage | WGPUBufferUsage_CopyDst, content.size());
    if (!content.empty()) write(made.get(), 0, content);
    return made;
}

void Gpu::write(WGPUBuffer buffer, std::size_t offset, std::span<const std::byte> bytes) {
    stats.bytes_uploaded += bytes.size();
    wgpuQueueWriteBuffer(queue_.get(), buffer, offset, bytes.data(), bytes.size());
}

GpuTexture Gpu::texture(Size size, WGPUTextureFormat format, WGPUTextureUsage usage, std::uint32_t samples,
                        std::uint32_t levels, std::uint32_t layers) const {
    const WGPUTextureDescriptor descriptor{.usage = usage,
                                           .dimension = WGPUTextureDimension_2D,
                                           .size = {size.width, size.height, std::max(layers, 1u)},
                                           .format = format,
                                           .mipLevelCount = levels,
                                           .sampleCount = samples};
    TextureHandle made(wgpuDeviceCreateTexture(device(), &descriptor));
    const WGPUTextureViewDescriptor whole{
        .dimension = layers > 0 ? WGPUTextureViewDimension_2DArray : WGPUTextureViewDimension_2D,
        .mipLevelCount = levels,
        .arrayLayerCount = std::max(layers, 1u),
        .aspect = WGPUTextureAspect_All};
    TextureView view(wgpuTextureCreateView(made.get(), &whole));
    return {std::move(made), std::move(view), size, format};
}

void Gpu::write(const GpuTexture& texture, std::uint32_t level, Size size, std::span<const std::byte> texels,
                std::uint32_t layer) {
    const WGPUTexelCopyTextureInfo destination{
        .texture = texture.texture.get(), .mipLevel = level, .origin = {0, 0, layer}, .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferLayout layout{0, static_cast<std::uint32_t>(texels.size() / size.height), size.height};
    const WGPUExtent3D extent{size.width, size.height, 1};
    stats.bytes_uploaded += texels.size();
    wgpuQueueWriteTexture(queue_.get(), &destination, texels.data(), texels.size(), &layout, &extent);
}

BindGroupLayout Gpu::layout(std::span<const Bind> entries) const {
    std::vector<WGPUBindGroupLayoutEntry> described;
    for (const Bind bind : entries) {
        WGPUBindGroupLayoutEntry entry{.binding = static_cast<std::uint32_t>(described.size()),
                                       .visibility = WGPUShaderStage_Vertex | WGPUShaderStage_Fragment};
        const auto texture = [&](WGPUTextureSampleType type,
                                 WGPUTextureViewDimension dimension = WGPUTextureViewDimension_2D) {
            entry.texture = {.sampleType = type, .viewDimension = dimension};
        };
        switch (bind) {
            case Bind::uniform: entry.buffer.type = WGPUBufferBindingType_Uniform; break;
            case Bind::storage: entry.buffer.type = WGPUBufferBindingType_ReadOnlyStorage; break;
            case Bind::texture: texture(WGPUTextureSampleType_Float); break;
            case Bind::texture_array: texture(WGPUTextureSampleType_Float, WGPUTextureViewDimension_2DArray); break;
            case Bind::exact_texture: texture(WGPUTextureSampleType_UnfilterableFloat); break;
            case Bind::uint_texture: texture(WGPUTextureSampleType_Uint); break;
            case Bind::depth: texture(WGPUTextureSampleType_Depth); break;
            case Bind::depth_array: texture(WGPUTextureSampleType_Depth, WGPUTextureViewDimension_2DArray); break;
            case Bind::sampler: entry.sampler.type = WGPUSamplerBindingType_Filtering; break;
            case Bind::comparison: entry.sampler.type = WGPUSamplerBindingType_Comparison; break;
        }
        described.push_back(entry);
    }
    const WGPUBindGroupLayoutDescriptor descriptor{.entryCount = described.size(), .entries = described.data()};
    return BindGroupLayout(wgpuDeviceCreateBindGroupLayout(device(), &descriptor));
}

BindGroup Gpu::group(const BindGroupLayout& layout, std::span<const Resource> resources) const {
    std::array<WGPUBindGroupEntry, 32> entries{};
    for (std::uint32_t index = 0; index < resources.size(); ++index) {
        const Resource& resource = resources[index];
        WGPUBindGroupEntry& entry = entries.at(index) = {.binding = index, .size = WGPU_WHOLE_SIZE};
        if (const auto* held = std::get_if<WGPUBuffer>(&resource)) entry.buffer = *held;
        if (const auto* held = std::get_if<Slice>(&resource))
            entry = {.binding = index, .buffer = held->buffer, .offset = held->offset, .size = held->size};
        if (const auto* held = std::get_if<WGPUTextureView>(&resource)) entry.textureView = *held;
        if (const auto* held = std::get_if<WGPUSampler>(&resource)) entry.sampler = *held;
    }
    const WGPUBindGroupDescriptor descriptor{
        .layout = layout.get(), .entryCount = resources.size(), .entries = entries.data()};
    return BindGroup(wgpuDeviceCreateBindGroup(device(), &descriptor));
}

Resource Gpu::nothing(Bind kind) {
    if (kind == Bind::sampler || kind == Bind::comparison)
        return sampler(kind == Bind::sampler ? Filtering::clamped : Filtering::comparing);
    if (kind == Bind::uniform || kind == Bind::storage) {
        if (!blank_buffer_) blank_buffer_ = buffer(WGPUBufferUsage_Uniform | WGPUBufferUsage_Storage, 1024);
        return blank_buffer_.get();
    }
    GpuTexture& blank = blank_textures_[kind];
    if (!blank.view)
        blank = texture({1, 1},
                        kind == Bind::depth_array || kind == Bind::depth ? depth_format
                        : kind == Bind::uint_texture                     ? WGPUTextureFormat_RGBA8Uint
                                                                         : WGPUTextureFormat_RGBA8Unorm,
                        WGPUTextureUsage_TextureBinding, 1, 1,
                        kind == Bind::depth_array || kind == Bind::texture_array ? 1 : 0);
    return blank.view.get();
}

GpuTexture Gpu::upload(const Image& image, ColorSpace space, bool has_mipmaps) {
    const Image* level = &image;
    Image smaller;
    const auto halve = [&] { level = &(smaller = half_size(*level, space)); };
    const auto side = [&] { return std::max(level->size.width, level->size.height); };
    while (side() > largest_texture()) halve();

    const auto levels = static_cast<std::uint32_t>(has_mipmaps ? std::bit_width(side()) : 1);
    GpuTexture made = texture(
        level->size, space == ColorSpace::srgb ? WGPUTextureFormat_RGBA8UnormSrgb : WGPUTextureFormat_RGBA8Unorm,
        WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst, 1, levels);
    for (std::uint32_t index = 0; index < levels; ++index) {
        if (index > 0) halve();
        write(made, index, *level);
    }
    return made;
}

GpuSampler Gpu::make_sampler(bool is_smooth, WGPUAddressMode address, std::uint16_t anisotropy) const {
    const WGPUFilterMode mode = is_smooth ? WGPUFilterMode_Linear : WGPUFilterMode_Nearest;
    const WGPUSamplerDescriptor descriptor{.addressModeU = address,
                                           .addressModeV = address,
                                           .addressModeW = address,
                                           .magFilter = mode,
                                           .minFilter = mode,
                                           .mipmapFilter = WGPUMipmapFilterMode_Linear,
                                           .lodMaxClamp = 32,
                                           .maxAnisotropy = is_smooth ? anisotropy : std::uint16_t{1}};
    return GpuSampler(wgpuDeviceCreateSampler(device(), &descriptor));
}

WGPUSampler Gpu::sampler(Filtering filtering) {
    GpuSampler& known = samplers_[std::to_underlying(filtering)];
    if (known) return known.get();
    const auto address = [](bool repeats) { return repeats ? WGPUAddressMode_Repeat : WGPUAddressMode_ClampToEdge; };
    const WGPUSamplerDescriptor descriptor{
        .addressModeU = address(filtering == Filtering::repeating || filtering == Filtering::around),
        .addressModeV = address(filtering == Filtering::repeating),
        .addressModeW = address(false),
        .magFilter = WGPUFilterMode_Linear,
        .minFilter = WGPUFilterMode_Linear,
        .mipmapFilter = WGPUMipmapFilterMode_Linear,
        .lodMaxClamp = 32,
        .compare = filtering == Filtering::comparing ? WGPUCompareFunction_GreaterEqual : WGPUCompareFunction_Undefined,
        .maxAnisotropy = 1};
    known.reset(wgpuDeviceCreateSampler(device(), &descriptor));
    return known.get();
}

}  // namespace osier::render
