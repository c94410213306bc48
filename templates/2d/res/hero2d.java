/** Runs and jumps. The speeds are in main.scn, and the controls in project.toml. */
class Hero extends Osier {
    static final Node me = Scene.self(), body = me.find("Body");

    public static void main(String[] args) {
        run(new Hooks().fixedUpdate(Hero::fixedUpdate));
    }

    static void fixedUpdate(double dt) {
        double run = Input.axis("run"), rise = me.velocity()[1];
        // A jump just after leaving a ledge still counts.
        if (Input.action("jump").pressed() && me.airTime() < 0.1 && rise <= 0) rise = (double) me.getVar("jump_speed");
        me.velocity(new double[] {run * (double) me.getVar("run_speed"), rise});
        if (run != 0) body.flip_x(run < 0);
    }
}
