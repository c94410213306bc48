#pragma once

#include "osier/actions/actions.hpp"

/// Actions for a perspective camera. To move, aim or shake one, use those for any node.
namespace osier::camera {

/// `fov` is the vertical angle in radians, between 0 and π.
[[nodiscard]] Action zoom(NodeId node, double fov, const Timing& timing);
/// Three tweens together.
[[nodiscard]] Action transition(NodeId node, Vec3 position, Quat rotation, double fov, const Timing& timing);

}  // namespace osier::camera
