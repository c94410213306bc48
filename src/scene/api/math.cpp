#include "scene/api/modules.hpp"

namespace osier {
namespace {

struct Generator {
    static constexpr const char* api_class = "Generator";
    Random random;
};
using SharedGenerator = std::shared_ptr<Generator>;

double number_between(Random& random, double low, double high) { return std::lerp(low, high, random.unit()); }

Result<std::int64_t> integer_between(Random& random, std::int64_t low, std::int64_t high) {
    if (low > high) return fail(ErrorCode::bad_value, "'low' is above 'high'");
    return random.between(low, high);
}

Vec3 any_direction(Random& random) {
    const auto height = static_cast<float>(number_between(random, -1, 1)),
               angle = static_cast<float>(random.unit()) * 2 * pi;
    const float radius = std::sqrt(1 - height * height);
    return {radius * std::cos(angle), height, radius * std::sin(angle)};
}

Vector clamp_length(Vector vector, NonNegative most) {
    return length(vector.xyz) > most.value ? vector.with(normalize(vector.xyz) * static_cast<float>(most.value))
                                           : vector;
}

void add_vectors(Api& api) {
    api.module("Vector2", "Makes vectors of two numbers.")
        .add("new(x = 0, y = 0)", "Also `Vector2(x, y)`.", [](float x, float y) { return Vec2{x, y}; });
    api.module("Vector3", "Makes vectors of three numbers.")
        .add("new(x = 0, y = 0, z = 0)", "Also `Vector3(x, y, z)`.",
             [](float x, float y, float z) { return Vec3{x, y, z}; });
    api.module("Vector", "The methods of both kinds of vector.")
        .add("length(self)", "Its size.", [](Vector a) { return length(a.xyz); })
        .add("normalized(self)", "With length 1. Zero stays zero.", [](Vector a) { return a.with(normalize(a.xyz)); })
        .add("distance(self, other)", "Between two points.", [](Vector a, Vector b) { return length(a.xyz - b.xyz); })
        .add("dot(self, other)", "The dot product.", [](Vector a, Vector b) { return dot(a.xyz, b.xyz); })
        .add("cross(self, other)", "The cross product. That of two 2D vectors lies along z.",
             [](Vector a, Vector b) { return cross(a.xyz, b.xyz); })
        .add("angleTo(self, other)", "In radians, from 0 to π.",
             [](Vector a, Vector b) { return std::atan2(length(cross(a.xyz, b.xyz)), dot(a.xyz, b.xyz)); })
        .add("angle(self)", "In the xy plane, counter-clockwise from +x.",
             [](Vector a) { return std::atan2(a.xyz.y, a.xyz.x); })
        .add("rotated(self, angle)", "Turned about z.",
             [](Vector a, float angle) { return a.with(rotate(axis_angle({0, 0, 1}, angle), a.xyz)); })
        .add("lerp(self, other, t)", "Goes on beyond 0 and 1.",
             [](Vector a, Vector b, float t) { return a.with(mix(a.xyz, b.xyz, t)); })
        .add("clampLength(self, most)", "Shortened if it is longer.", clamp_length)
        .add("moveToward(self, other, distance)", "Never goes past.",
             [](Vector a, Vector b, NonNegative distance) {
                 return length(b.xyz - a.xyz) <= distance.value
                            ? a.with(b.xyz)
                            : a.with(a.xyz + clamp_length({b.xyz - a.xyz}, distance).xyz);
             })
        .add("reflect(self, normal)", "Bounced off a surface.", [](Vector a, Vector normal) {
            const Vec3 unit = normalize(normal.xyz);
            return a.with(a.xyz - unit * (2 * dot(a.xyz, unit)));
        });
}

void add_rotations(Api& api) {
    api.module("Quaternion", "Rotations. Angles are in radians.")
        .add("new(x = 0, y = 0, z = 0, w = 1)", "Also `Quaternion(x, y, z, w)`.",
             [](float x, float y, float z, float w) { return Quat{x, y, z, w}; })
        .add("fromEuler(x, y, z)", "Turns about the fixed x axis, then y, then z.",
             [](float x, float y, float z) { return from_euler({x, y, z}); })
        .add("fromAxisAngle(axis, angle)", "Counter-clockwise, seen from the axis's tip.",
             [](Vec3 axis, float angle) { return normalize(axis_angle(axis, angle)); })
        .add(
            "lookRotation(direction, up)", "Faces -z along a direction.",
            [](Vec3 direction, std::optional<Vec3> up) { return look_rotation(direction, up.value_or(Vec3{0, 1, 0})); })
        .add("toEuler(self)", "The angles that `fromEuler` takes.", [](Rotation a) { return to_euler(a); })
        .add("normalized(self)", "With length 1.", [](Rotation a) { return a; })
        .add("inverse(self)", "The turn that undoes it.", [](Rotation a) { return conjugate(a); })
        .add("multiply(self, other)", "`other` first, then this. Also `a * b`.",
             [](Rotation a, Rotation b) { return a * b; })
        .add("rotate(self, vector)", "Also `q * v`.", [](Rotation a, Vector vector) { return rotate(a, vector.xyz); })
        .add("angleTo(self, other)", "Of the shortest turn between them.",
             [](Rotation a, Rotation b) { return angle_between(a, b); })
        .add("slerp(self, other, t)", "Along the shorter arc.",
             [](Rotation a, Rotation b, float t) { return slerp(a, b, t); });

    using T = const Transform3D&;
    api.module("Transform",
               "Works on `{position, rotation, scale}`, which scales, then turns, then moves. Shear is lost.")
        .add("multiply(outer, inner)", "As a parent places its child.",
             [](T outer, T inner) { return Transform3D::from_matrix(outer.matrix() * inner.matrix()); })
        .add("inverse(transform)", "The one that undoes it.",
             [](T transform) { return Transform3D::from_matrix(inverse(transform.matrix())); })
        .add("point(transform, point)", "Applies it.",
             [](T transform, Vector point) { return transform.matrix().point(point.xyz); })
        .add("direction(transform, direction)", "Applies all but its position.",
             [](T transform, Vector way) { return transform.matrix().direction(way.xyz); })
        .add("lerp(from, to, t)", "Mixes each part.", [](T a, T b, float t) {
            return Transform3D{mix(a.position, b.position, t), slerp(normalize(a.rotation), normalize(b.rotation), t),
                               mix(a.scale, b.scale, t)};
        });
}

Color from_hsv(float hue, float saturation, float value, float alpha) {
    const auto channel = [&](float offset) {
        const float place = std::fmod(offset + (hue - std::floor(hue)) * 6, 6.0f);
        return value * (1 - saturation * std::clamp(std::min(place, 4 - place), 0.0f, 1.0f));
    };
    return {channel(5), channel(3), channel(1), alpha};
}

void add_colors(Api& api) {
    api.module("Color", "sRGB colours with straight alpha, from 0 to 1. A list or `\"#RRGGBB\"` will do for one.")
        .add("new(r, g, b, a = 1)", "Also `Color(r, g, b, a)`.",
             [](float r, float g, float b, float a) { return Color{r, g, b, a}; })
        .add("fromHex(text)", "From `#RGB`, `#RRGGBB`, or either with alpha.", [](Color color) { return color; })
        .add("fromHsv(hue, saturation, value, alpha = 1)", "The hue is in turns.", from_hsv)
        .add("toHex(self)", "`#RRGGBB`, with alpha if it isn't 1.",
             [](Color color) {
                 const auto byte = [](float channel) { return formatted("{:02X}", std::lround(channel * 255)); };
                 return '#' + byte(color.r) + byte(color.g) + byte(color.b) + (color.a < 1 ? byte(color.a) : "");
             })
        .add("lerp(self, other, t)", "Mixes each channel.", [](Color a, Color b, float t) { return mix(a, b, t); });
}

void add_random(Api& api) {
    api.module("Random",
               "The world's random numbers, which a recording replays. Lua's `math.random` draws from them too.")
        .add("seed(seed)", "Starts them afresh.",
             [](Call& call, std::int64_t seed) { call.world.random() = {static_cast<std::uint64_t>(seed)}; })
        .add("number(low = 0, high = 1)", "From `low` up to `high`.",
             [](Call& call, double low, double high) { return number_between(call.world.random(), low, high); })
        .add("integer(low, high)", "Both ends are included.",
             [](Call& call, std::int64_t low, std::int64_t high) {
                 return integer_between(call.world.random(), low, high);
             })
        .add("direction()", "A vector of length 1.", [](Call& call) { return any_direction(call.world.random()); })
        .add("new(seed)", "A generator of its own, which nothing else disturbs.",
             [](std::int64_t seed) { return std::make_shared<Generator>(Random{static_cast<std::uint64_t>(seed)}); });
    api.module("Generator", "Made by `Random.new`.")
        .add("number(self, low = 0, high = 1)", "From `low` up to `high`.",
             [](const SharedGenerator& own, double low, double high) { return number_between(own->random, low, high); })
        .add("integer(self, low, high)", "Both ends are included.",
             [](const SharedGenerator& own, std::int64_t low, std::int64_t high) {
                 return integer_between(own->random, low, high);
             })
        .add("direction(self)", "A vector of length 1.",
             [](const SharedGenerator& own) { return any_direction(own->random); });
}

}  // namespace

void add_math_api(Api& api) {
    add_vectors(api);
    add_rotations(api);
    add_colors(api);
    add_random(api);
}

}  // namespace osier
