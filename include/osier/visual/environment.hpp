#pragma once

#include "osier/assets/panorama.hpp"
#include "osier/scene/world.hpp"

namespace osier {

/// An image that lights the world in place of a sky's gradients. It is not itself shown.
struct SkyEnvironment {
    Handle<Panorama> source;
    float intensity = 1;
    float rotation_degrees = 0;
};

/// Linear colours from the horizon on. Any number of them is spread over three stops.
struct SkyColors {
    std::vector<Vec3> stops;
};

/// A Node that is behind everything in 3D, and lights it from all sides. Of several, the one with the lowest id counts.
struct Sky3D {
    static constexpr double seconds_a_day = 1580;

    SkyColors day_colors{{{0.06f, 0.12f, 0.25f}, {0.35f, 0.55f, 0.9f}, {0.8f, 0.9f, 1}}};
    SkyColors evening_colors{{{1, 0.62f, 0.4f}, {0.95f, 0.42f, 0.58f}, {0.42f, 0.2f, 0.42f}}};
    SkyColors night_colors{{{0.01f, 0.02f, 0.06f}, {0.04f, 0.06f, 0.15f}, {0.09f, 0.12f, 0.25f}}};
    SkyColors horizon_colors{{{0.55f, 0.57f, 0.6f}, {0.42f, 0.43f, 0.45f}, {0.3f, 0.31f, 0.33f}}};
    double time_of_day = 0.25;  ///< 0 is midnight, and 0.5 noon.
    bool time_paused = false;
    double time_scale = 1;  ///< Of its day alone.
    std::vector<ShaderUse> shaders;
    std::optional<SkyEnvironment> environment;
    float intensity = 1;    ///< Of the light that its gradients and shaders shed.
    float fog_density = 0;  ///< For each unit of distance, at `fog_height`.
    float fog_height = 0;
    float fog_falloff = 0;  ///< For each unit of height.
    bool active = true;
};

/// A Node3D that paints the lit surfaces inside a box, along its -Z. Its colour is its modulation.
struct Decal3D {
    Vec3 size{1, 1, 1};
    Handle<Image> albedo_texture, normal_texture, emission_texture;
    float albedo_mix = 1, emission_energy = 1, normal_strength = 1, normal_fade = 0.3f;
    float distance_fade_begin = 0, distance_fade_length = 8;
    int sort_priority = 0;
    bool active = true;
};

}  // namespace osier
