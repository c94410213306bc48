#include "actions/timed_step.hpp"

namespace osier {
namespace {

class FollowStep final : public Cloned<FollowStep, TimedStep> {
public:
    FollowStep(NodeId node, NodeId target, Vec3 offset, const Timing& given)
        : Cloned(given), node_(node), target_(target), offset_(offset) {}

    void list_touches(std::vector<Touch>& touches) const override {
        touches.append_range(std::array<Touch, 2>{{{node_, Touch::Part::position}, {target_, Touch::Part::position}}});
    }
    bool reverse() override { return false; }
    void hash(Hasher& hasher) const override {
        TimedStep::hash(hasher);
        hasher.add(std::array{start_, offset_});
    }

private:
    [[nodiscard]] Vec3 goal(const World& world) const {
        return inverse(frame_of(world, node_)).point(world.world_position(target_) + offset_);
    }

    bool begin(Run& run) override {
        start_ = position_of(run, node_).value_or(Vec3{});
        cover(length(goal(run.world) - start_));
        return !run.has_failed() && position_of(run, target_);
    }
    void apply(Run& run, double t, double) override {
        set_position(run.world, node_, *extrapolate(start_, goal(run.world), ease(timing.easing, t)).as<Vec3>());
    }

    NodeId node_, target_;
    Vec3 offset_, start_;
};

class OrbitStep final : public Cloned<OrbitStep, TimedStep> {
public:
    OrbitStep(NodeId node, Vec3 centre, float radius, double turns, const Timing& given)
        : Cloned(given), node_(node), centre_(centre), radius_(radius), angle_(2 * std::numbers::pi * turns) {}

    void list_touches(std::vector<Touch>& touches) const override { touches.push_back({node_, Touch::Part::position}); }
    void hash(Hasher& hasher) const override {
        TimedStep::hash(hasher);
        hasher.add(centre_);
        hasher.add(std::array<double, 2>{radius_, angle_});
    }

private:
    bool begin(Run& run) override { return cover(std::abs(angle_ * radius_)), position_of(run, node_).has_value(); }
    void apply(Run& run, double t, double) override {
        const double angle = angle_ * ease(timing.easing, t);
        const auto across = static_cast<float>(std::cos(angle)), along = static_cast<float>(std::sin(angle));
        set_position(run.world, node_,
                     centre_ + (run.world.is_3d(node_) ? Vec3{across, 0, along} : Vec3{across, along, 0}) * radius_);
    }

    NodeId node_;
    Vec3 centre_;
    float radius_;
    double angle_;
};

}  // namespace

Action movement::follow(NodeId node, NodeId target, const Timing& timing, Vec3 offset) {
    return unless_failed({timing.check(), check_finite(offset, "offset")},
                         {FollowStep(node, target, offset, timing), ActionClock::of(node)});
}

Action movement::orbit(NodeId node, Vec3 centre, float radius, double turns, const Timing& timing) {
    return unless_failed(
        {timing.check(), check_finite(centre, "centre"), check_finite(radius, "radius"), check_finite(turns, "turns")},
        {OrbitStep(node, centre, radius, turns, timing), ActionClock::of(node)});
}

}  // namespace osier
