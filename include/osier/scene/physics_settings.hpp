#pragma once

#include "osier/core/math.hpp"

namespace osier {

/// `[physics]` in `project.toml`.
struct PhysicsSettings {
    Vec3 gravity{0, -9.81f, 0};  ///< In metres a second squared, in 2D too.
    float coefficient = 1;       ///< Multiplies gravity, forces and impulses.
    float pixels_per_meter = 1;
    // Of 2D, and again of 3D.
    std::uint32_t max_bodies = 65'536, max_body_pairs = 65'536, max_contacts = 32'768;
};

}  // namespace osier
