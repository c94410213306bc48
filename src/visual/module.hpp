#pragma once

#include "osier/visual/nodes.hpp"
#include "osier/visual/nodes_2d.hpp"

namespace osier {

// Each adds some node types and the system that draws them.
void register_cameras(Registry& registry);
void register_lights(Registry& registry);
void register_sky(Registry& registry);
void register_lights_2d(Registry& registry);
void register_occluders(Registry& registry);
void register_decals(Registry& registry);
void register_shader_clock(Registry& registry);
void register_material_params(Registry& registry);
void register_meshes(Registry& registry);
void register_camera_2d(Registry& registry);
void register_canvas(Registry& registry);
void register_sprites(Registry& registry);
void register_tile_maps(Registry& registry);
void register_typesetting(Registry& registry);
void register_locales(Registry& registry);
void register_labels(Registry& registry);
/// Whether it stands in for an image that could not be loaded.
[[nodiscard]] bool is_placeholder(const Image& image);

void register_colliders(Registry& registry);
void register_listeners(Registry& registry);
void register_debug_marks(Registry& registry);
void register_post_processing(Registry& registry);
/// Before the canvas, which paints what it works out.
void register_screen_systems(Registry& registry);
void register_screen_types(Registry& registry);

/// For any other node, what is drawn with no camera.
[[nodiscard]] draw::Camera view_through(const World& world, NodeId camera);
/// It takes a Camera2D.
[[nodiscard]] draw::Camera2D view_2d_through(const World& world, NodeId camera);
/// Of the world, or of a sub-view.
[[nodiscard]] draw::Camera2D view_2d_of(const World& world, NodeId scope);
/// Makes `chain` those of the others that are not null, in turn. It allocates nothing if they are as they were.
void join(post::Chain& chain, std::initializer_list<const post::Chain*> parts);

void add_camera_api(Api& api);
void add_debug_api(Api& api);

/// Describes a model as the scene that instances it.
Result<Scene> read_model_scene(Assets& assets, const Registry& registry, const std::string& path);

}  // namespace osier
