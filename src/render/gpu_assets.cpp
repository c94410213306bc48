#include "render/gpu_assets.hpp"

#include "osier/core/strings.hpp"

namespace osier::render {
namespace {

constexpr std::uint32_t copies_per_run = 4096;

// These match the structs of material.wgsl and deform.wgsl.

struct MaterialUniforms {
    Color base_color;
    Vec3 emissive;
    float alpha_cutoff;
    float roughness, metallic, occlusion_strength, normal_scale;
    std::array<std::array<Vec4, 2>, Material::map_count> uv_rows;  ///< The first row's w picks the UV set.
};

struct SurfaceUniforms {
    std::uint32_t vertex_count, influence_sets, morph_count, unused;
};

constexpr auto material_binds = [] {
    std::array<Bind, 1 + 2 * std::size_t{Material::map_count}> binds{Bind::uniform};
    for (std::size_t i = 1; i < binds.size(); ++i) binds[i] = i % 2 == 1 ? Bind::texture : Bind::sampler;
    return binds;
}();

std::array<Vec4, 2> uv_rows_of(const TextureUse& use) {
    const float c = std::cos(use.rotation), s = std::sin(use.rotation);
    return {{{c * use.scale.x, s * use.scale.y, use.offset.x, use.uv_set == 1 ? 1.0f : 0.0f},
             {-s * use.scale.x, c * use.scale.y, use.offset.y, 0}}};
}

template <class T>
std::span<const std::byte> bytes_of(const std::vector<T>& items) {
    return std::as_bytes(std::span(items));
}

}  // namespace

GpuAssets::GpuAssets(Gpu& gpu, TextureFilter filter)
    : material_layout(gpu.layout(material_binds)),
      surface_layout(gpu.layout(std::array{Bind::uniform, Bind::storage, Bind::storage})),
      gpu_(gpu),
      filter_(filter),
      blank_(gpu.texture({1, 1}, WGPUTextureFormat_RGBA8Unorm, WGPUTextureUsage_TextureBinding)) {}

std::shared_ptr<const GpuMesh> GpuAssets::mesh(const Handle<Mesh>& mesh) {
    return meshes_.get(mesh.shared(), nullptr, 0, [&] {
        GpuMesh uploaded;
        for (const Surface& surface : mesh->surfaces) {
            if (const std::size_t bytes =
                    std::max(bytes_of(surface.morphs).size(), bytes_of(surface.influences).size());
                bytes > gpu_.largest_storage()) {
                const Value source = mesh.source();
                gpu_.note_error(formatted(
                    "the morph targets or skin of {} take {} MiB, over this GPU's limit of {} MiB for one surface",
                    source.text() ? *source.text() : mesh->name, bytes >> 20, gpu_.largest_storage() >> 20));
            }
            uploaded.surfaces.push_back(upload(surface));
        }
        return uploaded;
    });
}

std::shared_ptr<const GpuMaterial> GpuAssets::material(const Handle<Material>& material) {
    return materials_.get(material.shared(), nullptr, 0, [&] { return upload(*material); });
}

void GpuAssets::sweep() {
    meshes_.sweep();
    materials_.sweep();
    textures_.sweep();
}

GpuSurface GpuAssets::upload(const Surface& surface) {
    const std::vector<SurfaceUniforms> counts{{static_cast<std::uint32_t>(surface.vertices.size()),
                                               static_cast<std::uint32_t>(surface.influence_sets()),
                                               static_cast<std::uint32_t>(surface.morph_count()), 0}};
    const Buffer uniforms = gpu_.buffer(WGPUBufferUsage_Uniform, bytes_of(counts));
    const Buffer influences = gpu_.buffer(WGPUBufferUsage_Storage, bytes_of(surface.influences));
    const Buffer morphs = gpu_.buffer(WGPUBufferUsage_Storage, bytes_of(surface.morphs));
    return {++serials_, static_cast<std::uint32_t>(surface.indices.size()),
            gpu_.buffer(WGPUBufferUsage_Vertex, bytes_of(surface.vertices)),
            gpu_.buffer(WGPUBufferUsage_Index, bytes_of(surface.indices)),
            gpu_.group(surface_layout, std::to_array<Resource>({uniforms.get(), influences.get(), morphs.get()}))};
}

GpuMaterial GpuAssets::upload(const Material& material) {
    std::vector<MaterialUniforms> values{{material.base_color, material.emissive, material.alpha_cutoff,
                                          material.roughness, material.metallic, material.occlusion_strength,
                                          material.normal_scale}};
    std::ranges::transform(material.maps, values[0].uv_rows.begin(), uv_rows_of);
    const Buffer uniforms = gpu_.buffer(WGPUBufferUsage_Uniform, bytes_of(values));

    std::vector<Resource> resources{uniforms.get()};
    unsigned maps = 0;
    for (std::size_t map = 0; map < Material::map_count; ++map) {
        const Texture& texture = material.maps[map].texture;
        const ColorSpace space =
            map == Material::base_color_map || map == Material::emissive_map ? ColorSpace::srgb : ColorSpace::linear;
        WGPUTextureView view = blank_.view.get();
        if (texture.image && !texture.image->pixels.empty()) {
            maps |= 1u << map;
            view = textures_
                       .get(texture.image.shared(), nullptr, std::to_underlying(space),
                            [&] { return upload(*texture.image, space); })
                       ->view.get();
        }
        resources.append_range(std::to_array<Resource>({view, sampler(texture.sampler)}));
    }
    return {++serials_, static_cast<std::uint8_t>(maps), gpu_.group(material_layout, resources)};
}

GpuTexture GpuAssets::upload(const Image& image, ColorSpace space) {
    const Image* level = &image;
    Image smaller;
    const auto halve = [&] { level = &(smaller = half_size(*level, space)); };
    const auto side = [&] { return std::max(level->size.width, level->size.height); };
    while (side() > gpu_.largest_texture()) halve();

    const auto levels =
        static_cast<std::uint32_t>(filter_ >= TextureFilter::linear_mipmap ? std::bit_width(side()) : 1);
    GpuTexture texture = gpu_.texture(
        level->size, space == ColorSpace::srgb ? WGPUTextureFormat_RGBA8UnormSrgb : WGPUTextureFormat_RGBA8Unorm,
        WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst, 1, levels);
    for (std::uint32_t index = 0; index < levels; ++index) {
        if (index > 0) halve();
        gpu_.write(texture, index, *level);
    }
    return texture;
}

WGPUSampler GpuAssets::sampler(Sampler wanted) {
    GpuSampler& known = samplers_[wanted];
    if (known) return known.get();
    const auto address = [](Sampler::Wrap wrap) {
        return std::array{WGPUAddressMode_Repeat, WGPUAddressMode_ClampToEdge,
                          WGPUAddressMode_MirrorRepeat}[std::to_underlying(wrap)];
    };
    const auto filter = [&](bool smooth) {
        return smooth && filter_ != TextureFilter::nearest ? WGPUFilterMode_Linear : WGPUFilterMode_Nearest;
    };
    const bool anisotropic =
        filter_ == TextureFilter::anisotropic && wanted.smooth_near && wanted.smooth_far && wanted.mipmaps;
    const WGPUSamplerDescriptor descriptor{.addressModeU = address(wanted.wrap_u),
                                           .addressModeV = address(wanted.wrap_v),
                                           .addressModeW = WGPUAddressMode_Repeat,
                                           .magFilter = filter(wanted.smooth_near),
                                           .minFilter = filter(wanted.smooth_far),
                                           .mipmapFilter = WGPUMipmapFilterMode_Linear,
                                           .lodMaxClamp = wanted.mipmaps ? 32.0f : 0.01f,
                                           .maxAnisotropy = static_cast<std::uint16_t>(anisotropic ? 16 : 1)};
    known.reset(wgpuDeviceCreateSampler(gpu_.device(), &descriptor));
    return known.get();
}

GpuInstances GpuAssets::instances(const draw::InstanceSet& set) {
    GpuInstances result;
    std::vector<GpuInstances::Copy> copies;
    Bounds bounds;
    for (const bool mirrored : {false, true}) {
        const auto finish_run = [&] {
            if (!copies.empty())
                result.runs.push_back({gpu_.buffer(WGPUBufferUsage_Vertex, bytes_of(copies)),
                                       static_cast<std::uint32_t>(copies.size()), mirrored, bounds});
            copies.clear();
            bounds = {};
        };
        for (std::uint32_t index = 0; index < set.transforms.size(); ++index) {
            const Affine3& transform = set.transforms[index];
            if ((transform.determinant() < 0) != mirrored) continue;
            copies.push_back({std::bit_cast<std::array<float, 12>>(transform), index});
            bounds.include(set.mesh_bounds.mapped(transform));
            if (copies.size() == copies_per_run) finish_run();
        }
        finish_run();
    }
    return result;
}

}  // namespace osier::render
