#include "actions/timed_step.hpp"

namespace osier {
namespace {

/// Borrows a property, and puts it back however it ends. What anything else writes meanwhile becomes the value to go
/// back to.
class EffectStep : public TimedStep {
public:
    EffectStep(NodeId node, std::string property, const Timing& given)
        : TimedStep(given), target(node), path(std::move(property)) {}

    void list_touches(std::vector<Touch>& touches) const override { touches.push_back(Touch::of(target, path)); }
    bool reverse() override { return false; }
    void stop(Run& run) override { end(run); }
    void hash(Hasher& hasher) const override {
        TimedStep::hash(hasher);
        hasher.add_text(path);
        hasher.add_value(rest);
    }

protected:
    bool begin(Run& run) override {
        const Result<Value> current = Accessor::bind(run.world, target, path).and_then([&](Accessor bound) {
            return (accessor = std::move(bound)).get(run.world);
        });
        if (!run.check(current)) return false;
        // Effects that spell one property differently must still find each other.
        Hasher hasher;
        hasher.add_text(accessor.is_whole_field() ? accessor.field().name : lower_ascii(path));
        key_ = hasher.digest();
        ++catch_up(run).users;
        return is_borrowing_ = true;
    }

    void apply(Run& run, double t, double) final {
        Run::Loan& loan = catch_up(run);
        show(run, t);
        loan.written = accessor.get(run.world).value_or(Value{});
    }

    void end(Run& run) override {
        if (!std::exchange(is_borrowing_, false)) return;
        Run::Loan& loan = catch_up(run);
        std::ignore = accessor.set(run.world, loan.written = rest);
        if (--loan.users == 0) run.end_loan(target, key_);
    }

    virtual void show(Run& run, double t) = 0;

    Accessor accessor;
    Value rest;
    NodeId target;
    std::string path;

private:
    Run::Loan& catch_up(Run& run) {
        Run::Loan& loan = run.loan(target, key_);
        if (const Result<Value> current = accessor.get(run.world); current && *current != loan.written)
            loan.rest = loan.written = *current;
        rest = loan.rest;
        return loan;
    }

    std::uint64_t key_ = 0;
    bool is_borrowing_ = false;
};

class ThereAndBackStep final : public Cloned<ThereAndBackStep, EffectStep> {
public:
    ThereAndBackStep(NodeId node, std::string property, Value peak, const Timing& given)
        : Cloned(node, std::move(property), given), peak_(std::move(peak)) {}

private:
    bool begin(Run& run) override {
        if (!EffectStep::begin(run)) return false;
        const Result<Value> peak = accessor.canonical(run.world, peak_);
        if (!run.check(peak)) return false;
        peak_ = *peak;
        cover(distance_between(rest, peak_));
        timing.duration *= 2;
        return true;
    }

    void show(Run& run, double t) override {
        Value value = t < 0.5 ? extrapolate(rest, peak_, ease(timing.easing, 2 * t))
                              : extrapolate(peak_, rest, ease(timing.easing, 2 * t - 1));
        // A colour that cannot be seen has no hue to pass through.
        if (const Color *start = rest.as<Color>(), *peak = peak_.as<Color>(); start && peak && start->a == 0)
            value = Color{peak->r, peak->g, peak->b, value.as<Color>()->a};
        set_mixed(run, accessor, value);
    }

    Value peak_;
};

class ShakeStep final : public Cloned<ShakeStep, EffectStep> {
public:
    ShakeStep(NodeId node, float strength, const Timing& given)
        : Cloned(node, "position", given), strength_(strength) {}

private:
    bool begin(Run& run) override {
        // A node that works out its own place, as a 2D camera does, has a field for this.
        if (run.world.type_of(target)->find_field("shake_offset")) path = "shake_offset";
        return EffectStep::begin(run);
    }

    void show(Run& run, double t) override {
        const auto wave = [&](double rate) { return static_cast<float>(std::sin(37 * elapsed * rate)); };
        const std::span<const float> start = rest.components();
        const Vec3 offset =
            Vec3{wave(1), wave(1.37), wave(0.73)} * (strength_ * static_cast<float>(1 - ease(timing.easing, t)));
        if (path != "position")
            set_mixed(run, accessor, Vec2{start[0] + offset.x, start[1] + offset.y});
        else if (start.size() >= 2)
            set_position(run.world, accessor.node(), Vec3{start[0], start[1], start.back()} + offset);
    }

    float strength_;
};

}  // namespace

Action effects::there_and_back(NodeId node, std::string property, Value value, const Timing& timing) {
    const Result<void> finite = check_finite(value, "value");
    const ActionClock clock = clock_for(node, property);
    return unless_failed({finite, timing.check()},
                         {ThereAndBackStep(node, std::move(property), std::move(value), timing), clock});
}

Action effects::flash(NodeId node, Color color, const Timing& timing) {
    Action both = parallel(
        std::array{there_and_back(node, "Color", color, timing), there_and_back(node, "overlay", color, timing)});
    both.clock = ActionClock::of(node);
    return both;
}

Action effects::pulse(NodeId node, Vec3 scale, const Timing& timing) {
    return there_and_back(node, "scale", scale, timing);
}

Action effects::shake(NodeId node, float strength, const Timing& timing) {
    if (timing.speed) return fail(ErrorCode::bad_value, "a shake takes a duration, not a speed");
    return unless_failed({check_finite(strength, "strength"), timing.check()},
                         {ShakeStep(node, strength, timing), ActionClock::of(node)});
}

}  // namespace osier
