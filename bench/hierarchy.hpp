#pragma once

#include <memory>
#include <span>
#include <vector>

#include "osier/core/math.hpp"

namespace osier::bench {

/// Node 0 is the root, and a parent's number is below its children's.
struct TreeData {
    explicit TreeData(std::uint32_t count);

    std::vector<std::uint32_t> parents;
    std::vector<Transform3D> locals;
    std::vector<std::uint32_t> shuffled;  ///< The order in which nodes are inserted.
};

struct Reparenting {
    std::uint32_t node, parent;
};

/// A tree of positions, rotations and scales, with a world matrix for each.
class Hierarchy {
public:
    virtual ~Hierarchy() = default;
    /// Not timed.
    virtual void move(std::span<const std::uint32_t> nodes, float height) = 0;
    virtual void reparent(std::span<const Reparenting> changes) = 0;
    /// `all_moved` lets a peer skip its dirty flags.
    virtual void update(bool all_moved) = 0;
    [[nodiscard]] virtual Vec3 position(std::uint32_t node) const = 0;
};

/// For the peers, which have no maths of their own: inline, in vector registers, and for unit quaternions.
inline void compose(const Affine3& parent, const Transform3D& local, Affine3& output) {
    using Row = float __attribute__((vector_size(16)));
    const auto [x, y, z, w] = local.rotation;
    const Row scale{local.scale.x, local.scale.y, local.scale.z, 1};
    const Row a = Row{1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w), local.position.x} * scale;
    const Row b = Row{2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w), local.position.y} * scale;
    const Row c = Row{2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y), local.position.z} * scale;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec4 row = parent.rows[i];
        output.rows[i] = std::bit_cast<Vec4>(a * row.x + b * row.y + c * row.z + Row{0, 0, 0, row.w});
    }
}

std::unique_ptr<Hierarchy> entt_hierarchy(const TreeData& data);
std::unique_ptr<Hierarchy> flecs_hierarchy(const TreeData& data);

}  // namespace osier::bench
