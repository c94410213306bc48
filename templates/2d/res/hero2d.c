// Runs and jumps. The speeds are in main.scn, and the controls in project.toml.
#include "osier.h"

static void fixed_update(double dt) {
    const char* me = Scene.self();
    const double run = Input.axis("run");
    double rise = Node.get(me, "velocity.y").number;
    // A jump just after leaving a ledge still counts.
    if (Input.action("jump").pressed && Node.airTime(me) < 0.1 && rise <= 0)
        rise = Node.getVar(me, "jump_speed").number;
    osier_set_velocity(me, osier_vector2(run * Node.getVar(me, "run_speed").number, rise));
    if (run != 0) osier_set_flip_x(Node.find(me, "Body"), run < 0);
}

int main(void) { return osier_run((OsierBehavior){.fixed_update = fixed_update}); }
