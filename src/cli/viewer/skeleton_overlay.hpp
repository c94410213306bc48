#pragma once

#include "cli/viewer/joints.hpp"
#include "cli/viewer/overlay.hpp"

namespace osier::cli {

/// Draws a ball at each joint, and a bone that tapers to it from its parent.
class SkeletonOverlay {
public:
    explicit SkeletonOverlay(draw::DrawList& list);

    /// With no joints, it costs nothing. `size` is the model's radius, which limits how thick they are.
    void draw(std::span<const Joints::Joint> joints, const draw::Camera& camera, float size);

private:
    Overlay overlay_;
    Handle<Mesh> bone_, ball_;
    std::vector<float> longest_bone_;  ///< At each joint.
};

}  // namespace osier::cli
