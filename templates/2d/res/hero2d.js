// Runs and jumps. The speeds are in main.scn, and the controls in project.toml.
const me = Scene.self();
const body = me.find("Body");

globalThis.behavior = {
  FixedUpdate() {
    const run = Input.axis("run");
    let rise = me.velocity.y;
    // A jump just after leaving a ledge still counts.
    if (Input.action("jump").pressed && me.airTime() < 0.1 && rise <= 0) rise = me.getVar("jump_speed");
    me.velocity = [run * me.getVar("run_speed"), rise];
    if (run !== 0) body.flip_x = run < 0;
  },
};
