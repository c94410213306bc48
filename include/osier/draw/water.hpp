#pragma once

#include "osier/core/math.hpp"
#include "osier/draw/slots.hpp"

// Lengths are in metres. A place on the surface is x and z in 3D, and x and 0 in 2D. Colours are linear in 3D, and sRGB
// in 2D. All but Water match water.wgsl.
namespace osier::draw {

/// The defaults are those of 2D.
struct WaterLook {
    Color foam_color{0.92f, 0.98f, 1, 1}, coast_foam_color{0.9f, 0.97f, 1, 1};
    float shallow_depth = -1, sky_bias = 0, transparency = 0.08f, reflectivity = 0.62f;
    float roughness = 0.18f, fresnel_power = 4.2f, normal_strength = 0.95f, ripple_scale = 1.1f;
    float foam_strength = 0.9f, foam_amount = 0, crest_foam_threshold = 1, caustic_strength = 0;
    float refraction_strength = 0.1f, scattering_strength = 0.18f, distance_fog_strength = 0.3f;
    float coast_foam_strength = 1.05f, coast_foam_width = 2.25f, coast_cutoff_softness = 0.34f;
    float coast_wave_reflection = 0.45f, coast_wave_damping = 0.42f, coast_edge_noise = 0.24f;
};

struct Wave {
    Vec2 slope;  ///< Of its phase: radians a metre.
    float amplitude = 0, phase = 0;
};

/// The surface of one body of water.
struct WaterSheet {
    static constexpr std::size_t wave_count = 6;

    Vec2 centre, axis{1, 0}, half_size;
    float level = 0, floor = 0;
    Color deep_color, shallow_color;
    float blend_width = 0, wave_transfer = 1;
    float dome = 0;  ///< In 2D, how far a round one's top falls at its ends.
    std::uint32_t is_round = 0;
    std::array<Wave, wave_count> waves;

    /// How far its waves can rise.
    [[nodiscard]] float swell() const {
        float sum = 0;
        for (const Wave& wave : waves) sum += wave.amplitude;
        return sum * 1.25f;
    }
};

/// A ring that spreads from where something stirred the surface.
struct Ripple {
    static constexpr float longest_life = 5;

    Vec2 place;
    float radius = 0;  ///< At first.
    float strength = 0;
    float age = 0;
};

struct Water {
    static constexpr std::size_t most_sheets = 4, most_flat_ripples = 64, most_shores = 8;

    Scope scope = 0;
    BitMask layers = BitMask::all();
    bool visible = true;
    bool is_flat = false;  ///< It is in 2D, and drawn by the canvas item that names it.
    bool debug = false;
    std::uint8_t quality = 0;  ///< From 0 to 3.
    Color color;
    WaterLook look;
    std::vector<WaterSheet> sheets;  ///< Its own, then those that it is linked to.
    std::uint32_t rank = 0;          ///< How many of those come before it, and so draw what both hold equally.
    std::vector<Ripple> ripples;
    std::vector<float> shores;  ///< In 2D, where its surface meets something solid.
    Vec2 drift;                 ///< How far it has flowed.
    float seconds = 0;          ///< Of its small waves.
    float units_per_metre = 1;
};

}  // namespace osier::draw
