#include "cli/viewer/orbit_camera.hpp"

namespace osier::cli {
namespace {

/// A long lens, which distorts little.
constexpr float fov_degrees = 30;
/// How much of the picture the subject may take. What is left has room for the timeline.
constexpr float fill = 0.86f;
/// In which a glide goes all but 1/e of the way.
constexpr double glide_seconds = 0.1;

float half_height_at(float distance) { return distance * std::tan(to_radians(fov_degrees) / 2); }

}  // namespace

OrbitCamera::OrbitCamera(float yaw, float pitch, float zoom)
    : yaw_(yaw), pitch_(pitch), zoom_(zoom), fitted_from_(rotation()) {}

Quat OrbitCamera::rotation() const { return from_euler({-pitch_, yaw_, 0}); }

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
    pan_ = pan_ + rotate(rotation(), {shift.x, shift.y, 0}) * (2 * half_height_at(fitting_ / zoom_));
}

float OrbitCamera::fitting_distance(float aspect_ratio) const {
    const Quat to_view = conjugate(fitted_from_);
    const float slope = half_height_at(fill);
    // Even end on, it stays far enough away to go round.
    float distance = 1.5f * subject_.radius();
    for (const Vec3 point : subject_.points) {
        const Vec3 seen = rotate(to_view, point - subject_.box.centre());
        distance = std::max(distance, seen.z + std::max(std::abs(seen.x) / aspect_ratio, std::abs(seen.y)) / slope);
    }
    return distance;
}

void OrbitCamera::place(World& world, NodeId camera, Size picture, double dt) {
    const float aspect_ratio =
        static_cast<float>(std::max(picture.width, 1u)) / static_cast<float>(std::max(picture.height, 1u));
    const float glided = fitting_ > 0 ? static_cast<float>(1 - std::exp(-dt / glide_seconds)) : 1;
    centre_ = mix(centre_, subject_.box.centre(), glided);
    fitting_ = mix(fitting_, fitting_distance(aspect_ratio), glided);
    const float distance = fitting_ / zoom_;
    *world.edit<Node3D>(camera) = {centre_ + pan_ + rotate(rotation(), {0, 0, distance}), rotation()};
    *world.edit<Camera3D>(camera) = {{.perspective_fov_y_degrees = fov_degrees,
                                      .perspective_near = distance / 100,
                                      .perspective_far = fitting_ * 1000},
                                     true};
}

}  // namespace osier::cli
