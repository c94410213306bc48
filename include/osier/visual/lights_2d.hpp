#pragma once

#include "osier/core/math.hpp"

// What is in the 2D world is multiplied by the sum of its lights.
namespace osier {

/// A Node that lights everything evenly. With none in a scope, that counts as 1.
struct AmbientLight2D {
    Color color;
    float intensity = 0;
    bool active = true;
};

/// Visible collision shapes and solid tiles cast the shadows.
struct ShadowingLight2D {
    Color color;
    float intensity = 1;
    bool active = true;
    bool cast_shadows = false;
    float shadow_softness = 0;
    int shadow_samples = 8;
};

/// A Node2D whose parallel light goes along its -y.
struct RayLight2D : ShadowingLight2D {};

/// A Node2D that lights a disc.
struct PointLight2D : ShadowingLight2D {
    float range = 256;  ///< Where it has faded to nothing.
};

/// The same, in a cone around its -y.
struct SpotLight2D : ShadowingLight2D {
    float range = 256;
    float inner_angle_radians = to_radians(20), outer_angle_radians = to_radians(30);  ///< From the axis.
};

}  // namespace osier
