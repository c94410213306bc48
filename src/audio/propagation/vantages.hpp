#pragma once

#include "audio/propagation/surroundings.hpp"

namespace osier::audio {

/// From a portal to one of its targets.
struct PortalLink {
    NodeId entry, exit;
    float strength = 1;
    Bounds bounds;  ///< Of the entry's shapes.
    Vec3 exit_centre;
    Affine3 to_exit, to_entry;  ///< From a place by one portal to the same place by the other.
};

/// A place from which the rest of the way to the listener is known, so that a sound that reaches it is heard.
/// It is the listener, a point where a ray bounced, or the image of another vantage as it is seen through a portal.
struct Vantage {
    Vec3 position;
    std::uint32_t next = 0;    ///< The vantage that the sound goes on to. The listener is 0.
    float gain = 1, rest = 0;  ///< Of the way from here to the listener; `rest` is its length.
    BitMask ignored;           ///< Sounds on these layers can't take it.
    std::uint8_t bounces = 0, hops = 0;
    bool is_designed = false;  ///< It takes a portal or a zone, and so counts even for a sound in plain view.

    const PortalLink* link = nullptr;  ///< Of an image.
    Reflection surface;                ///< Of a bounce.
    Vec3 mirrored;                     ///< Likewise: the way that the ray went on.

    [[nodiscard]] bool is_bounce() const { return static_cast<bool>(surface.node); }
};

/// Traces backward from the listener, once for all sounds. The rays always leave in the same directions, so a scene
/// that is still gives the same vantages.
class Vantages {
public:
    explicit Vantages(Surroundings& surroundings) : surroundings_(surroundings) {}

    /// `rays` is in the dimension's units. `portals` are all of that dimension.
    void trace(const AudioSettings::Rays& rays, float least_gain, std::span<const NodeId> portals);

    [[nodiscard]] std::span<const Vantage> all() const { return vantages_; }

private:
    void link(std::span<const NodeId> portals);
    /// Of every vantage from `first` on, the new ones too, until there are `most` more.
    void add_images(std::size_t first, std::size_t most);
    void add_bounce(std::size_t next, Vec3 from, Vec3 way);
    void look_through_portal(std::size_t image);

    Surroundings& surroundings_;
    AudioSettings::Rays rays_;
    float least_gain_ = 0;
    std::vector<PortalLink> links_;
    std::vector<Vantage> vantages_;
};

}  // namespace osier::audio
