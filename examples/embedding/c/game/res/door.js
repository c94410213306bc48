// JavaScript is a plug-in, which libosier.so finds beside itself.
globalThis.behavior = {
  Start() {
    const me = Scene.self();
    print("The door is shut");
    Events.on("knock", () =>
      Tween.to(me, "position", Vector3(0, 2, 0), 0.5).onFinished(() => {
        print("The door is open");
        osier.quit(0);
      }),
    );
  },
};
