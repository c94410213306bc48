#include "audio/propagation/detours.hpp"

namespace osier::audio {
namespace {

/// A detour that is quieter than this share of the direct sound is not looked for.
constexpr float faintest_detour = 0.1f;

/// Rating this many vantages takes about as long as one cast.
constexpr std::size_t vantages_for_a_cast = 128;

/// Whether a line passes through the ball around a box.
bool passes_near(Vec3 from, Vec3 way, float reach, const Bounds& box) {
    const Vec3 offset = box.centre() - from, miss = offset - way * std::clamp(dot(offset, way), 0.0f, reach);
    return dot(miss, miss) <= dot(box.half_size(), box.half_size());
}

/// The share of a sound that a bounce sends on to the next vantage. `way` is the sound's direction as it arrives.
float scattering(const Vantage& bounce, Vec3 way) {
    if (dot(way, bounce.surface.normal) >= 0) return 0;
    const float alignment = (1 - dot(way, bounce.mirrored)) / 2;
    return mix(alignment * alignment, 1, bounce.surface.diffusion);
}

}  // namespace

void Detours::begin_tick(const AudioSettings::Rays& rays, float least_gain, std::span<const NodeId> portals) {
    rays_ = rays;
    least_gain_ = least_gain;
    portals_ = portals;
    is_traced_ = false;
    casts_left_ = std::int64_t{rays.per_tick} * (rays.max_bounces + 1);
    first_served_ = std::exchange(first_refused_, {}).value_or(0);
    asked_ = 0;
}

bool Detours::take_turn(bool is_new) {
    const std::size_t turn = asked_++;
    const bool is_due = turn >= first_served_;
    if (casts_left_ > 0) return is_due || is_new;
    if (is_due && !first_refused_) first_refused_ = turn;
    return false;
}

Detour Detours::search(const Emission& emission, const Course& direct) {
    if (!std::exchange(is_traced_, true)) vantages_.trace(rays_, least_gain_, portals_);
    list_prospects(emission, direct);
    std::ranges::make_heap(prospects_);
    const std::uint64_t before = surroundings_.casts;
    std::optional<Detour> found;
    while (!found && !prospects_.empty() && surroundings_.casts - before < rays_.per_tick) {
        std::ranges::pop_heap(prospects_);
        found = follow(emission, prospects_.back());
        prospects_.pop_back();
    }
    casts_left_ -=
        static_cast<std::int64_t>(surroundings_.casts - before + 1 + vantages_.all().size() / vantages_for_a_cast);
    if (!found) legs_.clear();
    return found.value_or(Detour{});
}

void Detours::list_prospects(const Emission& emission, const Course& direct) {
    const float direct_length = length(emission.position - surroundings_.listener.position);
    const float least_level = faintest_detour * direct.gain / std::max(direct_length, surroundings_.margin());
    const std::span<const Vantage> all = vantages_.all();
    prospects_.clear();
    for (std::uint32_t index = 1; index < all.size(); ++index) {
        const Vantage& vantage = all[index];
        if ((direct.gain >= 1 && !vantage.is_designed) || vantage.ignored.intersects({emission.layers})) continue;
        const Vec3 offset = vantage.position - emission.position;
        const float reach = std::max(length(offset), surroundings_.margin()), whole = reach + vantage.rest;
        const Vec3 way = offset * (1 / reach);
        if (vantage.link && !passes_near(emission.position, way, reach, vantage.link->bounds)) continue;
        const float gain = vantage.gain * (vantage.is_bounce() ? scattering(vantage, way) : 1);
        if (gain > least_gain_ && whole <= rays_.max_distance && gain / whole > least_level)
            prospects_.push_back({gain / whole, gain, index});
    }
}

std::optional<Detour> Detours::follow(const Emission& emission, const Prospect& prospect) {
    Detour detour;
    detour.gain = prospect.gain;
    legs_.clear();
    surroundings_.begin_path();
    Vec3 from = emission.position;  // Where the next cast starts, which is beyond a portal's shapes.
    Vec3 corner = from;             // Where the next leg does.
    for (std::uint32_t index = prospect.vantage;; index = vantages_.all()[index].next) {
        const Vantage& vantage = vantages_.all()[index];
        const Vec3 way = normalize(vantage.position - from);
        const auto crossings = surroundings_.cast(from, vantage.position);
        float reach = length(vantage.position - from), beyond = reach;
        if (vantage.link) {
            const auto portal = std::ranges::find(crossings, vantage.link->entry, &physics::Crossing::node);
            if (portal == crossings.end()) return std::nullopt;
            std::tie(reach, beyond) = std::pair(portal->entry, portal->exit);
        }
        if (!surroundings_.pass(emission, reach, detour)) return std::nullopt;
        legs_.push_back({Leg::Of::detour, emission.is_flat, corner, from + way * reach});
        if (index == 0) break;

        if (vantage.link) {
            corner = vantage.link->to_exit.point(from + way * reach);
            from = vantage.link->to_exit.point(from + way * beyond);
        } else {
            corner = from = vantage.position;
            detour.dampening = mix(detour.dampening, 1, vantage.surface.dampening);
            surroundings_.bounce_off(vantage.surface.node, emission, detour);
        }
        // A bounce that is seen through a portal was rated before its angle was known.
        if (const Vantage& next = vantages_.all()[vantage.next]; vantage.link && next.is_bounce())
            detour.gain *= scattering(next, normalize(next.position - corner));
    }
    if (!(detour.gain > least_gain_)) return std::nullopt;
    surroundings_.end_path(emission, detour);
    detour.first = legs_.front().to;
    detour.last = legs_.back().from;
    for (const Leg& leg : std::span(legs_).subspan(1, legs_.size() - 2)) detour.between += length(leg.to - leg.from);
    return detour;
}

}  // namespace osier::audio
