#pragma once

#include "osier/assets/mesh.hpp"
#include "osier/draw/camera.hpp"
#include "osier/draw/canvas.hpp"
#include "osier/draw/lighting.hpp"
#include "osier/draw/particles.hpp"
#include "osier/draw/post.hpp"
#include "osier/draw/puppet.hpp"
#include "osier/draw/slots.hpp"
#include "osier/draw/water.hpp"

/// What is to be drawn, as plain data that knows no node and no GPU. Colours are linear unless they say otherwise.
namespace osier::draw {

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
    std::vector<Vec4> params;  ///< In place of all the material's, unless it is empty.
};

/// Simpler forms of a mesh, over the same vertices.
struct DetailLevels {
    static constexpr std::size_t count = 5;  ///< Besides the mesh itself.
    /// For each surface, the indices of each level from the finest. An empty one is as the one before it.
    std::vector<std::array<std::vector<std::uint32_t>, count>> surfaces;

    /// From 0, the mesh itself, to `count`, for a mesh that is so many of its radii away.
    [[nodiscard]] static std::uint8_t level_at(float radii) {
        constexpr std::array<float, count> switches{36, 54, 72, 108, 144};
        return static_cast<std::uint8_t>(std::ranges::count_if(switches, [&](float at) { return radii > at; }));
    }
};

/// How a mesh melts into those that it cuts through.
struct MeshBlend {
    bool enabled = false;
    bool on_screen = true;  ///< Both sides of the seam are mixed. Otherwise it only fades out toward what is behind.
    bool normals = false;
    bool parts_copies = true;               ///< A multimesh's copies blend with each other.
    BitMask layers = BitMask::all(), mask;  ///< It blends into meshes that have layers, and none in its mask.
    float distance = 0.6f, min_distance = 0.03f;
    float noise_factor = 0.35f, noise_scale = 14;
    float slope_factor = 2, strength = 1;
    bool operator==(const MeshBlend&) const = default;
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
    bool casts_shadows = true, receives_shadows = true;
    std::uint8_t finest_level = 0, coarsest_level = DetailLevels::count;
    /// Null has it drawn in full. It is called when the mesh is first far enough away.
    std::shared_ptr<const std::function<const DetailLevels&()>> levels;
    MeshBlend blend;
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
    bool shows_sky = true;  ///< The sky lights it either way.
    bool shows_3d = true, shows_2d = true, shows_ui = true;
    post::Chain effects;
    bool spares_ui = true;  ///< It is drawn after the effects.
};

/// Frames that come from elsewhere, such as a video's.
class Footage {
public:
    virtual ~Footage() = default;
    /// Called before it is drawn, so that frames which nobody sees need not be made.
    virtual void update() {}

    Image frame;                ///< With premultiplied alpha. It may be empty.
    std::uint64_t version = 0;  ///< Goes up with each frame.
};

/// What canvas items can show in place of an image. Its PictureId is its slot plus 1.
struct Picture {
    bool enabled = false;
    bool may_see_itself = false;  ///< It then shows what it was when it was last drawn.
    std::uint32_t rank = 0;       ///< The highest is drawn first.
    /// Where it is shown, so that it need not be drawn while no view sees that.
    struct Place {
        Scope scope = 0;
        Bounds bounds;
        bool is_3d = false;
    };
    std::optional<Place> place;
    Size size;
    View view;
    std::shared_ptr<Footage> footage;  ///< In place of all of the view but its effects.
};

/// What shaders are told of the time, on the scene's clock.
struct Moment {
    double seconds = 0;
    float frame_length = 0;
    std::uint64_t frame = 0;
};

/// Retained from frame to frame. One renderer at a time takes its changes.
struct DrawList {
    Slots<MeshItem> meshes;
    Slots<Palette> palettes;
    Slots<Light> lights;
    Slots<Sky> skies;
    Slots<Decal> decals;
    Slots<Swarm> swarms;
    Slots<Water> waters;
    Slots<Puppet> puppets;
    Canvas canvas;
    Slots<Picture> pictures;
    std::vector<View> views;
    post::ColorVision color_vision;
    Moment now;
    std::uint64_t reader = 0;  ///< The renderer that last took the changes; any other starts afresh.
};

/// Whether something on `layers` is hidden from a camera.
[[nodiscard]] inline bool is_masked(BitMask layers, const Camera& camera) {
    return layers.intersects(camera.hidden_layers);
}

}  // namespace osier::draw
