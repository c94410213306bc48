#pragma once

#include "osier/scene/world.hpp"

namespace osier::cli {

/// What is shown as a model's skeleton: the joints of its skins or, if it has none, its nodes.
class Joints {
public:
    struct Joint {
        Affine3 place;        ///< In the world.
        int parent = -1;      ///< An earlier joint.
        bool is_limb = true;  ///< False for one that moves no vertex itself, such as a root or an IK handle.
    };

    Joints() = default;
    Joints(const World& world, NodeId model_root);

    /// As they are posed now. Valid until the next call.
    [[nodiscard]] std::span<const Joint> pose(const World& world);

private:
    NodeId skeleton_;
    std::vector<Joint> joints_;
    // One of these has an entry for each joint.
    std::vector<std::uint32_t> bones_;
    std::vector<NodeId> nodes_;
};

}  // namespace osier::cli
