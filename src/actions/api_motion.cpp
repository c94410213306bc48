#include "actions/api_modules.hpp"

namespace osier {

constexpr auto words_of(Path::Kind) {
    using enum Path::Kind;
    return std::to_array<Word<Path::Kind>>({{"Linear", linear},
                                            {"Bezier", bezier},
                                            {"CubicBezier", cubic_bezier},
                                            {"CatmullRom", catmull_rom},
                                            {"Spline", spline}});
}
constexpr std::string_view name_of_words(Path::Kind) { return "PathKind"; }

namespace {

struct EasedPoint {
    Vector point;
    Ease easing = Ease::linear;
};

void describe(RecordType<EasedPoint>& record) {
    record.named("PathPoint").member("point", &EasedPoint::point).member("easing?", &EasedPoint::easing);
}

}  // namespace

template <>
struct Codec<PathPoint> {
    static ApiType api_type() {
        return {ApiType::Kind::either, {}, {osier::api_type<Vector>(), osier::api_type<EasedPoint>()}};
    }
    static Value encode(const PathPoint& input) { return osier::encode(EasedPoint{{input.point}, input.easing}); }
    static bool decode(const Value& value, Decoder& decoder, PathPoint& output) {
        EasedPoint read;
        if (!(value.as<Map>() ? osier::decode(value, decoder, read) : osier::decode(value, decoder, read.point)))
            return false;
        output = {read.point.xyz, read.easing};
        return true;
    }
};

static void describe(RecordType<Path>& record) {
    record.named("PathData").member("points", &Path::points).member("kind?", &Path::kind);
}

namespace {

using Time = const TimingArgument&;

struct PathOptions : TimingArgument {
    bool loop = false, ping_pong = false, orient = false;
    std::int64_t repeats = 0;
};

void describe(RecordType<PathOptions>& record) {
    using O = PathOptions;
    record.named("PathOptions")
        .member("duration?", &O::duration)
        .member("speed?", &O::speed)
        .member("easing?", &O::easing);
    record.member("loop?", &O::loop)
        .member("pingPong?", &O::ping_pong)
        .member("orientToPath?", &O::orient)
        .member("repeats?", &O::repeats);
}

Result<OperationId> follow_path(Call& call, Target node, const Path& path, const PathOptions& options) {
    if (options.duration.has_value() == options.speed.has_value())
        return fail(ErrorCode::bad_value, "'options' needs exactly one of 'duration' and 'speed'");
    if (options.repeats < 0) return fail(ErrorCode::bad_value, "in 'options', 'repeats' takes a whole number from 0");
    return start(call, movement::along(node, path,
                                       {options.with(Ease::linear), options.loop, options.ping_pong, options.orient,
                                        static_cast<std::size_t>(options.repeats)}));
}

Result<OperationId> rotate_to(Call& call, Target node, const Mixable& rotation, Time timing, Ease easing) {
    if (!rotation.value.as<Quat>() && !(rotation.value.as<double>() && !call.world.is_3d(node)))
        return fail(ErrorCode::bad_value,
                    formatted("'rotation' takes a quaternion (x, y, z, w), or in 2D an angle, not {}",
                              rotation.value.kind_name()));
    return start(call, tween::to(node, "rotation", rotation.value, timing.with(easing)));
}

void add_tweens(Api& api) {
    api.module("Tween", "Takes a property to a value. A start value is read when the action first advances.")
        .add("to(node, property, value, timing = 0, easing = Linear)",
             "Any field or part of one, or `Position`, `Rotation`, `Scale`, `Size`, `Color`, `Opacity` or `Fov`. "
             "Of a voice, `Volume` or `Pitch`.",
             [](Call& call, const Subject& node, std::string property, Value value, Time timing, Ease easing) {
                 return start(call,
                              tween_subject(call, 0, node, std::move(property), std::move(value), timing.with(easing)));
             })
        .canonical(Receiver::node, "tween")
        .add("move(node, position, timing = 0, easing = Linear)", "To a position relative to the parent.",
             [](Call& call, Target node, Place position, Time timing, Ease easing) {
                 return start(call, tween::move(node, position, timing.with(easing)));
             })
        .add("rotate(node, rotation, timing = 0, easing = Linear)",
             "Along the shorter arc. A 2D node takes an angle too.", rotate_to)
        .add("scale(node, scale, timing = 0, easing = Linear)", "To a scale relative to the parent.",
             [](Call& call, Target node, Place scale, Time timing, Ease easing) {
                 return start(call, tween::scale(node, scale, timing.with(easing)));
             })
        .add("value(from, to, timing, callback, easing = Linear)", "Hands each frame's value to a callback.",
             [](Call& call, Mixable from, Mixable to, Time timing, const ValueCallback& callback, Ease easing) {
                 return start(call,
                              tween::value(std::move(from.value), std::move(to.value), timing.with(easing), callback));
             });
}

void add_movement(Api& api) {
    api.module("Movement", "Moves and turns a node for a while.")
        .alias("moveTo", "Tween.move")
        .canonical(Receiver::node)
        .alias("rotateTo", "Tween.rotate")
        .canonical(Receiver::node)
        .add("move(node, offset, timing = 0, easing = Linear)", "By an offset in the parent's axes.",
             [](Call& call, Target node, Place offset, Time timing, Ease easing) {
                 return start(call, movement::move_by(node, offset, timing.with(easing)));
             })
        .canonical(Receiver::node)
        .add("lookAt(node, point, duration = 0, easing = Linear)",
             "Turns -z, or in 2D +x, to a point of the world. The aim is taken once.",
             [](Call& call, Target node, Place point, Time timing, Ease easing) {
                 return start(call, movement::look_at(node, point, timing.with(easing)));
             })
        .canonical(Receiver::node)
        .add("follow(node, target, duration, easing = Linear, offset)",
             "Closes in on where the target is now, plus an offset in the world's axes.",
             [](Call& call, Target node, NodeId target, Time timing, Ease easing, std::optional<Place> offset) {
                 return start(call, movement::follow(node, target, timing.with(easing), offset.value_or(Place{})));
             })
        .canonical(Receiver::node)
        .add("orbit(node, center, radius, turns, duration, easing = Linear)",
             "Circles from +x toward +z, or in 2D toward +y.",
             [](Call& call, Target node, Place centre, float radius, double turns, Time timing, Ease easing) {
                 return start(call, movement::orbit(node, centre, radius, turns, timing.with(easing)));
             })
        .canonical(Receiver::node);

    api.module("Path", "Curves to travel, in the parent's space.")
        .add("create(points, kind = Linear)", "A point is a vector, or `{point, easing}` to ease the segment after it.",
             [](std::vector<PathPoint> points, Path::Kind kind) {
                 Path path{std::move(points), kind};
                 return path.check().transform([&] { return std::move(path); });
             })
        .canonical(Receiver::engine, "createPath")
        .add("follow(node, path, options)",
             "A duration is shared equally by the segments, and a speed is constant along them.", follow_path)
        .canonical(Receiver::node, "followPath");
}

void add_effects(Api& api) {
    api.module("Effects", "All but `fade` end where they began, even if they overlap or are cancelled.")
        .add("fade(node, opacity, timing = 0, easing = Linear)", "Tweens `Opacity`, of the node and all under it.",
             [](Call& call, Target node, float opacity, Time timing, Ease easing) {
                 return start(call, effects::fade(node, opacity, timing.with(easing)));
             })
        .canonical(Receiver::node)
        .add("flash(node, color, duration, easing = Linear)",
             "To a colour and back, taking the duration each way. White shows too.",
             [](Call& call, Target node, Color color, NonNegative duration, Ease easing) {
                 return start(call, effects::flash(node, color, {duration.value, easing}));
             })
        .canonical(Receiver::node)
        .add("pulse(node, scale, duration, easing = Linear)", "To a scale and back, taking the duration each way.",
             [](Call& call, Target node, Place scale, NonNegative duration, Ease easing) {
                 return start(call, effects::pulse(node, scale, {duration.value, easing}));
             })
        .canonical(Receiver::node)
        .add("shake(node, strength, duration, easing = Linear)", "A repeatable jitter of the position that dies away.",
             [](Call& call, Target node, float strength, NonNegative duration, Ease easing) {
                 return start(call, effects::shake(node, strength, {duration.value, easing}));
             })
        .canonical(Receiver::node);
}

}  // namespace

void add_motion_api(Api& api) {
    add_tweens(api);
    add_movement(api);
    add_effects(api);
}

}  // namespace osier
