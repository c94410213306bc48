#pragma once

#include "osier/draw/canvas.hpp"

namespace osier::draw {

/// It matches particles.wgsl.
struct Particle {
    Vec3 position;
    float size = 0;   ///< From side to side.
    float angle = 0;  ///< Radians, counter-clockwise as it is seen.
    std::uint32_t frame = 0;
    Pixel color;  ///< sRGB.
};

/// Unlit squares or dots in the 3D world, which face the camera.
struct Swarm {
    Scope scope = 0;
    BitMask layers = BitMask::all();
    bool visible = true;
    Color color;
    Vec3 emissive;  ///< Added to each colour.
    Handle<Image> image;
    std::uint32_t columns = 1, rows = 1;  ///< Of frames in the image.
    Blend blend = Blend::mix;
    bool is_round = true;      ///< With no image.
    bool is_in_pixels = true;  ///< Else sizes are in the world's units.
    std::vector<Particle> particles;
};

}  // namespace osier::draw
