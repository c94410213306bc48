#pragma once

#include "osier/scene/world.hpp"

// What lets one piece of code serve 2D and 3D. A 2D value counts as one in the XY plane.
namespace osier {

constexpr Vec3 in_space(Vec3 vector, float = 0) { return vector; }
constexpr Vec3 in_space(Vec2 vector, float z = 0) { return {vector.x, vector.y, z}; }
inline Quat in_space(Quat rotation) { return normalize(rotation); }
inline Quat in_space(float angle) { return axis_angle({0, 0, 1}, angle); }

/// From -π to π.
inline float angle_in_plane(Quat rotation) { return std::remainder(2 * std::atan2(rotation.z, rotation.w), 2 * pi); }

/// Calls `visit` with the node's struct, if it is either kind of T, and returns whether it is.
template <template <class> class T>
bool with_either(const World& world, NodeId node, const auto& visit) {
    if (const auto* volume = world.get<T<Node3D>>(node)) return visit(*volume), true;
    if (const auto* plane = world.get<T<Node2D>>(node)) return visit(*plane), true;
    return false;
}

template <template <class> class T>
bool is_either(const World& world, NodeId node) {
    return world.get<T<Node3D>>(node) || world.get<T<Node2D>>(node);
}

template <template <class> class T>
void watch_both(World& world, ChangeList& list, Change changes) {
    world.watch<T<Node3D>>(list, changes);
    world.watch<T<Node2D>>(list, changes);
}

}  // namespace osier
