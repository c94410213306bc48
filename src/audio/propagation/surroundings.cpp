#include "audio/propagation/surroundings.hpp"

#include "audio/propagation/colouring.hpp"
#include "osier/audio/acoustics.hpp"
#include "osier/scene/dimensions.hpp"

namespace osier::audio {
namespace {

/// The share of a material's dampening that a bounce off it adds.
constexpr float dampening_of_a_bounce = 0.25f;

bool is_carried_by(const World& world, NodeId node, NodeId body) {
    while (node && node != body) node = world.parent(node);
    return static_cast<bool>(node);
}

/// The level behind a wall: the root of `transmission` if it is thin, and falling toward `transmission` as it thickens.
float level_through(const AudioMaterial& material, float metres) {
    return std::pow(material.transmission, 1 - 0.5f / (1 + metres * material.thickness_multiplier));
}

std::optional<Reflection> reflection_of_zone(const World& world, NodeId node) {
    std::optional<Reflection> found;
    with_either<BasicAudioEffectZone>(world, node, [&](const auto& zone) {
        if (!zone.bounce) return;
        Colouring own;
        add_effects(own, zone, 0);
        found = {.node = node,
                 .gain = std::sqrt(std::max(own.echo, own.reverb / 2)),
                 .diffusion = 1,
                 .ignored = zone.audio_mask,
                 .is_zone = true};
    });
    return found;
}

}  // namespace

void Surroundings::refresh(float units_per_metre) {
    units_per_metre_ = units_per_metre;
    physics::find_sound_nodes_at(world, {listener.position, listener.is_flat}, around_listener_);
}

std::optional<Surroundings::Barrier> Surroundings::barrier_of(NodeId node) const {
    if (!world.valid(node) || is_either<BasicAudioEffectZone>(world, node) || is_either<BasicAudioPortal>(world, node))
        return std::nullopt;
    Barrier barrier;
    if (!with_either<BasicAudioMask>(world, node,
                                     [&](const auto& mask) { barrier = {mask.audio_interaction, true}; })) {
        if (is_carried_by(world, listener.camera, node) || is_carried_by(world, listener.followed, node))
            return std::nullopt;
        barrier.material = physics::audio_material_of(world, node);
    }
    return barrier.material.enabled ? std::optional(barrier) : std::nullopt;
}

Course Surroundings::trace_direct(const Emission& emission) {
    // From just behind it, so that an impact on the far side of a wall is behind that wall and not within it.
    const Vec3 from = emission.position + normalize(emission.position - listener.position) * (margin() / 2);
    Course course{.gain = 1};
    begin_path();
    cast(from, listener.position);
    pass(emission, length(listener.position - from), course);
    end_path(emission, course);
    return course;
}

std::optional<Reflection> Surroundings::reflect(Vec3 from, Vec3 way, float reach) {
    std::optional<Reflection> nearest;
    for (const physics::Crossing& crossing : cast(from, from + way * reach)) {
        if (crossing.entry >= reach) break;
        const float distance = crossing.holds_start ? crossing.exit : crossing.entry;
        if (distance >= reach || (crossing.holds_start && crossing.holds_end)) continue;
        std::optional<Reflection> found = reflection_of_zone(world, crossing.node);
        if (const auto barrier = barrier_of(crossing.node); barrier && (barrier->is_mask || !crossing.holds_start)) {
            const AudioMaterial& material = barrier->material;
            found = {.node = crossing.node,
                     .gain = std::sqrt(material.reflection * (1 - material.absorption)),
                     .diffusion = material.diffusion,
                     .dampening = material.low_pass_strength * dampening_of_a_bounce,
                     .ignored = material.audio_mask};
        }
        if (!found) continue;
        found->normal = crossing.holds_start ? crossing.exit_normal : crossing.entry_normal;
        found->point = from + way * distance + found->normal * margin();
        nearest = found;
        reach = distance;
    }
    return nearest;
}

void Surroundings::begin_path() { applied_.clear(); }

std::span<const physics::Crossing> Surroundings::cast(Vec3 from, Vec3 to) {
    ++casts;
    physics::find_crossings(world, {from, listener.is_flat}, {to, listener.is_flat}, crossings_);
    return crossings_;
}

bool Surroundings::pass(const Emission& emission, float reach, Course& course) {
    bool is_clear = true;
    for (const physics::Crossing& crossing : crossings_) {
        if (crossing.entry > reach) break;
        const std::optional<Barrier> barrier = barrier_of(crossing.node);
        if (!barrier) {
            add_zone(crossing.node, false, emission, course);
            continue;
        }
        const AudioMaterial& material = barrier->material;
        const bool holds_end = crossing.holds_end || crossing.exit > reach + margin();
        // A sound in a crate is the crate's own, but a mask may be a whole room.
        const bool is_between = barrier->is_mask ? !(crossing.holds_start && holds_end)
                                                 : !crossing.holds_start && !holds_end &&
                                                       !is_carried_by(world, emission.node, crossing.node);
        const bool only_touches = crossing.exit < margin() || crossing.entry > reach - margin();
        if (!is_between || only_touches || material.audio_mask.intersects({emission.layers})) continue;
        is_clear = false;
        course.gain *= level_through(material, (crossing.exit - crossing.entry) / units_per_metre_);
        course.dampening = mix(course.dampening, 1, material.low_pass_strength);
    }
    return is_clear;
}

void Surroundings::bounce_off(NodeId zone, const Emission& emission, Course& course) {
    add_zone(zone, true, emission, course);
}

void Surroundings::end_path(const Emission& emission, Course& course) {
    // No line crosses a trimesh that holds all of it, and none is cast to a sound that is at the listener.
    for (const NodeId node : around_listener_) add_zone(node, false, emission, course);
}

void Surroundings::add_zone(NodeId node, bool has_bounced, const Emission& emission, Course& course) {
    with_either<BasicAudioEffectZone>(world, node, [&](const auto& zone) {
        if (zone.bounce != has_bounced || std::ranges::contains(applied_, node)) return;
        applied_.push_back(node);
        add_effects(course, zone, emission.layers);
    });
}

}  // namespace osier::audio
