using static Rustic;

Node me = Scene.self();

Run(onStart: Start, update: Update, onDestroy: () => print("destroy"));

static double R(double number) => Math.Floor(number * 100 + 0.5);

static void Report(Node crate)
{
    var (x, y, z) = crate.position;
    print("crate", R(x), R(y), R(z), R(crate.scale.x), R(crate.modulate.a));
    Node cart = "Cart", bell = "Bell", eye = "Eye";
    print("others", R(cart.position.x), R(bell.worldPosition().y), R(eye.position[2]));
    Events.emit("bye", ["é", 2, true, new Vector(1, 2, 3)]);
}

void Start()
{
    print("start", rustic.entity_id() == me.id, me.name, R(me.getVar("speed")));
    Node crate = Scene.create("Node3D", me, new { name = "Crate" });
    crate.setPosition(1, 2, 3);
    crate.name = "Box";
    print("node", crate.type(), crate.parent()!.name, me.children().Length, Scene.find("Nobody") is null, R(crate.worldPosition().z));
    print("math", R(Smooth.lerp(0, 10, 0.5, Ease.InQuad)), R(Smooth.smoothDamp(0, 1, 0, 1, 0.5).value));

    Physics.Hit hit = Physics.raycast([0, 5, 0], [0, -1, 0], 10)!;
    print("physics", hit.node.name, R(hit.distance), Physics.raycast([0, 5, 0], [0, 1, 0], 10) is null);
    Files.write("note.txt", "kept");
    Random.seed(7);
    double doubled = Scene.find("Friend")!.call("double", 21);
    print("more", Files.read("note.txt"), Random.integer(1, 1000), Input.key("KeyW").held, doubled);

    Sequence.New()
        .move(crate, [5, 2, 3], 0.25, Ease.OutQuad)
        .wait(0.25)
        .call(() => print("halfway", osier.frame()))
        .to(crate, "Scale", new Vector(2, 2, 2), 0.25)
        .play()
        .onFinished(() => print("sequence", osier.frame()));
    Effects.fade(crate, 0.5, 0.5);
    Tween.value(0, 8, 0.5, value => print("value", R(value)));
    Path.follow("Cart", Path.create([[0, 0, 0], [4, 0, 0]]), duration: 0.5);
    Camera.moveTo(Camera.current(), [0, 0, 6], new MotionOptions(duration: 0.5));
    Animation.play("Bell", "ring.panim").onMarker("ding", () => print("marker", osier.frame()));
    Operation drift = Movement.move(me, [0, 0, 9], 9);
    drift.cancel();
    print("handle", drift.state()!.status);

    Voice voice = Audio.play("beep.wav", volume: 0.5, loop: true);
    Audio.fadeOut(voice.id, 0.25).onFinished(() => print("audio", R(voice.volume()!.Value), voice.isPlaying()));
    Timer.every(0.25, () => print("tick", osier.frame()), 2);
    Timer.after(1, () => Report(crate));
    game.scene["main"]["Lamp"].moveTo([0, 3, 0], 0.25).onFinished(() => print("path", R(Scene.find("Lamp")!.position.y)));
    Events.once("hello", arguments => print("event", arguments[0], R(arguments[1])));
    Events.on("hello", _ => print("never")).disconnect();
}

void Update(double dt)
{
    if (osier.frame() == 5) Clock.timeScale(0.5);
    if (osier.frame() == 6) print("update", R(dt));
}
