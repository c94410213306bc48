#pragma once

#include "audio/propagation.hpp"
#include "osier/audio/listener.hpp"
#include "osier/physics/sound.hpp"

namespace osier::audio {

/// Where a ray bounces.
struct Reflection {
    NodeId node;
    Vec3 point;   ///< Just off the surface.
    Vec3 normal;  ///< Toward where the ray came from.
    float gain = 0, diffusion = 0, dampening = 0;
    BitMask ignored;  ///< Sounds on these layers pass through.
    bool is_zone = false;
};

/// What straight lines meet in one dimension, for its listener. Lengths are in that dimension's units.
class Surroundings {
public:
    explicit Surroundings(const World& in) : world(in) {}

    /// Call it when a propagation tick begins.
    void refresh(float units_per_metre);

    /// The straight way from a sound to the listener.
    [[nodiscard]] Course trace_direct(const Emission& emission);
    /// The first surface that a ray meets, whatever the sound.
    [[nodiscard]] std::optional<Reflection> reflect(Vec3 from, Vec3 way, float reach);

    // A path of several legs: `begin_path`, then `cast` and `pass` for each leg, then `end_path`.
    void begin_path();
    /// What it returns lasts until the next cast.
    std::span<const physics::Crossing> cast(Vec3 from, Vec3 to);
    /// Adds the walls and zones within `reach` of the last cast's start. Returns whether there was no wall.
    bool pass(const Emission& emission, float reach, Course& course);
    /// Adds the effects of a zone that reflects the sound.
    void bounce_off(NodeId zone, const Emission& emission, Course& course);
    void end_path(const Emission& emission, Course& course);

    /// How near to a surface a point counts as on it.
    [[nodiscard]] float margin() const { return 0.01f * units_per_metre_; }

    const World& world;
    Listener listener;
    std::uint64_t casts = 0;  ///< So far.

private:
    struct Barrier {
        AudioMaterial material;
        bool is_mask = false;
    };

    /// None for a zone, a portal, and what sound doesn't meet.
    [[nodiscard]] std::optional<Barrier> barrier_of(NodeId node) const;
    void add_zone(NodeId node, bool has_bounced, const Emission& emission, Course& course);

    float units_per_metre_ = 1;
    std::vector<physics::Crossing> crossings_;
    std::vector<NodeId> around_listener_;
    std::vector<NodeId> applied_;  ///< The zones of this path, each of which counts once.
};

}  // namespace osier::audio
