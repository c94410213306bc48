#include "assets/fbx/import.hpp"

#include "assets/fbx/assimp.hpp"
#include "assets/fbx/handover.hpp"
#include "assets/fbx/readers.hpp"

namespace osier::fbx {

// assimp reads the hierarchy, meshes, weights, blend shapes and materials. Transforms, inverse binds and keys are taken
// from the document, since assimp drops scale inheritance, tangents, in-between shapes and where a mesh was bound.
Result<Model> import(std::string_view bytes, const std::string& path, Assets& assets) {
    return catching_refusals([&] {
        Document document(bytes, path, assets);
        Hierarchy hierarchy(document);
        const std::shared_ptr<const aiScene> scene = read_with_assimp(write_for_assimp(document, hierarchy));
        Model model;
        read_textures(document, model);
        read_materials(document, *scene, model);
        read_meshes(document, hierarchy, read_nodes(document, hierarchy, *scene, model), model);
        read_skins(document, hierarchy, model);
        read_takes(document, hierarchy, model);
        find_unread_features(document);
        document.warn_of_lacks();
        return model;
    });
}

}  // namespace osier::fbx
