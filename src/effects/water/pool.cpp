#include "effects/water/pool.hpp"

namespace osier::water {

Pool::Pool(std::span<const Basin* const> linked, std::vector<draw::Ripple>& ripples, std::uint64_t tick)
    : linked_(linked),
      own_(*linked[0]),
      ripples_(ripples),
      tick_(tick),
      most_ripples_((own_.is_flat ? draw::Water::most_flat_ripples / 4 : 256) *
                    (std::to_underlying(own_.node->quality) + 1uz)) {
    collider = own_.collider();
    bounds = own_.bounds();
    is_2d = own_.is_flat;
    ripples.reserve(most_ripples_);
}

std::optional<physics::Fluid::Sample> Pool::sample(const Collider& body, Vec3 centre, float radius) const {
    const Vec2 place = own_.place_of(centre);
    const float y = centre.y / own_.per_metre;
    const auto holds = [&](const Basin& basin) {
        const float under = basin.sheet.dome > 0 ? basin.sheet.level - height_of(basin.sheet, place) : 0;
        return !basin.is_suspended && body.meets(basin.collider()) && inside(basin.sheet, place) >= 0 &&
               y >= basin.sheet.floor + under;
    };
    if (!holds(own_)) return std::nullopt;
    Sample found{.density = 0};
    float weights = 0, flow_weights = 0;
    for (const Basin* basin : linked_) {
        if (!holds(*basin)) continue;
        // Where several are joined, the highest acts for all, and of equals the first.
        if (std::pair(basin->sheet.level, own_.id) > std::pair(own_.sheet.level, basin->id)) return std::nullopt;
        if (!own_.is_level_with(*basin) && y > basin->sheet.level) continue;
        const float weight = presence(basin->sheet, place) + 1e-6f,
                    flow_weight = weight * basin->node->flow_transfer + 1e-12f;
        found.density += basin->node->buoyancy * weight;
        found.drag += basin->node->drag * weight;
        found.flow = found.flow + Vec3{basin->flow.x, basin->rise, basin->flow.y} * flow_weight;
        weights += weight;
        flow_weights += flow_weight;
    }
    found.density /= weights;
    found.drag /= weights;
    found.flow = found.flow * (own_.per_metre / flow_weights);

    // A body rides what is under all of it, and so ignores the waves that are smaller than it.
    const float reach = std::max(0.7f * radius / own_.per_metre, 0.01f);
    const float left = height_of(linked_, place - Vec2{reach, 0}), right = height_of(linked_, place + Vec2{reach, 0});
    const float back = is_2d ? (left + right) / 2 : height_of(linked_, place - Vec2{0, reach});
    const float front = is_2d ? back : height_of(linked_, place + Vec2{0, reach});
    found.level = (left + right + back + front) / 4 * own_.per_metre;
    found.normal = normalize(Vec3{left - right, 2 * reach, back - front});
    return found;
}

void Pool::add_ripple(Vec2 place, float radius, float strength) {
    strength *= own_.node->wake_strength;
    if (!(strength > 0)) return;
    const draw::Ripple ripple{place, std::clamp(radius, 0.1f, 20.0f), std::min(strength, 3.0f)};
    if (ripples_.size() < most_ripples_)
        ripples_.push_back(ripple);
    else
        *std::ranges::min_element(ripples_, {}, &draw::Ripple::strength) = ripple;
}

void Pool::meet(const Wader& wader) {
    constexpr float slowest = 0.35f, splashing = 3;  // Metres a second.
    const float speed = wader.speed / own_.per_metre;
    if (speed > slowest && is_due(wader.body, speed > splashing ? 4 : 12))
        add_ripple(own_.place_of(wader.position), wader.radius / own_.per_metre,
                   std::min((speed - slowest) * 0.2f, 0.8f));
}

void Pool::stir(const physics::Stir& stir) {
    if (stir.centre.is_2d != is_2d || !stir.collider.meets(collider) || !(stir.is_pulse || is_due(stir.emitter, 15)))
        return;
    const Vec2 place = own_.place_of(stir.centre.xyz);
    const float radius = stir.radius / own_.per_metre;
    const float nearness = 1 - std::abs(stir.centre.xyz.y / own_.per_metre - own_.sheet.level) / radius;
    if (nearness > 0 && inside(own_.sheet, place) > -radius)
        add_ripple(place, radius * nearness / 4,
                   nearness * std::log1p(std::abs(stir.strength) / own_.per_metre) * (stir.is_pulse ? 0.8f : 0.25f));
}

void Pool::age(float dt) {
    const float kept = std::pow(own_.node->damping, 60 * dt);
    for (draw::Ripple& ripple : ripples_)
        ripple = {ripple.place + own_.flow * dt, ripple.radius, ripple.strength * kept, ripple.age + dt};
    std::erase_if(ripples_, [](const draw::Ripple& ripple) {
        return ripple.age >= draw::Ripple::longest_life || ripple.strength < 0.002f;
    });
}

}  // namespace osier::water
