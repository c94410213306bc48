const node = Scene.self();

globalThis.behavior = {
  Start() {
    Events.connect(node, "move", (count) => {
      for (let i = 1; i <= count; i++) node.setPosition(i, 2.5, 3.5);
    });
    Events.connect(node, "lerp", (count) => {
      let last = 0;
      for (let i = 1; i <= count; i++) last = Smooth.lerp(0, i, 0.5);
      node.setPosition(2 * last, 0, 0);
    });
  },
  Update() {},
};
