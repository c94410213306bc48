#pragma once

#include <cstdint>
#include <optional>

namespace osier {

/// `[audio]` in `project.toml`. Distances are in metres.
struct AudioSettings {
    struct Rays {
        std::uint32_t per_tick = 0, max_bounces = 4;
        float max_distance = 500;
    };

    bool hrtf = false;  ///< Places sounds for headphones.
    std::uint32_t max_voices = 1024;
    std::optional<float> listener_max_distance;  ///< If absent 500, but in 2D at least 4,000 pixels.
    float propagation_tick_hz = 20;
    float energy_cutoff = 0.02f;
    bool debug_rays = false;
    Rays rays_2d{64}, rays_3d{128};
};

}  // namespace osier
