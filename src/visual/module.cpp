#include "visual/module.hpp"

#include "osier/scene/node_type.hpp"
#include "osier/scene/scene.hpp"

namespace osier {

void register_visuals(Registry& registry) {
    register_cameras(registry);
    register_lights(registry);
    register_meshes(registry);
    for (const char* extension : {".glb", ".gltf"}) {
        registry.add_scene_format(extension, read_model_scene);
        registry.add_asset_checker<Model>(extension);
    }
    for (const char* extension : {".png", ".jpg", ".jpeg", ".webp", ".svg"})
        registry.add_asset_checker<Image>(extension);
    registry.add_asset_checker<Material>(".pmat");
}

}  // namespace osier
