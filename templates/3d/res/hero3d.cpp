// Runs, jumps and leads the camera. The speeds are in hero.scn, and the controls in project.toml.
#include <cmath>

#include "osier.hpp"

void fixed_update(double dt) {
    const Node me = Scene::self();
    const auto [across, ahead] = Input::vector("across", "ahead");
    const double speed = me.getVar("run_speed");
    double rise = me.get("velocity.y");
    // A jump just after leaving a ledge still counts.
    if (Input::action("jump").pressed && me.airTime() < 0.1 && rise <= 0) rise = me.getVar("jump_speed");
    me.set_velocity({across * speed, rise, -ahead * speed});

    if (across == 0 && ahead == 0) return;
    const Node body = me.find("Body");
    const auto facing = Quaternion::lookRotation({across, 0, -ahead});
    body.setWorldRotation(Quaternion::slerp(body.worldRotation(), facing, 12 * dt));
}

// This hook sees the hero where it will be drawn.
void late_update(double dt) {
    const Node rig = Scene::find("Rig");
    rig.setWorldPosition(Vector::lerp(rig.worldPosition(), Scene::self().worldPosition(), 1 - std::exp(-5 * dt)));
}

int main() { return osier_run({.fixed_update = fixed_update, .late_update = late_update}); }
