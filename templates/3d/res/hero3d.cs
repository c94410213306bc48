using static Osier;

/// Runs, jumps and leads the camera. The speeds are in hero.scn, and the controls in project.toml.
static class Hero
{
    static readonly Node me = Scene.self(), body = me.find("Body"), rig = Scene.find("Rig");

    static void Main() => Run(fixedUpdate: FixedUpdate, lateUpdate: LateUpdate);

    static void FixedUpdate(double dt)
    {
        Vector push = Input.vector("across", "ahead") * (double)me.getVar("run_speed");
        double rise = me.velocity.y;
        // A jump just after leaving a ledge still counts.
        if (Input.action("jump").pressed && me.airTime() < 0.1 && rise <= 0) rise = me.getVar("jump_speed");
        me.velocity = [push.x, rise, -push.y];

        if (push.length() == 0) return;
        Quaternion facing = Quaternion.lookRotation([push.x, 0, -push.y]);
        body.setWorldRotation(body.worldRotation().slerp(facing, 12 * dt));
    }

    // This hook sees the hero where it will be drawn.
    static void LateUpdate(double dt) => rig.position = rig.position.lerp(me.worldPosition(), 1 - Math.Exp(-5 * dt));
}
