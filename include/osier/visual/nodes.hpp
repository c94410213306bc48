#pragma once

#include "osier/audio/effects.hpp"
#include "osier/draw/draw_list.hpp"
#include "osier/scene/world.hpp"

namespace osier {

using draw::Projection;

/// The settings of each projection, of which one applies.
struct Optics {
    Projection projection = Projection::perspective;
    float perspective_fov_y_degrees = 60;
    float perspective_near = 0.1f, perspective_far = 1e6f;
    float orthographic_size = 10;  ///< The view's full height.
    float orthographic_near = 0.1f, orthographic_far = 1e6f;
    float frustum_left = -1, frustum_right = 1, frustum_bottom = -1, frustum_top = 1;  ///< At the near plane.
    float frustum_near = 0.1f, frustum_far = 1e6f;

    [[nodiscard]] draw::Lens lens() const;
};

/// A Node3D that looks along its -Z. Of the active, visible ones of a scope, the last activated is used.
struct Camera3D : Optics {
    bool active = false;
    BitMask render_mask;  ///< The layers that it hides.
    post::Chain post_processing;
    AudioEffects audio_options;  ///< On all that it hears.
};

/// How a node draws one surface of its mesh.
struct SurfaceBinding {
    Handle<Material> material;  ///< None uses the mesh's own.
    Color modulate;
    std::optional<bool> flat_shading;        ///< In place of the material's.
    std::vector<ShaderParameter> overrides;  ///< In place of its shader's parameters of those names.
};

/// A Node3D that draws a mesh.
struct MeshInstance3D {
    Handle<Mesh> mesh;
    std::vector<SurfaceBinding> surfaces;
    std::vector<float> blend_shape_weights;
    bool flip_x = false, flip_y = false, flip_z = false;
    NodeId skeleton;               ///< A Skeleton3D, or a model's root.
    int skin = 0;                  ///< Which of the skeleton's skins.
    bool follow_skeleton = false;  ///< Drawn where the skeleton is, as glTF asks, and not where this node is.
    bool cast_shadows = true, receive_shadows = true;
    int min_lod = 0, max_lod = 5;  ///< From 0, the coarsest, to 5, the mesh itself.
    draw::MeshBlend blend;
};

struct MeshCopy {
    Transform3D transform;
    std::optional<std::vector<float>> blend_shape_weights;  ///< In place of the node's.
};

/// Copies in a block, with x running fastest, then z, then y.
struct InstanceGrid {
    Vec3 counts{1, 1, 1};
    Vec3 spacing{1, 1, 1};
    Vec3 origin;
    Vec3 scale{1, 1, 1};
    float scale_wave = 0, height_wave = 0;
    Vec3 rotation_step_deg;

    /// Infinite or NaN counts give a number over every limit.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] Transform3D at(std::size_t index) const;
};

/// A Node3D that draws many copies of a mesh.
struct MultiMeshInstance3D {
    Handle<Mesh> mesh;
    std::vector<SurfaceBinding> surfaces;
    std::vector<float> blend_shape_weights;
    bool flip_x = false, flip_y = false, flip_z = false;
    std::vector<MeshCopy> instances;
    std::optional<InstanceGrid> instance_grid;  ///< In place of `instances`.
    float instance_scale = 1;
    bool cast_shadows = true, receive_shadows = true;
    int min_lod = 0, max_lod = 5;  ///< From 0, the coarsest, to 5, the mesh itself.
    draw::MeshBlend blend;
};

/// A Node that lights everything evenly.
struct AmbientLight3D {
    Color color;
    float intensity = 1;
    bool active = true;
};

/// A Node3D whose parallel light goes along its -Z.
struct RayLight3D {
    Color color;
    float intensity = 1;
    bool active = true;
    bool cast_shadows = true;
    draw::Shadow shadow;
};

/// A Node3D whose light falls off with the square of distance.
struct PointLight3D {
    Color color;
    float intensity = 1;
    bool active = true;
    float range = 10;  ///< Where it has faded to nothing.
    bool cast_shadows = true;
    draw::Shadow shadow;
};

/// The same, in a cone around its -Z.
struct SpotLight3D {
    Color color;
    float intensity = 1;
    bool active = true;
    float range = 12;
    float inner_angle_radians = to_radians(20), outer_angle_radians = to_radians(30);  ///< From the axis.
    bool cast_shadows = true;
    draw::Shadow shadow;
};

/// Adds these types, their systems, their API, and models as scenes. The animation module must come first.
void register_visuals(Registry& registry);

/// As of the last draw phase. Its first view shows the active camera; a host may add more after it.
[[nodiscard]] draw::DrawList& draw_list(World& world);

/// Of the world, or of a sub-view. No node if there is none.
[[nodiscard]] NodeId active_camera(const World& world, NodeId scope = {});
/// Deactivates all the others of its kind and scope. False if it is no Camera2D or Camera3D.
bool set_active_camera(World& world, NodeId camera);
/// What a camera sees in a picture of that size; for any other node, what is drawn with no camera.
[[nodiscard]] draw::Viewpoint viewpoint_of(const World& world, NodeId camera, Size picture);

}  // namespace osier
