#include "assets/fbx/assimp.hpp"
#include "assets/fbx/readers.hpp"

namespace osier::fbx {
namespace {

enum Channel : std::uint8_t { red, green, blue, alpha };

/// Reads a material's properties as assimp stores them. Keys are its AI_MATKEY macros, which are three arguments.
class MaterialSource {
public:
    explicit MaterialSource(const aiMaterial& material) : properties_(material.mProperties, material.mNumProperties) {}

    template <class T>
    [[nodiscard]] std::optional<T> get(std::string_view key, unsigned semantic, unsigned index) const {
        const std::string_view bytes = find(key, semantic, index);
        return bytes.size() >= sizeof(T) ? std::optional(read_as<T>(&bytes.front())) : std::nullopt;
    }

    /// The index that was given as a name.
    [[nodiscard]] std::optional<std::size_t> named(std::string_view key, unsigned semantic, unsigned index) const {
        // A text is its 32-bit length, its letters and a zero.
        const std::string_view bytes = find(key, semantic, index);
        return bytes.size() > 5 ? parse_number<std::size_t>(bytes.substr(4, bytes.size() - 5)) : std::nullopt;
    }

    /// The first of these kinds that has an image.
    [[nodiscard]] TextureUse texture(std::initializer_list<aiTextureType> kinds, const Model& model) const {
        for (const aiTextureType kind : kinds) {
            const std::optional<std::size_t> index = named(AI_MATKEY_TEXTURE(kind, 0));
            if (!index || !(*model.textures)[*index].image) continue;
            const auto [shift_u, shift_v, scale_u, scale_v, degrees] =
                get<std::array<float, 5>>(AI_MATKEY_UVTRANSFORM(kind, 0)).value_or(std::array<float, 5>{0, 0, 1, 1, 0});
            const float angle = to_radians(degrees);
            TextureUse use{.texture = (*model.textures)[*index],
                           .uv_set = get<int>(AI_MATKEY_UVWSRC(kind, 0)) == 1 ? 1 : 0};
            if (!std::isfinite(shift_u + shift_v + scale_u + scale_v + angle)) return use;
            // The file's V runs upward, and ours downward.
            use.offset = {shift_u - std::sin(angle) * scale_v, 1 - std::cos(angle) * scale_v - shift_v};
            use.rotation = angle;
            use.scale = {scale_u, scale_v};
            return use;
        }
        return {};
    }

private:
    [[nodiscard]] std::string_view find(std::string_view key, unsigned semantic, unsigned index) const {
        for (const aiMaterialProperty* property : properties_)
            if (property->mKey.C_Str() == key && property->mSemantic == semantic && property->mIndex == index)
                return {property->mData, property->mDataLength};
        return {};
    }

    std::span<aiMaterialProperty* const> properties_;
};

/// What is not a number becomes 0.
float within(float number, float most) { return number > 0 ? std::min(number, most) : 0; }

/// Puts a grey map into one channel of `use`, which starts white if it has no image.
void pack(TextureUse& use, Channel channel, const TextureUse& map, Channel from) {
    const Image& source = *map.texture.image;
    Image packed = use.texture.image ? *use.texture.image
                                     : Image{source.size, std::vector(source.pixels.size(), Pixel{255, 255, 255, 255})};
    const auto [width, height] = packed.size;
    for (std::uint32_t y = 0; y < height; ++y)
        for (std::uint32_t x = 0; x < width; ++x)
            packed.pixels[std::size_t{y} * width + x][channel] =
                source.at(x * source.size.width / width, y * source.size.height / height)[from];
    if (!use.texture.image) use = map;
    use.texture.image = Handle(std::move(packed));
}

Material material_of(Document& document, const Element& element, const MaterialSource& source, const Model& model) {
    const auto map = [&](std::initializer_list<aiTextureType> kinds) { return source.texture(kinds, model); };
    const Vec3 color = source.get<Vec3>(AI_MATKEY_BASE_COLOR)
                           .or_else([&] { return source.get<Vec3>(AI_MATKEY_COLOR_DIFFUSE); })
                           .value_or(Vec3{0.8f, 0.8f, 0.8f});
    const Vec3 glow = source.get<Vec3>(AI_MATKEY_COLOR_EMISSIVE).value_or(Vec3{});
    // Blender alone keeps its metalness and its roughness map under Phong's names.
    const bool from_blender = document.is_from_blender();
    const auto metallic =
        from_blender ? source.get<float>(AI_MATKEY_REFLECTIVITY) : source.get<float>(AI_MATKEY_METALLIC_FACTOR);
    Material material{
        .name = element.name,
        .base_color = {within(color.x, 1), within(color.y, 1), within(color.z, 1),
                       within(source.get<float>(AI_MATKEY_OPACITY).value_or(1), 1)},
        .emissive = {within(glow.x, 1e6f), within(glow.y, 1e6f), within(glow.z, 1e6f)},
        .roughness = within(source.get<float>(AI_MATKEY_ROUGHNESS_FACTOR).value_or(1), 1),
        .metallic = within(metallic.value_or(0), 1),
        .maps = {map({aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}),
                 {},
                 map({aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA}),
                 map({aiTextureType_AMBIENT_OCCLUSION}),
                 map({aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE})},
    };
    // A texture stands in for a value, where ours multiplies it.
    TextureUse &base = material.maps[Material::base_color_map],
               &finish = material.maps[Material::metallic_roughness_map];
    if (base.texture.image) material.base_color = {1, 1, 1, material.base_color.a};
    if (material.maps[Material::emissive_map].texture.image) material.emissive = {1, 1, 1};

    const auto pack_counted = [&](TextureUse& use, Channel channel, const TextureUse& grey, Channel from) {
        document.reserve((use.texture.image ? use : grey).texture.image->pixels.size(), sizeof(Pixel), element);
        pack(use, channel, grey, from);
    };
    if (const TextureUse rough = map({from_blender ? aiTextureType_SHININESS : aiTextureType_DIFFUSE_ROUGHNESS});
        rough.texture.image) {
        pack_counted(finish, green, rough, green);
        material.roughness = 1;
    }
    if (const TextureUse metal = map({aiTextureType_METALNESS}); metal.texture.image) {
        pack_counted(finish, blue, metal, blue);
        material.metallic = 1;
    }
    const TextureUse opacity = map({aiTextureType_OPACITY});
    if (opacity.texture.image) material.base_color.a = 1;
    if (opacity.texture.image && opacity.texture.image != base.texture.image) {
        const bool has_alpha =
            std::ranges::any_of(opacity.texture.image->pixels, [](const Pixel& pixel) { return pixel[alpha] != 255; });
        pack_counted(base, alpha, opacity, has_alpha ? alpha : red);
    }
    if (opacity.texture.image || material.base_color.a < 1) material.alpha_mode = AlphaMode::blend;
    return material;
}

}  // namespace

void read_materials(Document& document, const aiScene& scene, Model& model) {
    const auto elements = document.all("Material");
    model.materials.resize(elements.size());
    for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials)) {
        const MaterialSource source(*material);
        if (const std::optional<std::size_t> index = source.named(AI_MATKEY_NAME))
            model.materials[*index] = Handle(material_of(document, *elements[*index], source, model));
    }
    for (const Element* element : elements)
        if (!model.materials[element->index]) refuse(formatted("the material '{}' is damaged", element->name));
}

}  // namespace osier::fbx
