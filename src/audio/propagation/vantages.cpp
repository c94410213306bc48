#include "audio/propagation/vantages.hpp"

#include "osier/audio/acoustics.hpp"
#include "osier/scene/dimensions.hpp"

namespace osier::audio {
namespace {

constexpr std::uint8_t most_portal_hops = 32;

/// One of `count` directions that are spread evenly over a circle or a sphere.
Vec3 fan_direction(std::size_t index, std::size_t count, bool is_flat) {
    const float share = (static_cast<float>(index) + 0.5f) / static_cast<float>(count);
    if (is_flat) return {std::cos(2 * pi * share), std::sin(2 * pi * share), 0};
    constexpr float golden_angle = 2 * pi * (2 - std::numbers::phi_v<float>);
    const float height = 1 - 2 * share, radius = std::sqrt(1 - height * height),
                angle = golden_angle * static_cast<float>(index);
    return {radius * std::cos(angle), height, radius * std::sin(angle)};
}

/// 0 for what is no portal, or is off.
float portal_strength(const World& world, NodeId node) {
    float strength = 0;
    with_either<BasicAudioPortal>(world, node, [&](const auto& portal) {
        if (portal.active && !world.is_suspended(node)) strength = portal.strength;
    });
    return strength;
}

}  // namespace

void Vantages::trace(const AudioSettings::Rays& rays, float least_gain, std::span<const NodeId> portals) {
    const Listener& listener = surroundings_.listener;
    rays_ = rays;
    least_gain_ = least_gain;
    link(portals);
    vantages_.assign(1, {.position = listener.position});
    add_images(0, rays.per_tick);

    // Up to a quarter of the rays go through portals, to find what bounces into them.
    const std::size_t first_bounce = vantages_.size();
    const std::size_t through_portals = std::min<std::size_t>(first_bounce - 1, rays.per_tick / 4);
    const std::size_t in_fan = rays.per_tick - through_portals;
    for (std::size_t image = 1; image <= through_portals; ++image) look_through_portal(image);
    for (std::size_t ray = 0; ray < in_fan; ++ray)
        add_bounce(0, listener.position, fan_direction(ray, in_fan, listener.is_flat));
    for (std::size_t index = first_bounce; index < vantages_.size(); ++index)
        add_bounce(index, vantages_[index].position, vantages_[index].mirrored);
    add_images(first_bounce, std::size_t{rays.per_tick} * rays.max_bounces);
}

void Vantages::link(std::span<const NodeId> portals) {
    const World& world = surroundings_.world;
    links_.clear();
    for (const NodeId entry : portals) {
        const Bounds bounds = physics::bounds_of(world, entry);
        if (bounds.empty()) continue;
        const Affine3 from = world.world_matrix(entry);
        with_either<BasicAudioPortal>(world, entry, [&](const auto& portal) {
            for (const NodeId exit : portal.targets) {
                const float strength = std::min(portal.strength, portal_strength(world, exit));
                if (!(strength > 0) || exit == entry || world.is_3d(exit) != world.is_3d(entry)) continue;
                const Affine3 to_exit = world.world_matrix(exit) * inverse(from);
                if (std::isnormal(to_exit.determinant()))
                    links_.push_back(
                        {entry, exit, strength, bounds, to_exit.point(bounds.centre()), to_exit, inverse(to_exit)});
            }
        });
    }
    // If there are too many to follow, those that open nearest to the listener are kept.
    std::ranges::sort(links_, {}, [&](const PortalLink& own) {
        return std::tuple(length(own.exit_centre - surroundings_.listener.position), own.entry, own.exit);
    });
}

void Vantages::add_images(std::size_t first, std::size_t most) {
    const std::size_t limit = vantages_.size() + most;
    for (std::size_t index = first; index < vantages_.size() && !links_.empty(); ++index) {
        const Vantage seen = vantages_[index];
        for (const PortalLink& own : links_) {
            if (vantages_.size() >= limit) return;
            // What has just come out of a portal can't go back into it until it has bounced or taken another.
            const bool reenters = seen.link && seen.link->entry == own.exit;
            const bool is_behind = dot(own.exit_centre - seen.position, seen.surface.normal) < 0;
            const float gain = seen.gain * own.strength;
            if (reenters || is_behind || gain < least_gain_ || seen.hops >= most_portal_hops) continue;
            vantages_.push_back({.position = own.to_entry.point(seen.position),
                                 .next = static_cast<std::uint32_t>(index),
                                 .gain = gain,
                                 .rest = seen.rest,
                                 .ignored = seen.ignored,
                                 .bounces = seen.bounces,
                                 .hops = static_cast<std::uint8_t>(seen.hops + 1),
                                 .is_designed = true,
                                 .link = &own});
        }
    }
}

void Vantages::add_bounce(std::size_t next, Vec3 from, Vec3 way) {
    const Vantage& after = vantages_[next];
    const float reach = rays_.max_distance - after.rest - length(from - after.position);
    if (after.bounces >= rays_.max_bounces || !(reach > 0)) return;
    const std::optional<Reflection> surface = surroundings_.reflect(from, way, reach);
    if (!surface || !(after.gain * surface->gain > least_gain_)) return;
    vantages_.push_back({.position = surface->point,
                         .next = static_cast<std::uint32_t>(next),
                         .gain = after.gain * surface->gain,
                         .rest = after.rest + length(surface->point - after.position),
                         .ignored = {after.ignored.bits | surface->ignored.bits},
                         .bounces = static_cast<std::uint8_t>(after.bounces + 1),
                         .hops = after.hops,
                         .is_designed = after.is_designed || surface->is_zone,
                         .surface = *surface,
                         .mirrored = way - surface->normal * (2 * dot(way, surface->normal))});
}

void Vantages::look_through_portal(std::size_t image) {
    const Vec3 eye = vantages_[image].position;
    const PortalLink& own = *vantages_[image].link;
    const Vec3 way = normalize(own.bounds.centre() - eye);
    const auto crossings = surroundings_.cast(eye, own.bounds.centre() + way * (2 * length(own.bounds.half_size())));
    const auto portal = std::ranges::find(crossings, own.entry, &physics::Crossing::node);
    if (portal != crossings.end()) add_bounce(image, eye + way * portal->exit, way);
}

}  // namespace osier::audio
