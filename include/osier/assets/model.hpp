#pragma once

#include "osier/assets/clip.hpp"
#include "osier/assets/mesh.hpp"
#include "osier/assets/skeleton.hpp"

namespace osier {

struct ModelCamera {
    bool orthographic = false;
    float extent = 0;  ///< The vertical angle in radians, or the height of an orthographic view.
    float near = 0.1f, far = 1e6f;
};

struct ModelLight {
    enum class Kind : std::uint8_t { ray, point, spot };
    Kind kind = Kind::point;
    Color color;  ///< Linear.
    float intensity = 1;
    float range = 0;                         ///< 0 if the file sets none.
    float inner_angle = 0, outer_angle = 0;  ///< Radians from the axis.
};

struct ModelNode {
    std::string name;  ///< `node_N` if the file gives none.
    int parent = -1;
    Transform3D transform;
    int mesh = -1, skin = -1, camera = -1, light = -1;
    std::vector<float> morph_weights;
};

/// An imported file. Every list keeps the file's own indices, which selectors use.
struct Model {
    std::vector<ModelNode> nodes;
    std::vector<std::uint32_t> scene;  ///< The nodes of the default scene, depth first.
    std::vector<Mesh> meshes;
    std::vector<Handle<Material>> materials;
    std::shared_ptr<const std::vector<Texture>> textures;
    std::vector<std::string> texture_names;
    std::vector<Skin> skins;  ///< Their `bones` are indices of nodes.
    std::vector<Clip> clips;
    std::vector<ModelCamera> cameras;
    std::vector<ModelLight> lights;

    /// One skeleton for `count` skins from `first`: their joints in order, then the nodes above those.
    [[nodiscard]] Skeleton skeleton(std::size_t first, std::size_t count) const;
};

/// `file.glb:mesh[2]` or `file.glb:anim[Walk]`, taken apart. A plain path has no kind.
struct Selector {
    std::string_view file, kind, item;
    static Selector parse(std::string_view path);
};

/// Whether a path, less its selector, names a model by its extension.
[[nodiscard]] bool is_model_file(std::string_view file);

}  // namespace osier
