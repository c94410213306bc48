#include "puppet/pendulum.hpp"

namespace osier::puppet {
namespace {

/// In seconds.
constexpr double longest_update = 10, longest_step = 0.01;

/// One classical Runge-Kutta step. One whose result is not finite is undone.
template <std::size_t N>
std::array<double, N> integrate(const std::array<double, N>& start, double dt, const auto& slope_at) {
    const auto along = [&](const std::array<double, N>& slope, double time) {
        std::array<double, N> moved = start;
        for (std::size_t i = 0; i < N; ++i) moved[i] += slope[i] * time;
        return moved;
    };
    const auto a = slope_at(start), b = slope_at(along(a, dt / 2)), c = slope_at(along(b, dt / 2));
    auto slope = slope_at(along(c, dt));
    for (std::size_t i = 0; i < N; ++i) slope[i] = (a[i] + 2 * (b[i] + c[i]) + slope[i]) / 6;
    const std::array<double, N> end = along(slope, dt);
    const auto fits = [](double number) { return std::abs(number) <= std::numeric_limits<float>::max(); };
    return std::ranges::all_of(end, fits) ? end : start;
}

double distance_of(double x, double y) { return std::sqrt(x * x + y * y); }

}  // namespace

Pendulum::Pendulum(const SimplePhysics& of, const Channels& channels, double puppet_gravity, Vec2 from)
    : node(of),
      anchor(from),
      output_scale{channels[Channel::output_scale_x], channels[Channel::output_scale_y]},
      gravity(channels[Channel::gravity] * puppet_gravity),
      length(channels[Channel::length]),
      angle_drag(2 * channels[Channel::angle_damping] * std::sqrt(gravity / length)),
      stiffness(std::pow(2 * std::numbers::pi * channels[Channel::frequency], 2)),
      length_drag(4 * std::numbers::pi * channels[Channel::frequency] * channels[Channel::length_damping]) {}

void Pendulum::swing(Bob& bob, double dt) const {
    const auto slope_at = [&](const std::array<double, 2>& now) {
        return std::array{now[1], -gravity / length * std::sin(now[0]) - angle_drag * now[1]};
    };
    const auto [angle, speed] =
        integrate(std::array{std::atan2(anchor.x - bob.x, bob.y - anchor.y), bob.speed_x}, dt, slope_at);
    bob.x = anchor.x - length * std::sin(angle);
    bob.y = anchor.y + length * std::cos(angle);
    bob.speed_x = speed;
}

void Pendulum::bounce(Bob& bob, double dt) const {
    const auto slope_at = [&](const std::array<double, 4>& now) {
        const auto [x, y, vx, vy] = now;
        const double reach = distance_of(x - anchor.x, y - anchor.y);
        const double nx = reach > 0 ? (x - anchor.x) / reach : 0, ny = reach > 0 ? (y - anchor.y) / reach : 0;
        const double across = vx * ny + vy * nx, along = vy * ny - vx * nx;
        const double pull = stiffness * (reach - length) + gravity;
        // The last term of each has no damping factor in Inochi2D, and riggers have tuned against that.
        return std::array{vx, vy, -nx * pull - angle_drag * across * ny - along * nx,
                          gravity - ny * pull - length_drag * along * ny + across * nx};
    };
    std::tie(bob.x, bob.y, bob.speed_x, bob.speed_y) =
        integrate(std::array{bob.x, bob.y, bob.speed_x, bob.speed_y}, dt, slope_at);
}

double Pendulum::advance(Bob& bob, double dt) const {
    // An anchor that has been scaled out of all measure would leave the bob lost for good.
    if (!std::isfinite(anchor.x + anchor.y + length)) return 0;
    const bool is_rigid = node.model == SimplePhysics::Model::pendulum;
    double fastest = 0;
    for (double left = std::min(dt, longest_update); true; left -= longest_step) {
        const double step = std::min(left, longest_step);
        is_rigid ? swing(bob, step) : bounce(bob, step);
        fastest = std::max(fastest, is_rigid ? std::abs(bob.speed_x * length) : distance_of(bob.speed_x, bob.speed_y));
        if (left <= longest_step) return fastest;
    }
}

Vec2 Pendulum::output(const Bob& bob, const Affine3& into_node) const {
    const Vec3 local = into_node.point({static_cast<float>(bob.x), static_cast<float>(bob.y), 0});
    const double reach = distance_of(local.x, local.y),
                 stretch = distance_of(bob.x - anchor.x, bob.y - anchor.y) / length;
    const double x = reach > 0 ? local.x / reach : 0, y = reach > 0 ? local.y / reach : 0;
    using enum SimplePhysics::MapMode;
    const bool is_polar = node.map_mode == angle_length || node.map_mode == length_angle;
    Vec2 pair{static_cast<float>(is_polar ? std::atan2(-x, y) / std::numbers::pi : stretch * x),
              static_cast<float>(is_polar ? stretch : 1 - stretch * y)};
    if (node.map_mode == length_angle || node.map_mode == yx) pair = {pair.y, pair.x};
    pair = pair * output_scale;
    return {std::isfinite(pair.x) ? pair.x : 0, std::isfinite(pair.y) ? pair.y : 0};
}

}  // namespace osier::puppet
