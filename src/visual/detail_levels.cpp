#include "visual/detail_levels.hpp"

#include <meshoptimizer.h>

namespace osier {
namespace {

struct Goal {
    float share;  ///< Of the triangles.
    float error;  ///< As a share of the mesh's size.
};
constexpr std::array<Goal, draw::DetailLevels::count> goals{
    {{0.8f, 0.01f}, {0.6f, 0.015f}, {0.4f, 0.025f}, {0.25f, 0.04f}, {0.125f, 0.07f}}};

/// Fewer are not worth another draw call.
constexpr std::size_t least_indices = std::size_t{3} * 64;

std::vector<std::uint32_t> simplified(const Surface& surface, std::span<const std::uint32_t> indices, Goal goal,
                                      bool keeps_border) {
    // The normal, the tangent and the first UVs lie together.
    constexpr std::array<float, 9> weights{0.2f, 0.2f, 0.2f, 0, 0, 0, 0, 0.1f, 0.1f};
    static_assert(offsetof(Vertex, uv1) - offsetof(Vertex, normal) == sizeof(weights));
    const Vertex& first = surface.vertices[0];
    std::vector<std::uint32_t> result(indices.size());
    result.resize(meshopt_simplifyWithAttributes(
        result.data(), indices.data(), indices.size(), &first.position.x, surface.vertices.size(), sizeof(Vertex),
        &first.normal.x, sizeof(Vertex), weights.data(), weights.size(), nullptr,
        static_cast<std::size_t>(static_cast<float>(surface.indices.size()) * goal.share), goal.error,
        meshopt_SimplifyPermissive | (keeps_border ? meshopt_SimplifyLockBorder : 0), nullptr));
    return result;
}

}  // namespace

draw::DetailLevels simplify(const Mesh& mesh) {
    draw::DetailLevels result;
    for (const Surface& surface : mesh.surfaces) {
        auto& levels = result.surfaces.emplace_back();
        if (surface.topology != Topology::triangles || surface.indices.size() < least_indices) continue;
        std::span<const std::uint32_t> finer = std::span(surface.indices).first(surface.indices.size() / 3 * 3);
        for (const auto& [level, goal] : std::views::zip(levels, goals)) {
            // Surfaces that meet must go on meeting.
            level = simplified(surface, finer, goal, mesh.surfaces.size() > 1);
            if (level.size() > finer.size() * 19 / 20) level.clear();
            if (level.empty()) continue;
            meshopt_optimizeVertexCache(level.data(), level.data(), level.size(), surface.vertices.size());
            finer = level;
        }
    }
    return result;
}

}  // namespace osier
