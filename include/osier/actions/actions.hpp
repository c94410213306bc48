#pragma once

#include "osier/actions/operation.hpp"
#include "osier/actions/path.hpp"

// Actions, to be started with `play`:
//
//     play(world, Sequence().move(door, {10, 5, 0}, {1, Ease::out_cubic}).wait(2).call([] { … })).on_finished(…);
//
// Positions, rotations and scales are relative to the parent, and a 2D node takes the part in its plane. Times are in
// seconds. A start value is read when the action first advances.
namespace osier {

/// How long a change takes, and its curve: `1.5`, `{1.5, Ease::out_quad}` or `Timing::at_speed(5)`.
struct Timing {
    Timing(double seconds = 0, Ease curve = Ease::linear) : duration(seconds), easing(curve) {}
    /// In units, or radians, a second, which gives the duration once the distance is known.
    static Timing at_speed(double speed, Ease curve = Ease::linear) {
        Timing timing(0, curve);
        timing.speed = speed;
        return timing;
    }

    [[nodiscard]] Result<void> check() const;

    double duration;
    std::optional<double> speed;
    Ease easing;
};

namespace tween {

/// Any property that an Accessor takes. One that cannot be mixed, such as a flag, changes at the end.
[[nodiscard]] Action to(NodeId node, std::string property, Value value, const Timing& timing);
[[nodiscard]] Action move(NodeId node, Vec3 position, const Timing& timing);
[[nodiscard]] Action rotate(NodeId node, Quat rotation, const Timing& timing);
[[nodiscard]] Action scale(NodeId node, Vec3 scale, const Timing& timing);
/// Hands each frame's value to a callback.
[[nodiscard]] Action value(Value from, Value to, const Timing& timing, Callback on_value);
/// The same for two or more keys, of which the first is at time 0.
[[nodiscard]] Action keys(std::vector<Key> keys, Callback on_value);

}  // namespace tween

namespace movement {

[[nodiscard]] Action move_by(NodeId node, Vec3 offset, const Timing& timing);
/// Turns -Z, or in 2D +X, to a point of the world. The aim is taken once.
[[nodiscard]] Action look_at(NodeId node, Vec3 point, const Timing& timing = {});
/// Closes in on where the target is now, plus an offset in the world's axes, and ends when it gets there.
[[nodiscard]] Action follow(NodeId node, NodeId target, const Timing& timing, Vec3 offset = {});
/// Circles from +X toward +Z, or in 2D toward +Y.
[[nodiscard]] Action orbit(NodeId node, Vec3 centre, float radius, double turns, const Timing& timing);

struct Travel {
    Timing timing;  ///< Of one pass. A duration is shared equally by the segments, and a speed by length.
    bool loop = false;
    bool ping_pong = false;   ///< Every other pass goes back.
    bool orient = false;      ///< Faces the way that it is going.
    std::size_t repeats = 0;  ///< Passes after the first.
};
[[nodiscard]] Action along(NodeId node, const Path& path, const Travel& travel);

}  // namespace movement

namespace timer {

[[nodiscard]] Action wait(double duration);
[[nodiscard]] Action after(double delay, Callback callback);
/// First after one interval, and for ever without a count. A long frame brings several calls.
[[nodiscard]] Action every(double interval, Callback callback, std::optional<std::uint64_t> count = {});

}  // namespace timer

/// All but `fade` end where they began, even if they overlap or are cancelled.
namespace effects {

[[nodiscard]] Action fade(NodeId node, float opacity, const Timing& timing);
/// Takes any property to a value and back, with that timing each way.
[[nodiscard]] Action there_and_back(NodeId node, std::string property, Value value, const Timing& timing);
/// Tints the node and covers it with the colour, so that white shows too.
[[nodiscard]] Action flash(NodeId node, Color color, const Timing& timing);
[[nodiscard]] Action pulse(NodeId node, Vec3 scale, const Timing& timing);
[[nodiscard]] Action shake(NodeId node, float strength, const Timing& timing);

}  // namespace effects

/// Starts them together, and ends with the longest.
[[nodiscard]] Action parallel(std::span<const Action> branches);

/// Actions one after another, on the owner's clock. Time that one leaves over goes to the next.
class Sequence {
public:
    Sequence& then(Action action);
    Sequence& move(NodeId node, Vec3 position, const Timing& timing) {
        return then(tween::move(node, position, timing));
    }
    Sequence& to(NodeId node, std::string property, Value value, const Timing& timing) {
        return then(tween::to(node, std::move(property), std::move(value), timing));
    }
    Sequence& wait(double duration) { return then(timer::wait(duration)); }
    /// Queues the callback, and goes on in the same frame.
    Sequence& call(Callback callback) { return then(timer::after(0, std::move(callback))); }
    Sequence& parallel(const std::vector<Action>& branches) { return then(osier::parallel(branches)); }

    operator Action() const;

private:
    std::vector<Action> actions_;
};

namespace smooth {

/// 0 if `a` and `b` are the same. It is not clamped.
[[nodiscard]] constexpr double inverse_lerp(double a, double b, double x) { return a == b ? 0 : (x - a) / (b - a); }

struct Damped {
    double value = 0, velocity = 0;
};
/// A critically damped spring, solved exactly, so that the frame rate doesn't matter.
[[nodiscard]] inline Damped damp(Damped now, double target, double smooth_time, double dt) {
    const double omega = 2 / std::max(smooth_time, 1e-4), away = now.value - target;
    const double push = (now.velocity + omega * away) * dt, decay = std::exp(-omega * dt);
    return {target + (away + push) * decay, (now.velocity - omega * push) * decay};
}

}  // namespace smooth

}  // namespace osier
