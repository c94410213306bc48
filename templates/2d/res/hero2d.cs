using static Osier;

/// Runs and jumps. The speeds are in main.scn, and the controls in project.toml.
static class Hero
{
    static readonly Node me = Scene.self(), body = me.find("Body");

    static void Main() => Run(fixedUpdate: FixedUpdate);

    static void FixedUpdate(double dt)
    {
        double run = Input.axis("run"), rise = me.velocity.y;
        // A jump just after leaving a ledge still counts.
        if (Input.action("jump").pressed && me.airTime() < 0.1 && rise <= 0) rise = me.getVar("jump_speed");
        me.velocity = [run * (double)me.getVar("run_speed"), rise];
        if (run != 0) body.flip_x = run < 0;
    }
}
