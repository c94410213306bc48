#include "actions/tween_step.hpp"

namespace osier {
namespace {

bool mixes(const Value& value) { return value.as<double>() || !value.components().empty(); }

Value padded(const Value& numbers, std::size_t size) {
    List list = *numbers.as<List>();
    list.resize(size, 0);
    return list;
}

/// Hands a callback the value of some keys, eased as a whole by its timing.
class ValueStep final : public Cloned<ValueStep, TimedStep> {
public:
    ValueStep(std::vector<Key> keys, const Timing& given, Callback callback)
        : Cloned(given),
          keys_(std::make_shared<const std::vector<Key>>(std::move(keys))),
          callback_(std::move(callback)) {}

    void hash(Hasher& hasher) const override {
        TimedStep::hash(hasher);
        for (const Key& key : *keys_) hasher.add_value(key.value);
    }

private:
    bool begin(Run&) override { return cover(distance_between(keys_->front().value, keys_->back().value)), true; }
    void apply(Run& run, double t, double left) override {
        run.call(callback_, left, sample_keys(*keys_, t * keys_->back().time));
    }

    std::shared_ptr<const std::vector<Key>> keys_;
    Callback callback_;
};

Result<void> check_alike(std::span<const Key> keys, std::string_view name) {
    for (const Key& key : keys) {
        if (auto finite = check_finite(key.value, name); !finite) return finite;
        if (!mixes(key.value) || key.value.kind_name() != keys[0].value.kind_name())
            return fail(ErrorCode::bad_value,
                        formatted("'{}' takes values of one kind that can be mixed, not {} and {}", name,
                                  keys[0].value.kind_name(), key.value.kind_name()));
    }
    return {};
}

Action make_tween(NodeId node, std::string property, Value value, const Timing& timing, std::string_view name,
                  TweenStep::Goal goal = TweenStep::Goal::value) {
    const ActionClock clock = clock_for(node, property);
    const Result<void> finite = check_finite(value, name);
    return unless_failed({finite, timing.check()},
                         {TweenStep(node, std::move(property), std::move(value), timing, goal), clock});
}

}  // namespace

Result<Value> TweenStep::goal_of(const World& world) const {
    Value wanted = to;
    if (goal_ == Goal::point_to_face) {
        const Vec3 way = *to.as<Vec3>() - world.world_position(node_);
        if (length(way) < 1e-6f) return fail(ErrorCode::bad_value, "the point to look at is where the node is");
        const Affine3 above = frame_of(world, node_);
        wanted = world.is_3d(node_) ? conjugate(Transform3D::from_matrix(above).rotation) * look_rotation(way)
                                    : facing(world, node_, inverse(above).direction(way));
    }
    Result<Value> goal = accessor_.canonical(world, wanted);
    if (!goal) return goal;
    if (goal_ == Goal::offset)
        return from.as<Vec3>() ? Value(*from.as<Vec3>() + *goal->as<Vec3>())
                               : Value(*from.as<Vec2>() + *goal->as<Vec2>());
    // An angle that was worked out from a direction or a quaternion is reached by the shorter way.
    if (from.as<double>() && !to.as<double>() && goal->as<double>())
        return *from.as<double>() + std::remainder(*goal->as<double>() - *from.as<double>(), 2 * std::numbers::pi);
    return goal;
}

bool TweenStep::begin(Run& run) {
    const Result<void> bound =
        Accessor::bind(run.world, node_, property_)
            .and_then([&](Accessor accessor) { return (accessor_ = std::move(accessor)).get(run.world); })
            .and_then([&](Value start) { return from = std::move(start), goal_of(run.world); })
            .transform([&](Value goal) { to = std::move(goal); });
    if (!run.check(bound)) return false;
    if (accessor_.is_whole_field() && accessor_.field().set_floats) {
        floats_.resize(std::max(from.as<List>()->size(), to.as<List>()->size()));
        from = padded(from, floats_.size());
        to = padded(to, floats_.size());
    }
    is_plain_ = accessor_.is_whole_field() && run.world.is_3d(node_) &&
                (accessor_.field().name == "position" || accessor_.field().name == "scale");
    cover(distance_between(from, to));
    return true;
}

void TweenStep::apply(Run& run, double t, double) {
    const double eased = ease(timing.easing, t);
    const Field& field = accessor_.field();
    if (!floats_.empty()) {
        for (const auto& [mixed, a, b] : std::views::zip(floats_, *from.as<List>(), *to.as<List>()))
            mixed = static_cast<float>(
                std::clamp(std::lerp(*a.as<double>(), *b.as<double>(), eased), field.range.low, field.range.high));
        field.set_floats(run.world, node_, floats_);
    } else if (mixes(from) || t == 0 || t == 1) {
        set_mixed(run, accessor_, extrapolate(from, to, eased));
    }
}

void TweenStep::hash(Hasher& hasher) const {
    TimedStep::hash(hasher);
    hasher.add_text(property_);
    hasher.add_value(from);
    hasher.add_value(to);
}

Action tween::to(NodeId node, std::string property, Value value, const Timing& timing) {
    return make_tween(node, std::move(property), std::move(value), timing, "value");
}
Action tween::move(NodeId node, Vec3 position, const Timing& timing) {
    return make_tween(node, "position", position, timing, "position");
}
Action tween::rotate(NodeId node, Quat rotation, const Timing& timing) {
    return make_tween(node, "rotation", rotation, timing, "rotation");
}
Action tween::scale(NodeId node, Vec3 scale, const Timing& timing) {
    return make_tween(node, "scale", scale, timing, "scale");
}

Action tween::value(Value from, Value to, const Timing& timing, Callback on_value) {
    const std::vector<Key> keys{{0, std::move(from), timing.easing}, {1, std::move(to)}};
    return unless_failed({check_finite(keys[0].value, "from"), check_alike(keys, "to"), timing.check()},
                         ValueStep(keys, timing, std::move(on_value)));
}

Action tween::keys(std::vector<Key> keys, Callback on_value) {
    if (keys.size() < 2 || keys[0].time != 0)
        return fail(ErrorCode::bad_value, "'keys' takes two or more, of which the first is at time 0");
    const Result<void> timed = check_key_times(keys), alike = check_alike(keys, "keys");
    const double duration = keys.back().time;
    return unless_failed({timed, alike}, ValueStep(std::move(keys), duration, std::move(on_value)));
}

Action movement::move_by(NodeId node, Vec3 offset, const Timing& timing) {
    return make_tween(node, "position", offset, timing, "offset", TweenStep::Goal::offset);
}
Action movement::look_at(NodeId node, Vec3 point, const Timing& timing) {
    return make_tween(node, "rotation", point, timing, "point", TweenStep::Goal::point_to_face);
}
Action effects::fade(NodeId node, float opacity, const Timing& timing) {
    return make_tween(node, "Opacity", opacity, timing, "opacity");
}

}  // namespace osier
