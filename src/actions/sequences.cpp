#include "actions/timed_step.hpp"

namespace osier {
namespace {

class WaitStep final : public Cloned<WaitStep, TimedStep> {
public:
    WaitStep(double duration, Callback callback) : Cloned(duration), callback_(std::move(callback)) {}
    bool reverse() override { return !callback_ && TimedStep::reverse(); }

private:
    void apply(Run& run, double t, double left) override {
        if (t == 1) run.call(callback_, left);
    }

    Callback callback_;
};

class EveryStep final : public Cloned<EveryStep> {
public:
    EveryStep(double interval, Callback callback, double count)
        : interval_(interval), calls_left_(count), callback_(std::move(callback)) {}

    std::optional<double> advance(Run& run, double dt) override {
        waited_ += dt;
        const double due =
            std::clamp(std::floor((waited_ + std::min(time_slack, interval_ / 2)) / interval_), 0.0, calls_left_);
        if (!run.spend(due)) return std::nullopt;
        for (std::size_t call = 1; call <= static_cast<std::size_t>(due); ++call)
            run.call(callback_, waited_ - static_cast<double>(call) * interval_);
        waited_ = std::fma(-due, interval_, waited_);
        calls_left_ -= due;
        return calls_left_ > 0 ? std::nullopt : std::optional(std::max(waited_, 0.0));
    }

    void hash(Hasher& hasher) const override { hasher.add(std::array{interval_, calls_left_, waited_}); }

private:
    double interval_, calls_left_, waited_ = 0;
    Callback callback_;
};

/// Steps in turn or together. One that has ended is dropped from its box.
class GroupStep final : public Cloned<GroupStep> {
public:
    GroupStep(std::vector<StepBox> steps, bool together) : steps_(std::move(steps)), together_(together) {}

    void list_touches(std::vector<Touch>& touches) const override {
        for (const StepBox& step : steps_) step->list_touches(touches);
    }

    std::optional<double> advance(Run& run, double dt) override {
        double least_left = dt;
        for (std::size_t i = first_; i < steps_.size() && !run.has_failed(); ++i) {
            if (!steps_[i].get()) continue;
            const std::optional<double> left = steps_[i]->advance(run, together_ ? dt : least_left);
            if (!left && !together_) break;
            if (!left) continue;
            least_left = std::min(least_left, *left);
            steps_[i] = {};
        }
        while (first_ < steps_.size() && !steps_[first_].get()) ++first_;
        return first_ == steps_.size() ? std::optional(least_left) : std::nullopt;
    }

    void stop(Run& run) override {
        for (const StepBox& step : steps_)
            if (step.get()) step->stop(run);
    }

    void hash(Hasher& hasher) const override {
        hasher.add(first_);
        for (const StepBox& step : steps_)
            if (step.get()) step->hash(hasher);
    }

private:
    std::vector<StepBox> steps_;
    std::size_t first_ = 0;  ///< That has not ended.
    bool together_;
};

Action group(std::span<const Action> actions, bool together) {
    if (actions.empty())
        return fail(ErrorCode::bad_value, together ? "'branches' is empty" : "the sequence has no steps");
    std::size_t depth = 0, size = 1;
    std::vector<StepBox> steps;
    for (const Action& action : actions) {
        if (!action.step) return action;
        depth = std::max(depth, action.depth + 1);
        size += action.size;
        // Each level of nesting is a sequence and the parallel step that holds it.
        if (depth > 2 * limits::action_depth + 2 || size > limits::action_steps)
            return fail(ErrorCode::over_limit,
                        formatted("a sequence may nest at most {} deep, and have at most {} steps",
                                  limits::action_depth, with_thousands(limits::action_steps)));
        steps.emplace_back(**action.step);
    }
    Action whole = GroupStep(std::move(steps), together);
    whole.depth = depth;
    whole.size = size;
    return whole;
}

}  // namespace

Action timer::wait(double duration) { return after(duration, {}); }

Action timer::after(double delay, Callback callback) {
    return unless_failed({Timing(delay).check()}, WaitStep(delay, std::move(callback)));
}

Action timer::every(double interval, Callback callback, std::optional<std::uint64_t> count) {
    if (!(interval > 0 && std::isfinite(interval)))
        return fail(ErrorCode::bad_value, "'interval' takes a finite number above 0");
    if (count == 0u) return fail(ErrorCode::bad_value, "'count' takes a whole number from 1");
    return EveryStep(interval, std::move(callback),
                     count ? static_cast<double>(*count) : std::numeric_limits<double>::infinity());
}

Action parallel(std::span<const Action> branches) { return group(branches, true); }

Sequence& Sequence::then(Action action) {
    actions_.push_back(std::move(action));
    return *this;
}

Sequence::operator Action() const { return group(actions_, false); }

}  // namespace osier
