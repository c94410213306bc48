#pragma once

#include "cli/viewer/outline.hpp"
#include "osier/visual/nodes.hpp"

namespace osier::cli {

/// Circles a subject. The user's zoom and pan are relative to what fits, so they outlast a change of it or the window.
class OrbitCamera {
public:
    static constexpr float least_zoom = 0.05f, most_zoom = 200;

    /// Radians: `yaw` from +z toward +x, and `pitch` upward.
    OrbitCamera(float yaw, float pitch, float zoom);

    /// It glides to each subject but the first.
    void show(Outline subject) { subject_ = std::move(subject); }
    /// Undoes zoom and pan, and fits the subject as it is seen from here.
    void frame();

    void orbit(float yaw, float pitch);
    void zoom(float factor);
    /// Moves the camera right and up, in heights of the picture.
    void pan(Vec2 shift);

    /// Lets `dt` seconds pass, and writes a Camera3D.
    void place(World& world, NodeId camera, Size picture, double dt);

private:
    [[nodiscard]] Quat rotation() const;
    [[nodiscard]] float fitting_distance(float aspect_ratio) const;

    float yaw_, pitch_, zoom_;
    Vec3 pan_;
    Quat fitted_from_;  ///< Kept while it orbits, so that its distance is too.
    Outline subject_;
    // These two glide.
    Vec3 centre_;
    float fitting_ = 0;  ///< The distance with no zoom; 0 until it is first placed.
};

}  // namespace osier::cli
