#pragma once

#include "osier/actions/ease.hpp"

// What the plain curves and the vector ones share. Every curve is made from its family's In form.
namespace osier::easing {

enum class Family : std::uint8_t { sine, quad, cubic, quart, quint, expo, circ, back, elastic, bounce };
enum class Form : std::uint8_t { in, out, in_out };

// For any curve but Linear.
constexpr Family family_of(Ease curve) { return static_cast<Family>((std::to_underlying(curve) - 1) / 3); }
constexpr Form form_of(Ease curve) { return static_cast<Form>((std::to_underlying(curve) - 1) % 3); }

constexpr double back_overshoot(Form form) { return form == Form::in_out ? 1.70158 * 1.525 : 1.70158; }
constexpr double elastic_period(Form form) { return form == Form::in_out ? 0.45 : 0.3; }

/// OutBounce is `floor + gain × (t - centre)²`, for the first arc that `t` is not beyond.
struct Arc {
    double end, centre, floor;
};
inline constexpr double bounce_gain = 7.5625;
inline constexpr std::array<Arc, 4> bounce_arcs{
    {{1 / 2.75, 0, 0}, {2 / 2.75, 1.5 / 2.75, 0.75}, {2.5 / 2.75, 2.25 / 2.75, 0.9375}, {2, 2.625 / 2.75, 0.984375}}};

}  // namespace osier::easing
