#pragma once

#include "osier/assets/mesh.hpp"
#include "osier/draw/camera.hpp"
#include "osier/draw/canvas.hpp"
#include "osier/draw/slots.hpp"

/// What is to be drawn, as plain data that knows no node and no GPU. Colours are linear unless they say otherwise.
namespace osier::draw {

/// Items and lights appear only in the views of their scope. The world's own is 0.
using Scope = std::uint32_t;

/// The matrices that skin a mesh, by its joint indices.
struct Palette {
    std::vector<Affine3> joints;
    bool mirrors = false;  ///< On the whole, which flips the winding.
};

/// Many copies of a mesh, in its item's space. Replace it to change it.
struct InstanceSet {
    std::vector<Affine3> transforms;
    std::vector<float> morph_weights;  ///< The same number for each copy in turn, or none to use the item's.
    Bounds mesh_bounds;                ///< Of one copy, however it is morphed.
};

struct SurfaceStyle {
    Handle<Material> material;
    Color color;
    bool flat_shading = false;
};

struct MeshItem {
    Scope scope = 0;
    BitMask layers = BitMask::all();
    bool visible = true;
    Affine3 transform;
    Bounds bounds;              ///< In the world, of everything that it draws.
    Color color;                ///< If its alpha is below 1, the mesh is blended whatever its materials say.
    Color overlay{1, 1, 1, 0};  ///< Covers the shaded colour, by its alpha.
    Handle<Mesh> mesh;
    std::vector<SurfaceStyle> surfaces;  ///< One for each of the mesh's, each with a material.
    Slot palette = no_slot;              ///< Edit the item too when its palette changes size.
    std::vector<float> morph_weights;
    std::shared_ptr<const InstanceSet> instances;  ///< Null draws one copy.
};

struct Light {
    enum class Kind : std::uint8_t { ambient, ray, point, spot };

    Scope scope = 0;
    BitMask layers = BitMask::all();
    bool enabled = true;  ///< Even one that is off keeps its scope from getting the default light.
    Kind kind = Kind::ambient;
    Vec3 color;  ///< Times the intensity, in glTF's units.
    Vec3 position;
    Vec3 direction{0, 0, -1};
    float range = 0;
    float inner_angle = 0, outer_angle = 0;  ///< Radians from the axis.
};

/// One picture of a scope, drawn over the views before it.
struct View {
    Scope scope = 0;
    Camera camera;
    std::uint32_t target = 0;  ///< Which picture it is part of. The window shows 0.
    Vec2 corner;               ///< Its top left, as fractions of the target.
    Vec2 extent{1, 1};
    Color background{0, 0, 0, 1};  ///< sRGB, shown as it is.
    Camera2D camera_2d;
    CanvasSettings canvas;
};

/// Retained from frame to frame. One renderer at a time takes its changes.
struct DrawList {
    Slots<MeshItem> meshes;
    Slots<Palette> palettes;
    Slots<Light> lights;
    Canvas canvas;
    std::vector<View> views;
    std::uint64_t reader = 0;  ///< The renderer that last took the changes; any other starts afresh.
};

/// Whether something on `layers` is hidden from a camera.
[[nodiscard]] inline bool is_masked(BitMask layers, const Camera& camera) {
    return layers.intersects(camera.hidden_layers);
}

}  // namespace osier::draw
