#include "osier/core/math.hpp"

namespace osier {
namespace {

/// Of a right-handed orthonormal basis, by its largest component.
Quat rotation_of(Vec3 x, Vec3 y, Vec3 z) {
    if (x.x + y.y + z.z > 0) return unit_quat({y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    if (x.x > y.y && x.x > z.z) return unit_quat({1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
    if (y.y > z.z) return unit_quat({x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
    return unit_quat({z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

Vec3 any_perpendicular(Vec3 v) { return normalize(cross(v, std::abs(v.x) < 0.9f ? Vec3{1, 0, 0} : Vec3{0, 1, 0})); }

/// Gives a direction to each axis that was scaled to nothing.
void complete_basis(std::array<Vec3, 3>& axes) {
    const auto missing = [&](std::size_t i) { return axes[i % 3] == Vec3{}; };
    if (missing(0) && missing(1) && missing(2)) axes = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (std::size_t i = 0; i < 3; ++i)
        if (!missing(i) && missing(i + 1) && missing(i + 2)) axes[(i + 1) % 3] = any_perpendicular(axes[i]);
    for (std::size_t i = 0; i < 3; ++i)
        if (missing(i)) axes[i] = normalize(cross(axes[(i + 1) % 3], axes[(i + 2) % 3]));
}

}  // namespace

double widen(float number) {
    const float size = std::abs(number);
    if (!(size >= 1e-6f && size < 1e6f)) return number;
    double scale = 1;
    while (size * scale < 1e5) scale *= 10;
    const double rounded = static_cast<double>(std::lrint(size * scale)) / scale;
    return static_cast<float>(rounded) == size ? std::copysign(rounded, number) : number;
}

Quat from_euler(Vec3 radians) {
    const Vec3 h = radians * 0.5f;
    return Quat{0, 0, std::sin(h.z), std::cos(h.z)} * Quat{0, std::sin(h.y), 0, std::cos(h.y)} *
           Quat{std::sin(h.x), 0, 0, std::cos(h.x)};
}

Vec3 to_euler(Quat rotation) {
    const Affine3 m = Transform3D{.rotation = rotation}.matrix();
    const float level = std::hypot(m.rows[0].x, m.rows[1].x);
    const float y = std::atan2(0 - m.rows[2].x, level);
    // Straight up or down, X and Z turn about the same line, and X takes all of it.
    if (level < 1e-4f) return {std::atan2(0 - m.rows[1].z, m.rows[1].y), y, 0};
    return {std::atan2(m.rows[2].y, m.rows[2].z), y, std::atan2(m.rows[1].x, m.rows[0].x)};
}

namespace {

/// The sign that makes a turn go its shorter way. A half turn goes the same way, however it is written.
float shorter_way(Quat turn) { return std::array{turn.w, turn.x, turn.y, turn.z} < std::array<float, 4>{} ? -1 : 1; }

}  // namespace

Quat slerp(Quat a, Quat b, float t) {
    const float cosine = dot(a.xyzw(), b.xyzw());
    const Vec4 to = b.xyzw() * (cosine != 0 ? std::copysign(1.0f, cosine) : shorter_way(conjugate(a) * b));
    if (std::abs(cosine) > 0.9995f) return unit_quat(mix(a.xyzw(), to, t));
    const float angle = std::acos(std::abs(cosine));
    return unit_quat(a.xyzw() * std::sin((1 - t) * angle) + to * std::sin(t * angle));
}

float angle_between(Quat a, Quat b) {
    const Quat turn = conjugate(normalize(a)) * normalize(b);
    return 2 * std::atan2(length(turn.xyzw().xyz()), std::abs(turn.w));
}

Quat turn_between(Vec3 from, Vec3 to, Vec3 axis) {
    from = normalize(from);
    to = normalize(to);
    const Vec3 across = cross(from, to);
    if (dot(from, to) >= 0 || length(across) > 1e-5f)
        return normalize(axis_angle(across, std::atan2(length(across), dot(from, to))));
    axis = normalize(axis);
    axis = axis - from * dot(axis, from);
    return axis_angle(length(axis) > 1e-3f ? axis : any_perpendicular(from), pi);
}

Quat scale_turn(Quat turn, float times) {
    const Vec3 axis = turn.xyzw().xyz() * shorter_way(turn);
    return normalize(axis_angle(axis, 2 * std::atan2(length(axis), std::abs(turn.w)) * times));
}

Quat look_rotation(Vec3 direction, Vec3 up) {
    const Vec3 back = normalize(-direction);
    if (back == Vec3{}) return {};
    Vec3 right = cross(normalize(up), back);
    if (length(right) < 1e-3f) right = cross(std::abs(back.x) < 0.9f ? Vec3{1, 0, 0} : Vec3{0, 1, 0}, back);
    right = normalize(right);
    return rotation_of(right, cross(back, right), back);
}

std::array<float, 16> Affine3::column_major() const {
    const auto& [a, b, c] = rows;
    return {a.x, b.x, c.x, 0, a.y, b.y, c.y, 0, a.z, b.z, c.z, 0, a.w, b.w, c.w, 1};
}

Affine3 inverse(const Affine3& map) {
    const Vec3 x = map.x_axis(), y = map.y_axis(), z = map.z_axis(), origin = map.origin();
    const float scale = 1 / map.determinant();
    if (!std::isfinite(scale)) return Transform3D{.position = -origin}.matrix();
    const auto row = [&](Vec3 r) { return Vec4{r.x, r.y, r.z, -dot(r, origin)} * scale; };
    return {{row(cross(y, z)), row(cross(z, x)), row(cross(x, y))}};
}

Affine3 Transform3D::matrix() const {
    const auto [x, y, z, w] = rotation;
    const float s = 2 / std::max(x * x + y * y + z * z + w * w, 1e-30f);
    return Affine3::from_columns(Vec3{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)} * scale.x,
                                 Vec3{s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)} * scale.y,
                                 Vec3{s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)} * scale.z,
                                 position);
}

Transform3D Transform3D::from_matrix(const Affine3& map) {
    const float sign = map.determinant() < 0 ? -1.0f : 1.0f;
    std::array axes{normalize(map.x_axis()) * sign, normalize(map.y_axis()), normalize(map.z_axis())};
    complete_basis(axes);
    return {map.origin(),
            rotation_of(axes[0], axes[1], axes[2]),
            {length(map.x_axis()) * sign, length(map.y_axis()), length(map.z_axis())}};
}

Affine3 Transform2D::matrix() const {
    const float c = std::cos(rotation), s = std::sin(rotation);
    return Affine3::from_columns(Vec3{c, s, 0} * scale.x, Vec3{-s, c, 0} * scale.y, {0, 0, 1},
                                 {position.x, position.y, 0});
}

Transform2D Transform2D::from_matrix(const Affine3& map) {
    const Vec3 x = map.x_axis(), y = map.y_axis(), origin = map.origin();
    const float angle = x == Vec3{} ? std::atan2(-y.x, y.y) : std::atan2(x.y, x.x);
    return {{origin.x, origin.y}, angle, {length(x), length(y) * (map.determinant() < 0 ? -1.0f : 1.0f)}};
}

}  // namespace osier
