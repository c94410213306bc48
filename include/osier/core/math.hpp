#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

namespace osier {

inline constexpr float pi = std::numbers::pi_v<float>;
constexpr float to_radians(float degrees) { return degrees * (pi / 180); }
constexpr float to_degrees(float radians) { return radians * (180 / pi); }
constexpr float mix(float a, float b, float t) { return a + (b - a) * t; }

/// The double that someone probably wrote to get this float: 0.1, and not 0.100000001. It narrows to the same float.
[[nodiscard]] double widen(float number);

/// In pixels.
struct Size {
    std::uint32_t width = 0, height = 0;
    bool operator==(const Size&) const = default;
};

struct Vec2 {
    float x = 0, y = 0;
    bool operator==(const Vec2&) const = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator*(Vec2 a, float s) { return {a.x * s, a.y * s}; }
constexpr Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
constexpr Vec2 min(Vec2 a, Vec2 b) { return {std::min(a.x, b.x), std::min(a.y, b.y)}; }
constexpr Vec2 max(Vec2 a, Vec2 b) { return {std::max(a.x, b.x), std::max(a.y, b.y)}; }
constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline float length(Vec2 a) { return std::sqrt(dot(a, a)); }
constexpr Vec2 mix(Vec2 a, Vec2 b, float t) { return a + (b - a) * t; }

/// A box in the plane, with y up.
struct Rect {
    Vec2 low, high;

    static constexpr Rect around(Vec2 centre, Vec2 size) { return {centre - size * 0.5f, centre + size * 0.5f}; }
    [[nodiscard]] constexpr Vec2 centre() const { return (low + high) * 0.5f; }
    [[nodiscard]] constexpr Vec2 size() const { return high - low; }
    [[nodiscard]] constexpr bool empty() const { return !(low.x < high.x && low.y < high.y); }
    [[nodiscard]] constexpr bool contains(Vec2 point) const {
        return point.x >= low.x && point.x < high.x && point.y > low.y && point.y <= high.y;
    }
    [[nodiscard]] constexpr Rect grown(Vec2 margin) const { return {low - margin, high + margin}; }
    [[nodiscard]] constexpr Rect within(const Rect& other) const {
        return {max(low, other.low), min(high, other.high)};
    }
    bool operator==(const Rect&) const = default;
};

struct Vec3 {
    float x = 0, y = 0, z = 0;
    bool operator==(const Vec3&) const = default;
};

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
constexpr Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
constexpr Vec3 operator*(Vec3 a, float s) { return {a.x * s, a.y * s, a.z * s}; }
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
constexpr Vec3 mix(Vec3 a, Vec3 b, float t) { return a + (b - a) * t; }
constexpr Vec3 min(Vec3 a, Vec3 b) { return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)}; }
constexpr Vec3 max(Vec3 a, Vec3 b) { return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}; }
inline Vec3 abs(Vec3 a) { return {std::abs(a.x), std::abs(a.y), std::abs(a.z)}; }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }

/// The zero vector stays zero.
inline Vec3 normalize(Vec3 a) {
    const float size = length(a);
    return size > 0 ? a * (1 / size) : a;
}

struct Vec4 {
    float x = 0, y = 0, z = 0, w = 0;
    [[nodiscard]] constexpr Vec3 xyz() const { return {x, y, z}; }
    bool operator==(const Vec4&) const = default;
};

constexpr Vec4 operator+(Vec4 a, Vec4 b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
constexpr Vec4 operator-(Vec4 a, Vec4 b) { return {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w}; }
constexpr Vec4 operator*(Vec4 a, float s) { return {a.x * s, a.y * s, a.z * s, a.w * s}; }
constexpr float dot(Vec4 a, Vec4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
constexpr Vec4 mix(Vec4 a, Vec4 b, float t) { return a + (b - a) * t; }

/// sRGB with straight alpha, unless its holder says linear.
struct Color {
    float r = 1, g = 1, b = 1, a = 1;
    bool operator==(const Color&) const = default;
};

constexpr Color operator*(Color a, Color b) { return {a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a}; }
constexpr Color mix(Color a, Color b, float t) {
    return {mix(a.r, b.r, t), mix(a.g, b.g, t), mix(a.b, b.b, t), mix(a.a, b.a, t)};
}
inline float to_linear(float c) { return c <= 0.04045f ? c / 12.92f : std::pow((c + 0.055f) / 1.055f, 2.4f); }
inline float to_srgb(float c) { return c <= 0.0031308f ? c * 12.92f : 1.055f * std::pow(c, 1 / 2.4f) - 0.055f; }
inline Color to_linear(Color c) { return {to_linear(c.r), to_linear(c.g), to_linear(c.b), c.a}; }
inline Color to_srgb(Color c) { return {to_srgb(c.r), to_srgb(c.g), to_srgb(c.b), c.a}; }

struct Quat {
    float x = 0, y = 0, z = 0, w = 1;
    [[nodiscard]] constexpr Vec4 xyzw() const { return {x, y, z, w}; }
    bool operator==(const Quat&) const = default;
};

constexpr Quat operator*(Quat a, Quat b) {
    return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
            a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}
constexpr Quat conjugate(Quat q) { return {-q.x, -q.y, -q.z, q.w}; }

/// Scaled to length 1; the identity if `v` has no usable length.
inline Quat unit_quat(Vec4 v) {
    const float size = std::sqrt(dot(v, v));
    if (!(size > 1e-12f) || std::isinf(size)) return {};
    return {v.x / size, v.y / size, v.z / size, v.w / size};
}
inline Quat normalize(Quat q) { return unit_quat(q.xyzw()); }

inline Quat axis_angle(Vec3 axis, float radians) {
    const Vec3 v = normalize(axis) * std::sin(radians / 2);
    return {v.x, v.y, v.z, std::cos(radians / 2)};
}

/// Turns about the fixed X axis, then Y, then Z.
Quat from_euler(Vec3 radians);
Vec3 to_euler(Quat rotation);
inline Quat from_euler_degrees(Vec3 degrees) { return from_euler(degrees * (pi / 180)); }

/// Along the shorter arc, between unit quaternions.
Quat slerp(Quat a, Quat b, float t);
/// Of the shortest turn from one to the other, in radians.
float angle_between(Quat a, Quat b);
/// The shortest turn from one direction to another. Between opposites it is about `axis`, as far as that can be.
Quat turn_between(Vec3 from, Vec3 to, Vec3 axis = {0, 0, 1});
/// The turn taken `times` times, by its shorter way.
Quat scale_turn(Quat turn, float times);
/// Faces -Z along `direction`, with Y as near to `up` as it can be, or to X if the two are nearly in line.
Quat look_rotation(Vec3 direction, Vec3 up = {0, 1, 0});

/// By a unit quaternion.
constexpr Vec3 rotate(Quat q, Vec3 v) {
    const Vec3 axis{q.x, q.y, q.z}, twice = cross(axis, v) * 2;
    return v + twice * q.w + cross(axis, twice);
}

/// An affine map, as the top three rows of its 4×4 matrix.
struct alignas(16) Affine3 {
    std::array<Vec4, 3> rows{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

    static constexpr Affine3 from_columns(Vec3 x, Vec3 y, Vec3 z, Vec3 origin) {
        return {{{{x.x, y.x, z.x, origin.x}, {x.y, y.y, z.y, origin.y}, {x.z, y.z, z.z, origin.z}}}};
    }
    static constexpr Affine3 scaling(Vec3 s) { return from_columns({s.x, 0, 0}, {0, s.y, 0}, {0, 0, s.z}, {}); }

    [[nodiscard]] constexpr Vec3 x_axis() const { return {rows[0].x, rows[1].x, rows[2].x}; }
    [[nodiscard]] constexpr Vec3 y_axis() const { return {rows[0].y, rows[1].y, rows[2].y}; }
    [[nodiscard]] constexpr Vec3 z_axis() const { return {rows[0].z, rows[1].z, rows[2].z}; }
    [[nodiscard]] constexpr Vec3 origin() const { return {rows[0].w, rows[1].w, rows[2].w}; }
    [[nodiscard]] constexpr float determinant() const { return dot(x_axis(), cross(y_axis(), z_axis())); }
    [[nodiscard]] constexpr Vec3 direction(Vec3 v) const {
        return {dot(rows[0].xyz(), v), dot(rows[1].xyz(), v), dot(rows[2].xyz(), v)};
    }
    [[nodiscard]] constexpr Vec3 point(Vec3 v) const { return direction(v) + origin(); }
    [[nodiscard]] std::array<float, 16> column_major() const;
    bool operator==(const Affine3&) const = default;
};

constexpr Affine3 operator*(const Affine3& a, const Affine3& b) {
    const auto row = [&](Vec4 r) { return b.rows[0] * r.x + b.rows[1] * r.y + b.rows[2] * r.z + Vec4{0, 0, 0, r.w}; };
    return {{row(a.rows[0]), row(a.rows[1]), row(a.rows[2])}};
}

/// A singular map has no inverse: the result then only undoes its translation.
Affine3 inverse(const Affine3& map);

/// Scales, then turns, then moves.
struct Transform3D {
    Vec3 position;
    Quat rotation;  ///< Any length; zero counts as no turn.
    Vec3 scale{1, 1, 1};

    [[nodiscard]] Affine3 matrix() const;
    /// Shear is lost, and a mirror becomes a negative `scale.x`.
    static Transform3D from_matrix(const Affine3& map);
    bool operator==(const Transform3D&) const = default;
};

/// The same in the XY plane.
struct Transform2D {
    Vec2 position;
    float rotation = 0;  ///< Radians, counter-clockwise.
    Vec2 scale{1, 1};

    [[nodiscard]] Affine3 matrix() const;
    /// Shear is lost, and a mirror becomes a negative `scale.y`.
    static Transform2D from_matrix(const Affine3& map);
    bool operator==(const Transform2D&) const = default;
};

/// A box along the axes; empty at first.
struct Bounds {
    static constexpr float huge = std::numeric_limits<float>::max();
    Vec3 low{huge, huge, huge}, high{-huge, -huge, -huge};

    [[nodiscard]] constexpr bool empty() const { return low.x > high.x; }
    [[nodiscard]] constexpr Vec3 centre() const { return (low + high) * 0.5f; }
    [[nodiscard]] constexpr Vec3 half_size() const { return (high - low) * 0.5f; }
    constexpr void include(Vec3 point) { *this = {min(low, point), max(high, point)}; }
    constexpr void include(const Bounds& other) { *this = {min(low, other.low), max(high, other.high)}; }
    [[nodiscard]] constexpr Bounds grown(Vec3 margin) const {
        return empty() ? *this : Bounds{low - margin, high + margin};
    }
    [[nodiscard]] Bounds mapped(const Affine3& map) const {
        if (empty()) return *this;
        const Vec3 middle = map.point(centre()), half = half_size();
        const Vec3 reach = abs(map.x_axis()) * half.x + abs(map.y_axis()) * half.y + abs(map.z_axis()) * half.z;
        return {middle - reach, middle + reach};
    }
};

/// A set of layers 1 to 32; layer n is bit n - 1.
struct BitMask {
    std::uint32_t bits = 0;

    static constexpr BitMask all() { return {~0u}; }
    static constexpr BitMask layer(int number) { return {1u << (number - 1)}; }
    [[nodiscard]] constexpr bool intersects(BitMask other) const { return (bits & other.bits) != 0; }
    bool operator==(const BitMask&) const = default;
};

}  // namespace osier
