#include "osier/assets/mesh.hpp"

namespace osier {

Vec3 Surface::deformed(std::size_t vertex, std::span<const float> weights, std::span<const Affine3> palette) const {
    Vec3 position = vertices[vertex].position;
    for (std::size_t target = 0; target < std::min(weights.size(), morph_count()); ++target)
        position = position + morphs[target * vertices.size() + vertex].position * weights[target];
    if (palette.empty() || influences.empty()) return position;

    Vec3 skinned;
    for (const Influences& set : std::span(influences).subspan(vertex * influence_sets(), influence_sets()))
        for (std::size_t i = 0; i < 4; ++i)
            skinned = skinned + palette[std::min<std::size_t>(set.joints[i], palette.size() - 1)].point(position) *
                                    set.weights[i];
    return skinned;
}

void Mesh::measure() {
    bounds = {};
    joint_bounds.clear();
    morph_reach.clear();
    for (const Surface& surface : surfaces) {
        for (const Vertex& vertex : surface.vertices) bounds.include(vertex.position);
        for (std::size_t set = 0; set < surface.influences.size(); ++set) {
            const auto& [joints, weights] = surface.influences[set];
            for (std::size_t i = 0; i < 4; ++i) {
                if (weights[i] == 0) continue;
                joint_bounds.resize(std::max<std::size_t>(joint_bounds.size(), joints[i] + 1));
                joint_bounds[joints[i]].include(surface.vertices[set / surface.influence_sets()].position);
            }
        }
        morph_reach.resize(std::max(morph_reach.size(), surface.morph_count()));
        for (std::size_t i = 0; i < surface.morphs.size(); ++i) {
            Vec3& reach = morph_reach[i / surface.vertices.size()];
            reach = max(reach, abs(surface.morphs[i].position));
        }
    }
}

Bounds Mesh::deformed_bounds(std::span<const float> weights, std::span<const Affine3> palette) const {
    Vec3 margin;
    for (std::size_t target = 0; target < std::min(weights.size(), morph_reach.size()); ++target)
        margin = margin + morph_reach[target] * std::abs(weights[target]);

    const auto is_rigid = [&](const Surface& surface) { return palette.empty() || surface.influences.empty(); };
    Bounds result = std::ranges::any_of(surfaces, is_rigid) ? bounds.grown(margin) : Bounds{};
    // A skinned vertex is an average of points that each lie in one of these boxes.
    for (std::size_t joint = 0; joint < joint_bounds.size() && !palette.empty(); ++joint)
        result.include(joint_bounds[joint].grown(margin).mapped(palette[std::min(joint, palette.size() - 1)]));
    return result;
}

}  // namespace osier
