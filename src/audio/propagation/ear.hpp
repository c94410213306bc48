#pragma once

#include "audio/propagation/detours.hpp"

namespace osier::audio {

/// Hears the sounds of one dimension.
class Ear {
public:
    Ear(const World& world, bool is_flat);
    Ear(const Ear&) = delete;
    Ear& operator=(const Ear&) = delete;

    /// `easing` is the share of the way that routes go, in this frame, toward what was last traced.
    void begin_frame(const AudioSettings& settings, float easing, bool is_tick);
    [[nodiscard]] Arrival hear(Emission emission, Route& route);

    [[nodiscard]] Listener& listener() { return surroundings_.listener; }
    [[nodiscard]] std::uint64_t casts() const { return surroundings_.casts; }

    AudioEffects effects;  ///< The listener's own.
    std::vector<NodeId> portals;
    bool has_bouncing_zones = false;
    std::vector<Leg>* legs = nullptr;  ///< Is added to, unless null.

private:
    void trace(const Emission& emission, float distance, Route& route);
    void ease(const Emission& emission, Route& route) const;
    /// From an offset in the world to Arrival::direction.
    [[nodiscard]] Vec3 direction_of(Vec3 offset, float distance) const;
    /// 1 for a path that is well within hearing, falling to 0 at its limit.
    [[nodiscard]] float audibility(float distance) const;

    Surroundings surroundings_;
    Detours detours_;
    std::uint64_t tick_ = 0;
    float easing_ = 1, furthest_ = 1;
    bool has_geometry_ = false, seeks_detours_ = false;
};

}  // namespace osier::audio
