#pragma once

#include "osier/audio/effects.hpp"
#include "osier/scene/fields.hpp"

// What cameras, which come in a later module, need of audio.
namespace osier::audio {

struct Listener {
    bool is_flat = false;  ///< Whether it hears the 2D world.
    NodeId camera;         ///< None while there is no camera.
    NodeId followed;       ///< The bodies that carry this or the camera muffle nothing.
    Vec3 position;
    Vec3 right{1, 0, 0}, up{0, 1, 0}, back{0, 0, 1};  ///< Each of length 1.
    float half_width = 1;                             ///< In 2D, how far to the side a sound is wholly on that side.
};

/// It holds until the next call for the same dimension.
void set_listener(World& world, const Listener& listener, const AudioEffects& effects);

/// Declares `audio_options` and the five fields that it gathers.
void describe_listener(const Fields::Members<AudioEffects>& field);

/// A straight part of a sound's path.
struct Leg {
    enum class Of : std::uint8_t { clear, muffled, detour };
    Of of = Of::clear;
    bool is_flat = false;
    Vec3 from, to;
};
/// Those of the last propagation tick. None unless `[audio] debug_rays` is on.
[[nodiscard]] std::span<const Leg> traced_legs(const World& world);

}  // namespace osier::audio
