#pragma once

#include "osier/assets/shader.hpp"
#include "osier/draw/slots.hpp"

namespace osier {
struct Panorama;
}

// What lights and tints the 3D world. Colours are linear unless they say otherwise.
namespace osier::draw {

struct Shadow {
    float strength = 0.82f;
    float depth_bias = 0.00003f;  ///< A share of the depth that the light covers.
    float normal_bias = 0.005f;   ///< In world units. Both add to what the renderer finds is needed.
    bool operator==(const Shadow&) const = default;
};

struct Light {
    enum class Kind : std::uint8_t { ambient, ray, point, spot };

    Scope scope = 0;
    BitMask layers = BitMask::all();
    bool enabled = true;  ///< Even one that is off keeps its scope from getting the default light.
    Kind kind = Kind::ambient;
    Vec3 color;  ///< Times the intensity, in glTF's units.
    Vec3 position;
    Vec3 direction{0, 0, -1};
    float range = 0;
    float inner_angle = 0, outer_angle = 0;  ///< Radians from the axis.
    std::optional<Shadow> shadow;
};

/// What is behind everything, and lights it from all sides.
struct Sky {
    using Gradient = std::array<Vec3, 3>;  ///< From the horizon.

    Scope scope = 0;
    BitMask layers = BitMask::all();
    bool enabled = true;
    std::uint32_t rank = 0;  ///< Of several, the lowest is used.
    Gradient day, evening, night, ground;
    float time_of_day = 0.5f;  ///< 0 is midnight, and 0.5 noon.
    std::vector<ShaderUse> shaders;
    Handle<Panorama> environment;  ///< Lights the world in place of the gradients.
    float intensity = 1;           ///< Of either.
    float rotation = 0;            ///< Of the environment, in radians about y.
    float fog_density = 0, fog_height = 0, fog_falloff = 0;
};

/// Paints the lit surfaces inside a box, along its -Z.
struct Decal {
    Scope scope = 0;
    BitMask layers = BitMask::all();
    bool enabled = true;
    Affine3 transform;  ///< Of a cube with sides of 1.
    Handle<Image> albedo, normal, emission;
    Color color;
    float albedo_mix = 1, emission_energy = 1, normal_strength = 1, normal_fade = 0.3f;
    float fade_begin = 0, fade_length = 8;  ///< From the camera; a beginning of 0 is none.
    int priority = 0;
};

}  // namespace osier::draw
