#include "render/volume/gpu_assets.hpp"

#include "osier/core/strings.hpp"

namespace osier::render {
namespace {

constexpr std::uint32_t copies_per_run = 2048;

// These match the structs of material.wgsl and deform.wgsl.

struct ModifierUniforms {
    Vec3 direction;
    float amount;
    float speed, frequency, phase;
    std::uint32_t kind;
    float start, end;
    std::uint32_t axes;  ///< Its own, its ramp's or 3 for none, and whether that is local: two bits each.
    std::uint32_t unused;
};

struct MaterialUniforms {
    Color base_color;
    Vec3 emissive;
    float alpha_cutoff;
    float roughness, metallic, occlusion_strength, normal_scale;
    Stylization style;
    std::uint32_t modifier_count, alpha_mode, double_sided, unused;
    std::array<std::array<Vec4, 2>, Material::map_count> uv_rows;  ///< The first row's w picks the UV set.
    std::array<ModifierUniforms, VertexModifier::most> modifiers;
};

struct SurfaceUniforms {
    std::uint32_t vertex_count, influence_sets, morph_count, unused;
};

constexpr std::size_t material_bind_count = 1 + 2 * std::size_t{Material::map_count};

/// A custom material's images and their sampler follow what all have.
constexpr auto custom_binds = [] {
    std::array<Bind, material_bind_count + ShaderUse::most_images + 1> binds{Bind::uniform};
    for (std::size_t i = 1; i < binds.size(); ++i)
        binds[i] = i % 2 == 1 || i >= material_bind_count ? Bind::texture : Bind::sampler;
    binds.back() = Bind::sampler;
    return binds;
}();

ModifierUniforms uniforms_of(const VertexModifier& modifier) {
    const VertexModifier::Ramp ramp = modifier.ramp.value_or({.axis = 3});
    return {
        modifier.direction, modifier.amount, modifier.speed,
        modifier.frequency, modifier.phase,  std::to_underlying(modifier.kind),
        ramp.start,         ramp.end,        (modifier.axis & 3u) | (ramp.axis & 3u) << 2 | (ramp.is_local ? 16u : 0u)};
}

void find_traits(const Material& material, GpuMaterial& traits) {
    using enum VertexModifier::Kind;
    const Shader* shader = material.shading == Shading::custom ? material.custom.shader.get() : nullptr;
    traits.swings = shader && shader->defines("shade_vertex");
    traits.moves_vertices = traits.swings || !material.vertex_modifiers.empty();
    traits.cuts = material.alpha_mode != AlphaMode::opaque || (shader && shader->mentions("discard"));
    constexpr std::array helpers{"perro_standard",      "perro_toon",         "perro_unlit",   "perro_hand_drawn",
                                 "perro_pixel_surface", "perro_lit_standard", "perro_lit_toon"};
    traits.lights_itself =
        shader &&
        (material.is_final || std::ranges::any_of(helpers, [&](const char* name) { return shader->mentions(name); }));
    traits.reach = material.shading == Shading::toon ? std::max(material.style.outline_width, 0.0f) : 0;
    for (const VertexModifier& modifier : material.vertex_modifiers) {
        if (modifier.kind == bend || modifier.kind == twist)
            traits.swings = true;
        else if (modifier.kind != pixel_snap)
            traits.reach += std::abs(modifier.amount);
    }
}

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

WGPUBuffer GpuSurface::hull_vertices(Gpu& gpu, const Surface& source) const {
    if (hull) return hull.get();
    // Neighbours that share a normal count once, so that it doesn't matter how a face is cut into triangles.
    constexpr std::size_t most_normals = 16;
    std::map<std::array<std::uint32_t, 3>, std::vector<Vec3>> normals;
    const auto at = [&](const Vertex& vertex) -> std::vector<Vec3>& {
        return normals[std::bit_cast<std::array<std::uint32_t, 3>>(vertex.position + Vec3{})];
    };
    for (const Vertex& vertex : source.vertices) {
        std::vector<Vec3>& known = at(vertex);
        if (known.size() < most_normals &&
            std::ranges::none_of(known, [&](Vec3 other) { return dot(other, vertex.normal) > 0.999f; }))
            known.push_back(vertex.normal);
    }
    std::vector<Vertex> welded = source.vertices;
    for (Vertex& vertex : welded) vertex.normal = normalize(std::ranges::fold_left(at(vertex), Vec3{}, std::plus()));
    hull = gpu.buffer(WGPUBufferUsage_Vertex, bytes_of(welded));
    return hull.get();
}

GpuAssets::GpuAssets(Gpu& gpu, TextureFilter filter)
    : material_layout(gpu.layout(std::span(custom_binds).first(material_bind_count))),
      custom_layout(gpu.layout(custom_binds)),
      surface_layout(gpu.layout(std::array{Bind::uniform, Bind::storage, Bind::storage})),
      gpu_(gpu),
      filter_(filter),
      white_(upload(Image{{1, 1}, {{255, 255, 255, 255}}}, ColorSpace::linear)) {}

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

std::shared_ptr<const GpuLevels> GpuAssets::levels(const draw::MeshItem& item) {
    return levels_.get(item.mesh.shared(), nullptr, 0, [&] {
        GpuLevels uploaded(item.mesh->surfaces.size());
        for (const auto& [levels, kept] : std::views::zip((*item.levels)().surfaces, uploaded))
            for (const auto& [indices, level] : std::views::zip(levels, kept))
                if (!indices.empty()) level = upload(indices);
        return uploaded;
    });
}

GpuIndices GpuAssets::upload(const std::vector<std::uint32_t>& indices) {
    return {gpu_.buffer(WGPUBufferUsage_Index, bytes_of(indices)), static_cast<std::uint32_t>(indices.size())};
}

void GpuAssets::sweep() {
    levels_.sweep();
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
    return {++serials_, gpu_.buffer(WGPUBufferUsage_Vertex, bytes_of(surface.vertices)), upload(surface.indices),
            gpu_.group(surface_layout, {uniforms.get(), influences.get(), morphs.get()})};
}

WGPUTextureView GpuAssets::view_of(const Handle<Image>& image, ColorSpace space) {
    if (!image || image->pixels.empty()) return white_.view.get();
    return textures_.get(image.shared(), nullptr, std::to_underlying(space), [&] { return upload(*image, space); })
        ->view.get();
}

GpuMaterial GpuAssets::upload(const Material& material) {
    const auto modifiers = std::views::take(material.vertex_modifiers, VertexModifier::most);
    MaterialUniforms values{material.base_color,
                            material.emissive,
                            material.alpha_cutoff,
                            material.roughness,
                            material.metallic,
                            material.occlusion_strength,
                            material.normal_scale,
                            material.style,
                            static_cast<std::uint32_t>(modifiers.size()),
                            std::to_underlying(material.alpha_mode),
                            material.double_sided};
    std::ranges::transform(material.maps, values.uv_rows.begin(), uv_rows_of);
    std::ranges::transform(modifiers, values.modifiers.begin(), uniforms_of);
    const Buffer uniforms = gpu_.buffer(WGPUBufferUsage_Uniform, std::as_bytes(std::span(&values, 1)));

    GpuMaterial uploaded{++serials_};
    find_traits(material, uploaded);
    std::vector<Resource> resources{uniforms.get()};
    for (std::size_t map = 0; map < Material::map_count; ++map) {
        Texture texture = material.maps[map].texture;
        const bool is_color =
            map == Material::base_color_map || map == Material::emissive_map || map == Material::ramp_map;
        if (map == Material::ramp_map) texture.sampler.wrap_u = Sampler::Wrap::clamp;
        if (texture.image && !texture.image->pixels.empty()) uploaded.maps |= 1u << map;
        resources.append_range(std::to_array<Resource>(
            {view_of(texture.image, is_color ? ColorSpace::srgb : ColorSpace::linear), sampler(texture.sampler)}));
    }
    const bool is_custom = material.shading == Shading::custom;
    if (is_custom) {
        for (const Handle<Image>& image : material.custom.images)
            resources.emplace_back(view_of(image, ColorSpace::srgb));
        resources.resize(custom_binds.size(), white_.view.get());
        resources.back() = sampler({});
    }
    uploaded.group = gpu_.group(is_custom ? custom_layout : material_layout, resources);
    return uploaded;
}

GpuTexture GpuAssets::upload(const Image& image, ColorSpace space) {
    return gpu_.upload(image, space, filter_ >= TextureFilter::linear_mipmap);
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

/// Halving along the longest side keeps each run in one place, for culling and for its level of detail.
GpuInstances GpuAssets::instances(const draw::InstanceSet& set) {
    std::vector<std::uint32_t> indices(std::from_range,
                                       std::views::iota(0u, static_cast<std::uint32_t>(set.transforms.size())));
    const auto is_mirrored = [&](std::uint32_t index) { return set.transforms[index].determinant() < 0; };
    const std::span mirrored(std::ranges::stable_partition(indices, std::not_fn(is_mirrored)));
    std::vector<std::span<std::uint32_t>> waiting{std::span(indices).first(indices.size() - mirrored.size()), mirrored};

    GpuInstances result;
    while (!waiting.empty()) {
        const std::span<std::uint32_t> part = waiting.back();
        waiting.pop_back();
        Bounds bounds;
        float radius = 0;
        for (const std::uint32_t index : part) {
            const Bounds own = set.mesh_bounds.mapped(set.transforms[index]);
            bounds.include(own);
            radius = std::max(radius, length(own.half_size()));
        }
        if (part.size() > copies_per_run) {
            const Vec3 half = bounds.half_size();
            const std::size_t axis = half.x >= std::max(half.y, half.z) ? 0 : half.y >= half.z ? 1 : 2;
            const auto is_before = [](float a, float b) { return std::is_lt(std::strong_order(a, b)); };
            const std::size_t middle = part.size() / 2;
            std::ranges::nth_element(part, part.subspan(middle).begin(), is_before,
                                     [&](std::uint32_t index) { return set.transforms[index].rows[axis].w; });
            waiting.append_range(std::array{part.first(middle), part.subspan(middle)});
        } else if (!part.empty()) {
            std::vector<GpuInstances::Copy> copies;
            for (const std::uint32_t index : part)
                copies.push_back({std::bit_cast<std::array<float, 12>>(set.transforms[index]), index});
            result.runs.push_back({gpu_.buffer(WGPUBufferUsage_Vertex, bytes_of(copies)),
                                   static_cast<std::uint32_t>(copies.size()), is_mirrored(part[0]), bounds, radius});
        }
    }
    return result;
}

}  // namespace osier::render
