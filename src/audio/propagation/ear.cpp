#include "audio/propagation/ear.hpp"

#include "audio/propagation/colouring.hpp"

namespace osier::audio {
namespace {

/// The last part of `listener_max_distance`, over which a sound fades out.
constexpr float fading_share = 0.2f;

/// Metres, and pixels: a 2D sound that is on the screen is heard, whatever the length of a metre.
constexpr float usual_reach = 500, least_flat_reach = 4000;

/// Metres. A sound that is nearer moves to the middle, so that it doesn't jump from side to side as it passes.
constexpr float centring_distance = 0.5f;

constexpr float inaudible_gain = 1e-4f;

void ease_course(Course& course, const Course& goal, float share) {
    const auto approach = [share](float& now, float wanted) {
        now = std::abs(wanted - now) < inaudible_gain ? wanted : mix(now, wanted, share);
    };
    approach(course.gain, goal.gain);
    approach(course.dampening, goal.dampening);
    approach(course.reverb, goal.reverb);
    approach(course.echo, goal.echo);
}

/// One sound that is as loud as both, where level falls as 1 / distance, and is most like the louder.
Arrival merge_arrivals(const Arrival& one, const Arrival& other) {
    const auto energy_of = [](const Arrival& own) {
        const float level = own.gain / std::max(own.distance, 1e-3f);
        return level * level;
    };
    const float energy = energy_of(one) + energy_of(other);
    if (!(energy > 0)) return one;
    const float share = energy_of(other) / energy, level = std::sqrt(energy);
    const auto mix_levels = [share](float a, float b) { return std::sqrt(mix(a * a, b * b, share)); };
    // Gain stays within 1, so the distance gives way, though never to less than the shorter path.
    const float distance =
        std::max(std::min(mix(one.distance, other.distance, share), 1 / level), std::min(one.distance, other.distance));
    return {mix(one.direction, other.direction, share),
            distance,
            std::min(level * std::max(distance, 1e-3f), 1.0f),
            mix(one.dampening, other.dampening, share),
            mix_levels(one.reverb, other.reverb),
            mix_levels(one.echo, other.echo)};
}

}  // namespace

Ear::Ear(const World& world, bool is_flat) : surroundings_(world), detours_(surroundings_) {
    listener().is_flat = is_flat;
}

void Ear::begin_frame(const AudioSettings& settings, float easing, bool is_tick) {
    const World& world = surroundings_.world;
    const bool is_flat = listener().is_flat;
    const float units_per_metre = is_flat ? physics::settings(world).pixels_per_meter : 1;
    easing_ = easing;
    furthest_ = settings.listener_max_distance.value_or(usual_reach) * units_per_metre;
    if (is_flat && !settings.listener_max_distance) furthest_ = std::max(furthest_, least_flat_reach);
    has_geometry_ = physics::has_geometry(world, is_flat);
    if (!is_tick) return;
    ++tick_;
    AudioSettings::Rays rays = is_flat ? settings.rays_2d : settings.rays_3d;
    rays.max_distance = std::min(rays.max_distance * units_per_metre, furthest_);
    seeks_detours_ = rays.per_tick > 0;
    surroundings_.refresh(units_per_metre);
    detours_.begin_tick(rays, settings.energy_cutoff, portals);
}

Arrival Ear::hear(Emission emission, Route& route) {
    if (emission.is_flat) emission.position.z = 0;
    const Vec3 offset = emission.position - listener().position;
    const float distance = length(offset);
    if (!std::isfinite(distance)) return {.distance = furthest_, .gain = 0};
    if (!route.is_known || route.tick != tick_) trace(emission, distance, route);
    ease(emission, route);
    route.is_known = true;

    const auto arrival_by = [&](const Course& course, Vec3 direction, float travelled) {
        Colouring colouring = course;
        add_effects(colouring, effects, emission.layers);
        return Arrival{direction,           travelled,        course.gain * audibility(travelled),
                       colouring.dampening, colouring.reverb, colouring.echo};
    };
    const Arrival direct = arrival_by(route.direct, direction_of(offset, distance), distance);
    if (route.detour.gain == 0) return direct;
    return merge_arrivals(
        direct,
        arrival_by(route.detour, direction_of(route.detour_offset, length(route.detour_offset)), route.detour_length));
}

void Ear::trace(const Emission& emission, float distance, Route& route) {
    route.tick = tick_;
    const bool is_near = distance < furthest_;
    route.traced_direct = has_geometry_ && is_near ? surroundings_.trace_direct(emission) : Course{.gain = 1};
    const bool is_muffled = route.traced_direct.gain < 1;
    const bool may_detour = !portals.empty() || (is_near && (is_muffled || has_bouncing_zones));
    if (legs && is_near)
        legs->push_back(
            {is_muffled ? Leg::Of::muffled : Leg::Of::clear, emission.is_flat, emission.position, listener().position});

    if (!has_geometry_ || !seeks_detours_ || !may_detour) {
        route.traced_detour.gain = 0;
    } else if (detours_.take_turn(!route.is_known)) {
        route.traced_detour = detours_.search(emission, route.traced_direct);
        if (legs) legs->append_range(detours_.legs());
    }
}

void Ear::ease(const Emission& emission, Route& route) const {
    const float share = route.is_known ? easing_ : 1;
    ease_course(route.direct, route.traced_direct, share);
    const Detour& goal = route.traced_detour;
    if (goal.gain == 0) {
        route.detour.gain = route.detour.gain < inaudible_gain ? 0 : route.detour.gain * (1 - share);
        return;
    }
    const Vec3 offset = goal.last - surroundings_.listener.position;
    const float travelled = length(goal.first - emission.position) + goal.between + length(offset);
    // One that is new fades in where it is.
    const bool is_new = route.detour.gain == 0;
    if (is_new) static_cast<Colouring&>(route.detour) = goal;
    route.detour_offset = is_new ? offset : mix(route.detour_offset, offset, share);
    route.detour_length = is_new ? travelled : mix(route.detour_length, travelled, share);
    ease_course(route.detour, goal, share);
}

Vec3 Ear::direction_of(Vec3 offset, float distance) const {
    const Listener& own = surroundings_.listener;
    if (own.is_flat) {
        const float side = std::clamp(dot(offset, own.right) / std::max(own.half_width, 1e-6f), -1.0f, 1.0f);
        return {side, 0, -std::sqrt(1 - side * side)};
    }
    return Vec3{dot(offset, own.right), dot(offset, own.up), dot(offset, own.back)} *
           (1 / std::max(distance, centring_distance));
}

float Ear::audibility(float distance) const {
    const float left = std::clamp((furthest_ - distance) / (furthest_ * fading_share), 0.0f, 1.0f);
    return left * left * (3 - 2 * left);
}

}  // namespace osier::audio
