// Runs, jumps and leads the camera. The speeds are in hero.scn, and the controls in project.toml.
#include "osier.h"

static void fixed_update(double dt) {
    const char* me = Scene.self();
    const RusticVector2 push = Input.vector("across", "ahead");
    const double speed = Node.getVar(me, "run_speed").number;
    double rise = Node.get(me, "velocity.y").number;
    // A jump just after leaving a ledge still counts.
    if (Input.action("jump").pressed && Node.airTime(me) < 0.1 && rise <= 0)
        rise = Node.getVar(me, "jump_speed").number;
    osier_set_velocity(me, osier_vector3(push.x * speed, rise, -push.y * speed));

    if (push.x == 0 && push.y == 0) return;
    const char* body = Node.find(me, "Body");
    const RusticValue facing = Quaternion.lookRotation((RusticVector3){push.x, 0, -push.y}, NULL);
    osier_set_rotation(body, Quaternion.slerp(osier_get_rotation(body), facing, 12 * dt));
}

// This hook sees the hero where it will be drawn.
static void late_update(double dt) {
    const RusticVector3 hero = Node.worldPosition(Scene.self());
    Node.setWorldPosition("Rig", Vector.lerp(Node.worldPosition("Rig"), hero, 1 - exp(-5 * dt)));
}

int main(void) { return osier_run((OsierBehavior){.fixed_update = fixed_update, .late_update = late_update}); }
