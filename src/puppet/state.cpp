#include "puppet/rig.hpp"

namespace osier::puppet {
namespace {

/// Bobs that have been still for this many seconds are not merely at the end of a swing.
constexpr double calm_enough = 0.25;

Channels channels_of(const Node& node) {
    Channels channels;
    const auto put = [&](Channel first, std::initializer_list<float> numbers) {
        std::ranges::copy(numbers, &channels[first]);
    };
    const auto& [translation, rotation, scale] = node.transform;
    put(Channel::zsort, {node.zsort, translation.x, translation.y, translation.z, rotation.x, rotation.y, rotation.z});
    put(Channel::scale_x, {scale.x, scale.y});
    if (const auto* own = dynamic_cast<const Shading*>(&node)) {
        put(Channel::screen_tint_r, {own->screen_tint.x, own->screen_tint.y, own->screen_tint.z});
        put(Channel::opacity, {own->opacity, own->tint.x, own->tint.y, own->tint.z});
    }
    if (const auto* own = dynamic_cast<const SimplePhysics*>(&node)) {
        put(Channel::length, {own->length});
        put(Channel::gravity, {own->gravity, own->frequency, own->angle_damping, own->length_damping,
                               own->output_scale.x, own->output_scale.y});
    }
    return channels;
}

}  // namespace

Vec3 Channels::three_from(Channel first) const {
    const std::size_t at = std::to_underlying(first);
    return {values[at], values[at + 1], values[at + 2]};
}

Transform Channels::transform() const {
    return {three_from(Channel::translation_x),
            three_from(Channel::rotation_x),
            {(*this)[Channel::scale_x], (*this)[Channel::scale_y]}};
}

State::State(std::shared_ptr<const Rig> of) : rig(std::move(of)) {
    const Rig::Tables& tables = rig->tables();
    for (const Parameter& parameter : rig->model().parameters) values.push_back(parameter.defaults);
    applied.resize(tables.applications.size());
    std::vector<Affine3> matrices;
    for (const auto& [node, entry] : std::views::zip(tables.nodes, tables.entries)) {
        channels.push_back(channels_of(*node));
        enabled.push_back(node->enabled ? 1 : 0);
        const Affine3 local = node->transform.matrix();
        matrices.push_back(entry.parent == absent ? local : matrices[entry.is_locked ? 0 : entry.parent] * local);
        if (entry.kind == Rig::Tables::Entry::Kind::path)
            joints.append_range(static_cast<const PathDeform*>(node)->joints);
        if (entry.kind != Rig::Tables::Entry::Kind::physics || entry.own == absent) continue;
        const auto& physics = *static_cast<const SimplePhysics*>(node);
        const Vec3 anchor = physics.local_only ? node->transform.translation : matrices.back().origin();
        bobs.emplace_back(anchor.x, double{anchor.y} + physics.length);
    }
}

void State::set_play(const Play& play) {
    const auto place = std::ranges::lower_bound(plays, play.serial, {}, &Play::serial);
    if (place != plays.end() && place->serial == play.serial)
        *place = play;
    else
        plays.insert(place, play);
    stir();
}

void State::end_play(std::uint64_t serial) {
    if (std::erase_if(plays, [&](const Play& play) { return play.serial == serial; }) > 0) stir();
}

std::span<Vec2> State::joints_of(std::uint32_t node) {
    const auto* path = dynamic_cast<const PathDeform*>(rig->nodes()[node]);
    return path ? std::span(joints).subspan(rig->tables().entries[node].own, path->joints.size()) : std::span<Vec2>();
}

bool State::is_at_rest() const {
    return !is_stirred && rig->tables().sines.empty() && (bobs.empty() || !has_physics || calm_time >= calm_enough);
}

}  // namespace osier::puppet
