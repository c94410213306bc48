#include "cli/viewer/orbit_camera.hpp"

namespace osier::cli {
namespace {

/// A long lens, which distorts little.
constexpr float fov_degrees = 30;
/// How much of the picture the box may take. What is left has room for the timeline.
constexpr float fill = 0.89f;
/// In which a glide goes all but 1/e of the way.
constexpr double glide_seconds = 0.1;

float half_height_at(float distance) { return distance * std::tan(to_radians(fov_degrees) / 2); }

}  // namespace

OrbitCamera::OrbitCamera(float yaw, float pitch, float zoom)
    : yaw_(yaw), pitch_(pitch), zoom_(zoom), fitted_from_(rotation()) {}

Quat OrbitCamera::rotation() const { return from_euler({-pitch_, yaw_, 0}); }

void OrbitCamera::show(const Bounds& subject) {
    subject_ = subject;
    if (shown_.empty()) shown_ = subject;
}

void OrbitCamera::frame() {
    zoom_ = 1;
    pan_ = {};
    fitted_from_ = rotation();
}

void OrbitCamera::orbit(float yaw, float pitch) {
    yaw_ = std::remainder(yaw_ + yaw, 2 * pi);
    pitch_ = std::clamp(pitch_ + pitch, -pi / 2, pi / 2);
}

void OrbitCamera::zoom(float factor) { zoom_ = std::clamp(zoom_ * factor, least_zoom, most_zoom); }

void OrbitCamera::pan(Vec2 shift) {
    pan_ = pan_ + rotate(rotation(), {shift.x, shift.y, 0}) * (2 * half_height_at(distance_));
}

float OrbitCamera::fitting_distance(float aspect_ratio) const {
    const Vec3 half = shown_.half_size();
    // Even end on, it stays far enough away to go round.
    float distance = 1.5f * length(half);
    for (const Vec3 side : {Vec3{1, 1, 1}, {-1, 1, 1}, {1, -1, 1}, {1, 1, -1}}) {
        // This corner or its opposite, whichever is nearer.
        const Vec3 corner = abs(rotate(conjugate(fitted_from_), half * side));
        distance = std::max(distance, corner.z + std::max(corner.x / aspect_ratio, corner.y) / half_height_at(fill));
    }
    return distance;
}

void OrbitCamera::place(World& world, NodeId camera, Size picture, double dt) {
    const auto glided = static_cast<float>(1 - std::exp(-dt / glide_seconds));
    shown_ = {mix(shown_.low, subject_.low, glided), mix(shown_.high, subject_.high, glided)};
    const float fitting = fitting_distance(static_cast<float>(std::max(picture.width, 1u)) /
                                           static_cast<float>(std::max(picture.height, 1u)));
    distance_ = fitting / zoom_;
    *world.edit<Node3D>(camera) = {shown_.centre() + pan_ + rotate(rotation(), {0, 0, distance_}), rotation()};
    *world.edit<Camera3D>(camera) = {.perspective_fov_y_degrees = fov_degrees,
                                     .perspective_near = distance_ / 100,
                                     .perspective_far = fitting * 1000,
                                     .active = true};
}

}  // namespace osier::cli
