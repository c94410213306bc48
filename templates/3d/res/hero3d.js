// Runs, jumps and leads the camera. The speeds are in hero.scn, and the controls in project.toml.
const me = Scene.self();
const body = me.find("Body");
const rig = Scene.find("Rig");

globalThis.behavior = {
  FixedUpdate(dt) {
    const [across, ahead] = Input.vector("across", "ahead").mul(me.getVar("run_speed"));
    let rise = me.velocity.y;
    // A jump just after leaving a ledge still counts.
    if (Input.action("jump").pressed && me.airTime() < 0.1 && rise <= 0) rise = me.getVar("jump_speed");
    me.velocity = [across, rise, -ahead];
    if (across || ahead) body.rotation = body.rotation.slerp(Quaternion.lookRotation([across, 0, -ahead]), 12 * dt);
  },

  // This hook sees the hero where it will be drawn.
  LateUpdate(dt) {
    rig.position = rig.position.lerp(me.worldPosition(), 1 - Math.exp(-5 * dt));
  },
};
