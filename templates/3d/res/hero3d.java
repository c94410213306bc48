/** Runs, jumps and leads the camera. The speeds are in hero.scn, and the controls in project.toml. */
class Hero extends Osier {
    static final Node me = Scene.self(), body = me.find("Body"), rig = Scene.find("Rig");

    public static void main(String[] args) {
        run(new Hooks().fixedUpdate(Hero::fixedUpdate).lateUpdate(Hero::lateUpdate));
    }

    static void fixedUpdate(double dt) {
        double[] push = Input.vector("across", "ahead");
        double speed = (double) me.getVar("run_speed"), rise = me.velocity()[1];
        // A jump just after leaving a ledge still counts.
        if (Input.action("jump").pressed() && me.airTime() < 0.1 && rise <= 0) rise = (double) me.getVar("jump_speed");
        me.velocity(new double[] {push[0] * speed, rise, -push[1] * speed});

        if (Vector.length(push) == 0) return;
        double[] facing = Quaternion.lookRotation(new double[] {push[0], 0, -push[1]});
        body.setWorldRotation(Quaternion.slerp(body.worldRotation(), facing, 12 * dt));
    }

    /** This hook sees the hero where it will be drawn. */
    static void lateUpdate(double dt) {
        rig.position(Vector.lerp(rig.position(), me.worldPosition(), 1 - Math.exp(-5 * dt)));
    }
}
