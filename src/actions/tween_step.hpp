#pragma once

#include "actions/timed_step.hpp"

namespace osier {

/// Takes one property from its value to another.
class TweenStep final : public Cloned<TweenStep, TimedStep> {
public:
    /// What the value given means.
    enum class Goal : std::uint8_t { value, offset, point_to_face };

    TweenStep(NodeId node, std::string property, Value value, const Timing& given, Goal goal = Goal::value)
        : Cloned(given), to(std::move(value)), node_(node), property_(std::move(property)), goal_(goal) {}

    void list_touches(std::vector<Touch>& touches) const override {
        touches.push_back(Touch::of(node_, property_));
        if (goal_ == Goal::point_to_face) touches.push_back({node_, Touch::Part::position});
    }
    void hash(Hasher& hasher) const override;

    /// Whether it is going forward over the whole position or scale of a 3D node, as a batch could.
    [[nodiscard]] bool is_plain() const { return is_plain_ && !backward; }

    Value from, to;

private:
    bool begin(Run& run) override;
    void apply(Run& run, double t, double left) override;
    Result<Value> goal_of(const World& world) const;

    NodeId node_;
    std::string property_;
    Goal goal_;
    Accessor accessor_;
    bool is_plain_ = false;
    std::vector<float> floats_;  ///< For a whole list of them, so that no frame makes a list.
};

}  // namespace osier
