#pragma once

#include <optional>
#include <span>

#include "osier/assets/material.hpp"

namespace osier {

struct Vertex {
    Vec3 position;
    Vec3 normal;   ///< Zero for flat shading.
    Vec4 tangent;  ///< w is the bitangent's sign. Zero to derive it from the UVs.
    Vec2 uv0, uv1;
    Color color;  ///< Linear.
};

/// Four of a skin's joints, and how much each moves a vertex.
struct Influences {
    std::array<std::uint32_t, 4> joints{};
    std::array<float, 4> weights{};
};

struct MorphDelta {
    Vec3 position, normal, tangent;
};

enum class Topology : std::uint8_t { triangles, lines, points };

/// The part of a mesh that one material covers. Front faces wind counter-clockwise.
struct Surface {
    Topology topology = Topology::triangles;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<Influences> influences;  ///< The same number for each vertex in turn; a vertex's weights sum to 1.
    std::vector<MorphDelta> morphs;      ///< Every vertex, for each target in turn.
    Handle<Material> material;           ///< Used unless a node gives another.

    [[nodiscard]] std::size_t influence_sets() const {
        return vertices.empty() ? 0 : influences.size() / vertices.size();
    }
    [[nodiscard]] std::size_t morph_count() const { return vertices.empty() ? 0 : morphs.size() / vertices.size(); }

    /// A vertex after morphing and skinning, as the GPU places it. An empty `palette` leaves it unskinned.
    [[nodiscard]] Vec3 deformed(std::size_t vertex, std::span<const float> weights,
                                std::span<const Affine3> palette) const;
};

struct Mesh {
    std::string name;
    std::vector<Surface> surfaces;
    std::shared_ptr<const std::vector<Texture>> file_textures;  ///< What a material's texture indices mean.

    // Set by measure().
    Bounds bounds;
    std::vector<Bounds> joint_bounds;  ///< Of the vertices that each joint moves.
    std::vector<Vec3> morph_reach;     ///< The furthest that each target moves a vertex, by axis.

    /// Call once the surfaces are complete.
    void measure();
    /// A box that holds every deformed vertex, found without visiting them.
    [[nodiscard]] Bounds deformed_bounds(std::span<const float> weights, std::span<const Affine3> palette) const;
};

/// `__cube__` and its nine kin.
[[nodiscard]] std::span<const std::string_view> builtin_mesh_names();
[[nodiscard]] std::optional<Mesh> builtin_mesh(std::string_view name);

}  // namespace osier
