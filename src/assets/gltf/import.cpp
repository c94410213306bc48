#include "assets/gltf/import.hpp"

#include "assets/gltf/document.hpp"

namespace osier::gltf {
namespace {

constexpr std::array<std::string_view, 6> known_extensions{
    "EXT_texture_webp",    "KHR_lights_punctual",   "KHR_materials_emissive_strength",
    "KHR_materials_unlit", "KHR_mesh_quantization", "KHR_texture_transform"};

void check_version(const Document& document) {
    if (const std::string version = document["asset"]["version"].text(); !version.starts_with("2."))
        refuse(formatted("this is glTF {}, and only 2.x is read", version), ErrorCode::unsupported);
    std::string lacking;
    for (const Json& extension : document["extensionsRequired"].items())
        if (!std::ranges::contains(known_extensions, extension.text()))
            lacking += (lacking.empty() ? "" : ", ") + extension.text();
    if (!lacking.empty())
        refuse(formatted("it requires {}, which Osier lacks; export it without", lacking), ErrorCode::unsupported);
}

}  // namespace

Result<Model> import(std::string_view bytes, const std::string& path, Assets& assets) {
    return catching_refusals([&] {
        Document document(bytes, path, assets);
        check_version(document);
        Model model;
        read_materials(document, model);
        read_meshes(document, model);
        read_nodes(document, model);
        read_clips(document, model);
        return model;
    });
}

}  // namespace osier::gltf
