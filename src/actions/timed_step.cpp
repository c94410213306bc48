#include "actions/timed_step.hpp"

namespace osier {

Result<void> Timing::check() const {
    if (speed && !(*speed > 0 && std::isfinite(*speed)))
        return fail(ErrorCode::bad_value, "'speed' takes a finite number above 0");
    if (!(duration >= 0 && std::isfinite(duration)))
        return fail(ErrorCode::bad_value, "'duration' takes a finite number from 0");
    return {};
}

Touch Touch::of(NodeId node, std::string_view property) {
    const std::string_view name = property.substr(0, property.find_first_of(".["));
    if (equal_ignoring_case(name, "position")) return {node, Part::position};
    return {node, equal_ignoring_case(name, "scale") || equal_ignoring_case(name, "size") ? Part::scale : Part::other};
}

std::optional<double> TimedStep::advance(Run& run, double dt) {
    if (!has_begun && !begin(run)) return std::nullopt;
    has_begun = true;
    const double room = backward ? elapsed : timing.duration - elapsed;
    if (dt + time_slack < room) {
        elapsed += backward ? -dt : dt;
        apply(run, elapsed / timing.duration, 0);
        return std::nullopt;
    }
    const double left = std::max(dt - room, 0.0);
    elapsed = backward ? 0 : timing.duration;
    apply(run, backward ? 0 : 1, left);
    end(run);
    return run.has_failed() ? std::nullopt : std::optional(left);
}

std::optional<double> TimedStep::progress() const {
    if (std::isinf(timing.duration)) return std::nullopt;
    return timing.duration > 0 ? elapsed / timing.duration : 0;
}

void TimedStep::hash(Hasher& hasher) const {
    hasher.add(std::array{timing.duration, timing.speed.value_or(0), elapsed});
    hasher.add(std::array{has_begun, backward});
    hasher.add(timing.easing);
}

double distance_between(const Value& a, const Value& b) {
    if (a.as<double>() && b.as<double>()) return std::abs(*a.as<double>() - *b.as<double>());
    if (a.as<Quat>() && b.as<Quat>()) return angle_between(*a.as<Quat>(), *b.as<Quat>());
    double distance = 0;
    for (const auto [x, y] : std::views::zip(a.components(), b.components()))
        distance = std::hypot(distance, double{x} - y);
    if (a.as<List>() && b.as<List>())
        for (const auto& [x, y] : std::views::zip(*a.as<List>(), *b.as<List>()))
            distance = std::hypot(distance, distance_between(x, y));
    return distance;
}

Result<void> check_finite(const Value& value, std::string_view name) {
    const auto is_finite = [](double number) { return std::abs(number) <= std::numeric_limits<float>::max(); };
    const auto passes = [&](const Value& item) { return check_finite(item, name).has_value(); };
    if ((!value.as<double>() || is_finite(*value.as<double>())) && std::ranges::all_of(value.components(), is_finite) &&
        (!value.as<List>() || std::ranges::all_of(*value.as<List>(), passes)) &&
        (!value.as<Map>() || std::ranges::all_of(*value.as<Map>(), passes, &Entry::value)))
        return {};
    return fail(ErrorCode::bad_value, formatted("'{}' takes finite numbers, not NaN or infinity", name));
}

Action unless_failed(std::initializer_list<Result<void>> checks, Action action) {
    for (const Result<void>& check : checks)
        if (!check) return fail(check);
    return action;
}

ActionClock clock_for(NodeId node, std::string_view property) {
    // On its own clock, a tween of `time_scale` would slow itself down, and never leave 0.
    const bool sets_pace = equal_ignoring_case(property, "time_scale") || equal_ignoring_case(property, "suspended");
    return {sets_pace ? ActionClock::Kind::parent : ActionClock::Kind::node, node};
}

void set_mixed(Run& run, const Accessor& property, const Value& value) {
    const bool rounds = property.field().between == Field::Between::rounds;
    run.check(rounds ? property.set(run.world, std::round(*value.as<double>())) : property.set(run.world, value));
}

std::optional<Vec3> position_of(Run& run, NodeId node) {
    if (has_parts(run.world, node))
        if (const Result<Value> position = run.world.get(node, "position")) {
            const std::span<const float> parts = position->components();
            return Vec3{parts[0], parts[1], parts.size() > 2 ? parts[2] : 0};
        }
    if (const auto* volume = run.world.get<Node3D>(node)) return volume->position;
    if (const auto* plane = run.world.get<Node2D>(node)) return Vec3{plane->position.x, plane->position.y, 0};
    run.fail(formatted("'{}' has no position", run.world.name(node)));
    return std::nullopt;
}

void set_position(World& world, NodeId node, Vec3 position) {
    if (has_parts(world, node))
        std::ignore = world.set(node, "position", position);
    else if (world.is_3d(node))
        world.write_vector(&Transform3D::position, node, position);
    else if (const auto plane = world.edit<Node2D>(node))
        plane->position = {position.x, position.y};
}

Value facing(const World& world, NodeId node, Vec3 direction) {
    return world.is_3d(node) ? Value(look_rotation(direction)) : Value(std::atan2(direction.y, direction.x));
}

}  // namespace osier
