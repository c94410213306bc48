#pragma once

#include "osier/physics/physics.hpp"
#include "support/scripted.hpp"

namespace osier::testing {

inline constexpr double tick = 1.0 / 60;

inline std::string node(std::string_view key, std::string_view type, std::string_view fields,
                        std::string_view parent = "") {
    return formatted("[{0}] {3}{4} [{1}] {2} [/{1}] [/{0}]\n", key, type, fields, parent.empty() ? "" : "parent = @",
                     parent);
}

/// With one shape, named `keyShape`, which has those keys; by default it is a unit box.
inline std::string body(std::string_view key, std::string_view type, std::string_view fields,
                        std::string_view shape = "", std::string_view parent = "") {
    return node(key, type, fields, parent) + node(formatted("{}Shape", key),
                                                  formatted("CollisionShape{}", type.substr(type.size() - 2)),
                                                  formatted("shape = {{ {} }}", shape), key);
}

// Their tops are at 0.
inline const std::string floor_3d = body("Floor", "StaticBody3D", "position = (0, -0.5, 0)", "size = (200, 1, 200)");
inline const std::string floor_2d = body("Floor", "StaticBody2D", "position = (0, -0.5)", "width = 200 height = 1");

inline auto IsNear(float x, float y, float z = 0, float tolerance = 0.02f) {
    return IsWithin(Vec3{x, y, z}, tolerance);
}

inline Vec3 vector_of(const Game& game, std::string_view path, std::string_view field) {
    std::array<float, 3> numbers{};
    std::ranges::copy(game.world.get(game[path], field).value().components(), numbers.begin());
    return std::bit_cast<Vec3>(numbers);
}

}  // namespace osier::testing
