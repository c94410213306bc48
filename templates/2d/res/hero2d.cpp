// Runs and jumps. The speeds are in main.scn, and the controls in project.toml.
#include "osier.hpp"

void fixed_update(double) {
    const Node me = Scene::self();
    const double run = Input::axis("run");
    double rise = me.get("velocity.y");
    // A jump just after leaving a ledge still counts.
    if (Input::action("jump").pressed && me.airTime() < 0.1 && rise <= 0) rise = me.getVar("jump_speed");
    me.set_velocity({run * me.getVar("run_speed").number(), rise});
    if (run != 0) me.find("Body").set_flip_x(run < 0);
}

int main() { return osier_run({.fixed_update = fixed_update}); }
