#pragma once

#include "osier/scene/audio_settings.hpp"
#include "osier/scene/world.hpp"

namespace osier::audio {

/// A sound at a place.
struct Emission {
    Vec3 position;         ///< In the world: metres, or pixels in the XY plane if it is flat.
    bool is_flat = false;  ///< Whether it is in the 2D world.
    std::uint32_t layers = ~0U;
    NodeId node;  ///< That makes it, if any. The bodies that carry it do not muffle it.
};

/// What reaches the listener of one sound.
struct Arrival {
    Vec3 direction;      ///< That it comes from, with +X right, +Y up and -Z ahead. Shorter than 1 is less to one side.
    float distance = 0;  ///< That it travelled, in the units of its position.
    float gain = 1;      ///< What walls, bounces and portals leave of it. Distance is not in it.
    float dampening = 0, reverb = 0, echo = 0;  ///< From 0 to 1.
};

/// Each is from 0 to 1.
struct Colouring {
    float dampening = 0, reverb = 0, echo = 0;
};

/// What one path does to a sound.
struct Course : Colouring {
    float gain = 0;
};

/// A path by bounces and portals.
struct Detour : Course {
    Vec3 first, last;   ///< Where the sound first turns, and where it is heard from.
    float between = 0;  ///< The length of the path from one to the other.
};

/// What a voice remembers between propagation ticks.
struct Route {
    bool is_known = false;
    std::uint64_t tick = 0;  ///< In which it was last traced.
    Course traced_direct;
    Detour traced_detour;

    // What is heard, which follows those smoothly.
    Course direct, detour;
    Vec3 detour_offset;  ///< From the listener.
    float detour_length = 0;
};

/// Call once a frame, before `hear`. `dt` is in real seconds: World::frame_length, since Phase::draw is given 0.
void begin_hearing(World& world, double dt);
/// Rays are cast on propagation ticks, and for a route that is new; direction and distance follow every frame. Call it
/// once a frame for each route, in a steady order, by which sounds take turns at the rays.
[[nodiscard]] Arrival hear(World& world, const Emission& emission, Route& route);
/// What the listener's own effects do to a sound that has no place.
[[nodiscard]] Arrival hear_everywhere(World& world, std::uint32_t layers);
/// Whether the only camera that listens is a 2D one.
[[nodiscard]] bool hears_flat(World& world);
/// Since the world was made.
[[nodiscard]] std::uint64_t rays_cast(World& world);

/// After physics' nodes. Cameras need it.
void register_propagation(Registry& registry);
void configure_propagation(World& world, const AudioSettings& settings);

}  // namespace osier::audio
