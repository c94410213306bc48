#include "visual/module.hpp"

#include "osier/assets/side_files.hpp"
#include "osier/scene/node_type.hpp"
#include "osier/scene/scene.hpp"

namespace osier {

void register_visuals(Registry& registry) {
    register_cameras(registry);
    register_lights(registry);
    register_meshes(registry);
    register_material_params(registry);
    register_sky(registry);
    register_decals(registry);
    register_shader_clock(registry);
    register_camera_2d(registry);
    register_post_processing(registry);
    register_screen_systems(registry);
    register_canvas(registry);
    register_screen_types(registry);
    register_sprites(registry);
    register_tile_maps(registry);
    register_lights_2d(registry);
    register_typesetting(registry);
    register_locales(registry);
    register_labels(registry);
    register_colliders(registry);
    register_listeners(registry);
    register_debug_marks(registry);
    for (const char* extension : {".glb", ".gltf", ".fbx"}) {
        registry.add_scene_format(extension, read_model_scene);
        registry.add_asset_checker<Model>(extension);
    }
    for (const char* extension : {".pretarget", ".pmarkers"})
        registry.add_file_checker(
            extension, [](World& world, const std::string& path) { return check_side_file(world.assets(), path); });
    for (const char* extension : {".png", ".jpg", ".jpeg", ".webp", ".tga", ".svg"})
        registry.add_asset_checker<Image>(extension);
    registry.add_asset_checker<Material>(".pmat");
    registry.add_asset_checker<Shader>(".wgsl");
}

}  // namespace osier
