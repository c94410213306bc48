let me, crate;

const r = (number) => Math.floor(number * 100 + 0.5);

function report() {
  const at = crate.position;
  print("crate", r(at.x), r(at.y), r(at[2]), r(crate.scale.x), r(crate.modulate.a));
  print("others", r(Scene.find("Cart").position.x), r(Scene.find("Bell").worldPosition().y), r(Scene.find("Eye").position.z));
  Events.emit("bye", ["é", 2, true, Vector3(1, 2, 3)]);
}

globalThis.behavior = {
  OnCreate() {
    me = Scene.self();
  },

  Start() {
    print("start", rustic.entity_id() === me.id, me.name, r(me.getVar("speed")));
    crate = Scene.create("Node3D", me, { name: "Crate" });
    crate.setPosition(1, 2, 3);
    crate.name = "Box";
    print("node", crate.type(), crate.parent().name, me.children().length, Scene.find("Nobody") === null, r(crate.worldPosition().z));
    print("math", r(Smooth.lerp(0, 10, 0.5, Ease.InQuad)), r(Smooth.smoothDamp(0, 1, 0, 1, 0.5).value));

    const hit = Physics.raycast([0, 5, 0], [0, -1, 0], 10);
    print("physics", hit.node.name, r(hit.distance), Physics.raycast([0, 5, 0], [0, 1, 0], 10) === null);
    Files.write("note.txt", "kept");
    Random.seed(7);
    print("more", Files.read("note.txt"), Random.integer(1, 1000), Input.key("KeyW").held, Scene.find("Friend").call("double", 21));

    Sequence.new()
      .move(crate, [5, 2, 3], 0.25, Ease.OutQuad)
      .wait(0.25)
      .call(() => print("halfway", osier.frame()))
      .to(crate, "Scale", [2, 2, 2], 0.25)
      .play()
      .onFinished(() => print("sequence", osier.frame()));
    Effects.fade(crate, 0.5, 0.5);
    Tween.value(0, 8, 0.5, (value) => print("value", r(value)));
    Path.follow("Cart", Path.create([[0, 0, 0], [4, 0, 0]]), { duration: 0.5 });
    Camera.moveTo([0, 0, 6], 0.5);
    Animation.play("Bell", "ring.panim").onMarker("ding", () => print("marker", osier.frame()));
    const drift = Movement.move(me, [0, 0, 9], 9);
    drift.cancel();
    print("handle", drift.state().status);

    const voice = Audio.play("beep.wav", { volume: 0.5, loop: true });
    Audio.fadeOut(voice, 0.25).onFinished(() => print("audio", r(voice.volume()), voice.isPlaying()));
    Timer.every(0.25, () => print("tick", osier.frame()), 2);
    Timer.after(1, report);
    game.scene.main.Lamp.moveTo([0, 3, 0], 0.25).onFinished(() => print("path", r(Scene.find("Lamp").position.y)));
    Events.once("hello", (who, count) => print("event", who, r(count)));
    Events.on("hello", () => print("never")).disconnect();
  },

  Update(dt) {
    if (osier.frame() === 5) Clock.timeScale(0.5);
    if (osier.frame() === 6) print("update", r(dt));
  },

  OnDestroy() {
    print("destroy");
  },
};
