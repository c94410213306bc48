#pragma once

#include "osier/actions/actions.hpp"

namespace osier {

/// A step that shows one moment of a span of time, and so can be turned back.
class TimedStep : public Step {
public:
    explicit TimedStep(const Timing& given) : timing(given) {}

    std::optional<double> advance(Run& run, double dt) final;
    bool reverse() override { return backward = !backward, true; }
    [[nodiscard]] std::optional<double> progress() const final;
    void hash(Hasher& hasher) const override;

    Timing timing;
    double elapsed = 0;
    bool has_begun = false, backward = false;

protected:
    /// Reads start values, and may set the duration. False if it has failed the run.
    virtual bool begin(Run& /*run*/) { return true; }
    /// `t` goes from 0 to 1, with no easing.
    virtual void apply(Run& run, double t, double left) = 0;
    virtual void end(Run& /*run*/) {}

    /// Gives the duration, if the timing is a speed.
    void cover(double distance) { timing.duration = timing.speed ? distance / *timing.speed : timing.duration; }
};

/// Between two numbers, vectors, colours or lists of numbers; in radians between rotations.
[[nodiscard]] double distance_between(const Value& a, const Value& b);

/// The action, unless one of the checks has failed.
[[nodiscard]] Action unless_failed(std::initializer_list<Result<void>> checks, Action action);

/// The clock of an action on a property: the node's own, unless the property sets that clock's pace.
[[nodiscard]] ActionClock clock_for(NodeId node, std::string_view property);
/// Writes a value between two others, rounded if the field holds whole numbers.
void set_mixed(Run& run, const Accessor& property, const Value& value);

/// A node's local position, with z = 0 in 2D. Fails the run if it has none.
[[nodiscard]] std::optional<Vec3> position_of(Run& run, NodeId node);
/// For a node that has one.
void set_position(World& world, NodeId node, Vec3 position);
/// The rotation that faces a node along a direction: a quaternion, or in 2D an angle.
[[nodiscard]] Value facing(const World& world, NodeId node, Vec3 direction);

}  // namespace osier
