#include "actions/timed_step.hpp"

namespace osier {
namespace {

/// A path, with the lengths that travelling it at a speed needs.
struct MeasuredPath {
    Path path;
    std::vector<double> lengths;  ///< From the start to each of some evenly spaced places.

    void measure() {
        const std::size_t samples = path.kind == Path::Kind::linear ? 1 : 256;
        lengths.assign(1, 0);
        Vec3 last = path.at(0, 0);
        for (std::size_t segment = 0; segment < path.segments(); ++segment) {
            for (std::size_t sample = 1; sample <= samples; ++sample) {
                const Vec3 next = path.at(segment, static_cast<float>(sample) / static_cast<float>(samples));
                lengths.push_back(lengths.back() + distance_between(std::exchange(last, next), next));
            }
        }
    }

    /// From a share of the length to a share of the segments.
    [[nodiscard]] double evened(double share) const {
        if (lengths.empty() || share <= 0 || share >= 1 || !(lengths.back() > 0)) return share;
        const double wanted = share * lengths.back();
        const auto next = std::upper_bound(lengths.begin() + 1, lengths.end() - 1, wanted);
        return (static_cast<double>(next - lengths.begin() - 1) + smooth::inverse_lerp(next[-1], *next, wanted)) /
               static_cast<double>(lengths.size() - 1);
    }
};

class PathStep final : public Cloned<PathStep, TimedStep> {
public:
    PathStep(NodeId node, MeasuredPath measured, const movement::Travel& travel)
        : Cloned(travel.timing),
          node_(node),
          measured_(std::make_shared<const MeasuredPath>(std::move(measured))),
          travel_(travel) {}

    void list_touches(std::vector<Touch>& touches) const override { touches.push_back({node_, Touch::Part::position}); }
    void hash(Hasher& hasher) const override {
        TimedStep::hash(hasher);
        for (const PathPoint& point : measured_->path.points) hasher.add(point.point);
    }

private:
    [[nodiscard]] double passes() const {
        return travel_.loop ? std::numeric_limits<double>::infinity() : static_cast<double>(travel_.repeats) + 1;
    }

    bool begin(Run& run) override {
        if (timing.speed) cover(measured_->lengths.back());
        pass_length_ = timing.duration;
        if (travel_.loop && pass_length_ <= time_slack)
            return run.fail("the path loops, but a pass takes no time"), false;
        timing.duration *= passes();
        return position_of(run, node_).has_value();
    }

    void apply(Run& run, double whole, double) override {
        const double pass = whole == 1    ? passes() - 1
                            : elapsed > 0 ? std::min(std::floor((elapsed + time_slack) / pass_length_), passes() - 1)
                                          : 0;
        const double within = whole == 1 ? 1 : elapsed > 0 ? elapsed / pass_length_ - pass : 0;
        const bool goes_back = travel_.ping_pong && std::fmod(pass, 2) == 1;

        const Path& path = measured_->path;
        const double place =
            measured_->evened(std::clamp(ease(timing.easing, goes_back ? 1 - within : within), 0.0, 1.0)) *
            static_cast<double>(path.segments());
        const std::size_t segment = std::min(static_cast<std::size_t>(place), path.segments() - 1);
        const auto t = static_cast<float>(
            std::clamp(ease(path.points[segment].easing, place - static_cast<double>(segment)), 0.0, 1.0));
        set_position(run.world, node_, path.at(segment, t));
        if (!travel_.orient) return;

        const float reach = path.kind == Path::Kind::linear ? 1 : 1e-2f;
        const Vec3 tangent = path.at(segment, std::min(t + reach, 1.0f)) - path.at(segment, std::max(t - reach, 0.0f));
        if (tangent != Vec3{})
            run.check(
                run.world.set(node_, "rotation", facing(run.world, node_, goes_back != backward ? -tangent : tangent)));
    }

    NodeId node_;
    std::shared_ptr<const MeasuredPath> measured_;
    movement::Travel travel_;
    double pass_length_ = 0;
};

}  // namespace

Result<void> Path::check() const {
    const std::size_t least = kind == Kind::cubic_bezier ? 4 : 2;
    const std::size_t most = kind == Kind::cubic_bezier ? 4
                             : kind == Kind::bezier     ? limits::bezier_points
                                                        : limits::path_points;
    if (points.size() < least || points.size() > most)
        return fail(ErrorCode::bad_value,
                    formatted("'points' takes {} for this kind of path, not {}",
                              least == most ? "exactly 4" : formatted("2 to {}", most), points.size()));
    for (const PathPoint& point : points)
        if (auto finite = check_finite(point.point, "points"); !finite) return finite;
    return {};
}

Vec3 Path::at(std::size_t segment, float t) const {
    if (t >= 1) return segments() == 1 ? points.back().point : points[segment + 1].point;
    if (kind == Kind::linear) return mix(points[segment].point, points[segment + 1].point, t);
    if (kind == Kind::bezier || kind == Kind::cubic_bezier) {
        std::array<Vec3, limits::bezier_points> mixed;
        std::ranges::transform(points, mixed.begin(), &PathPoint::point);
        for (std::size_t count = points.size() - 1; count > 0; --count)
            for (std::size_t i = 0; i < count; ++i) mixed[i] = mix(mixed[i], mixed[i + 1], t);
        return mixed[0];
    }
    const Vec3 a = points[segment > 0 ? segment - 1 : 0].point, b = points[segment].point,
               c = points[segment + 1].point;
    const Vec3 d = points[std::min(segment + 2, points.size() - 1)].point;
    return b + ((c - a) + (a * 2 - b * 5 + c * 4 - d + ((b - c) * 3 + d - a) * t) * t) * (t / 2);
}

Action movement::along(NodeId node, const Path& path, const Travel& travel) {
    if (const auto sound = path.check().and_then([&] { return travel.timing.check(); }); !sound) return fail(sound);
    MeasuredPath measured{path};
    if (travel.timing.speed) measured.measure();
    return {PathStep(node, std::move(measured), travel), ActionClock::of(node)};
}

}  // namespace osier
