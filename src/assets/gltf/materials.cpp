#include "assets/gltf/document.hpp"

namespace osier::gltf {
namespace {

Result<Handle<Image>> load_image(Document& document, const Json& image) {
    const auto decoded = [](std::string_view bytes) {
        return decode_image(bytes).transform([](Image pixels) { return Handle(std::move(pixels)); });
    };
    if (!image["uri"]) return decoded(document.view_bytes(image["bufferView"]));
    if (const auto embedded = Document::embedded_bytes(image["uri"])) return decoded(*embedded);
    const std::string file = document.file_of(image["uri"]);
    if (is_model_file(Selector::parse(file).file))
        return fail(ErrorCode::unsupported, "this is a model, not an image", {file});
    return document.assets().load<Image>(file);
}

Sampler sampler_of(const Json& sampler) {
    constexpr std::size_t nearest = 9728, linear = 9729, linear_mipmap_linear = 9987, clamp = 33071, mirror = 33648;
    const auto wrap = [](const Json& mode) {
        if (mode.count(0) == clamp) return Sampler::Wrap::clamp;
        return mode.count(0) == mirror ? Sampler::Wrap::mirror : Sampler::Wrap::repeat;
    };
    const std::size_t minify = sampler["minFilter"].count(linear_mipmap_linear);
    // Of the six minifying filters, the odd codes are linear within a level.
    return {wrap(sampler["wrapS"]), wrap(sampler["wrapT"]), sampler["magFilter"].count(linear) != nearest,
            minify % 2 == 1, minify > linear};
}

void read_textures(Document& document, Model& model) {
    const std::vector<Json> images = document["images"].items(), samplers = document["samplers"].items();
    std::vector<Handle<Image>> loaded(images.size());
    std::vector<Texture> textures;
    for (const Json& texture : document["textures"].items()) {
        const Json webp = texture["extensions"]["EXT_texture_webp"]["source"], source = webp ? webp : texture["source"];
        Texture& added = textures.emplace_back();
        if (texture["sampler"]) added.sampler = sampler_of(samplers[texture["sampler"].index(samplers.size())]);
        model.texture_names.push_back(
            texture["name"].text(source ? images[source.index(images.size())]["name"].text("") : ""));
        if (!source) continue;

        Handle<Image>& image = loaded[source.count()];
        if (!image) {
            const auto result = load_image(document, images[source.count()]);
            if (!result)
                document.warn(formatted("images[{}] cannot be loaded: {}", source.count(), result.error().text()));
            image = result ? *result : Handle(placeholder_image());
            document.reserve(image->pixels.size(), sizeof(Pixel), source);
        }
        added.image = image;
    }
    model.textures = std::make_shared<const std::vector<Texture>>(std::move(textures));
}

TextureUse use_of(const Json& info, const Document& document, const Model& model) {
    if (!info) return {};
    const Json transform = info["extensions"]["KHR_texture_transform"];
    const std::size_t uv_set = transform["texCoord"].count(info["texCoord"].count(0));
    if (uv_set > 1) document.warn(formatted("a texture uses UV set {}, but only 0 and 1 are read", uv_set));
    return {.texture = (*model.textures)[info["index"].index(model.textures->size())],
            .uv_set = uv_set == 1 ? 1 : 0,
            .offset = transform["offset"].floats(Vec2{}),
            .rotation = transform["rotation"].number(0),
            .scale = transform["scale"].floats(Vec2{1, 1})};
}

AlphaMode alpha_mode_of(const Json& mode) {
    const std::string word = mode.text("OPAQUE");
    if (word == "MASK") return AlphaMode::mask;
    if (word == "BLEND") return AlphaMode::blend;
    if (word != "OPAQUE") mode.refuse("should be OPAQUE, MASK or BLEND");
    return AlphaMode::opaque;
}

}  // namespace

void read_materials(Document& document, Model& model) {
    read_textures(document, model);
    for (const Json& material : document["materials"].items()) {
        const Json pbr = material["pbrMetallicRoughness"], extensions = material["extensions"];
        const bool unlit = static_cast<bool>(extensions["KHR_materials_unlit"]);
        const float glow = unlit ? 0 : extensions["KHR_materials_emissive_strength"]["emissiveStrength"].number(1);
        const auto map = [&](const Json& info) { return use_of(info, document, model); };
        model.materials.emplace_back(Material{
            .name = material["name"].text(""),
            .shading = unlit ? Shading::unlit : Shading::standard,
            .base_color = pbr["baseColorFactor"].floats(Color{}),
            .emissive = material["emissiveFactor"].floats(Vec3{}) * glow,
            .roughness = pbr["roughnessFactor"].number(1),
            .metallic = pbr["metallicFactor"].number(1),
            .occlusion_strength = material["occlusionTexture"]["strength"].number(1),
            .normal_scale = material["normalTexture"]["scale"].number(1),
            .alpha_mode = alpha_mode_of(material["alphaMode"]),
            .alpha_cutoff = material["alphaCutoff"].number(0.5f),
            .double_sided = material["doubleSided"].flag(),
            .maps = {map(pbr["baseColorTexture"]), map(pbr["metallicRoughnessTexture"]), map(material["normalTexture"]),
                     map(material["occlusionTexture"]), map(material["emissiveTexture"])},
        });
    }
}

}  // namespace osier::gltf
