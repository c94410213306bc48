import java.util.Map;

public class Scenario extends Rustic {
    static final Node me = Scene.self();

    public static void main(String[] args) {
        run(new Hooks().onStart(Scenario::start).update(Scenario::update).onDestroy(() -> print("destroy")));
    }

    static long r(double number) {
        return Math.round(number * 100);
    }

    static double[] at(double... parts) {
        return parts;
    }

    static void report(Node crate) {
        double[] position = crate.position();
        print("crate", r(position[0]), r(position[1]), r(position[2]), r(crate.scale()[0]), r(crate.modulate()[3]));
        Node cart = Scene.find("Cart"), bell = Scene.find("Bell"), eye = Scene.find("Eye");
        print("others", r(cart.position()[0]), r(bell.worldPosition()[1]), r(eye.position()[2]));
        Events.emit("bye", "é", 2, true, Vector3.create(1, 2, 3));
    }

    static void start() {
        print("start", rustic.entity_id().equals(me.id()), me.name(), r((double) me.getVar("speed")));
        Node crate = Scene.create("Node3D", me, Map.of("name", "Crate"));
        crate.setPosition(1, 2, 3);
        crate.name("Box");
        print("node", crate.type(), crate.parent().name(), me.children().size(), Scene.find("Nobody") == null, r(crate.worldPosition()[2]));
        print("math", r(Smooth.lerp(0, 10, 0.5, Ease.InQuad)), r(Smooth.smoothDamp(0, 1, 0, 1, 0.5).value()));

        Hit hit = Physics.raycast(at(0, 5, 0), at(0, -1, 0), 10);
        Map<String, Object> miss = Physics.raycast(at(0, 5, 0), at(0, 1, 0), 10);
        print("physics", hit.node().name(), r(hit.distance()), miss == null);
        Files.write("note.txt", "kept");
        Random.seed(7);
        Object doubled = Scene.find("Friend").call("double", 21);
        print("more", new String(Files.read("note.txt")), Random.integer(1, 1000), Input.key("KeyW").held(), doubled);

        Sequence.create()
            .move(crate, at(5, 2, 3), 0.25, Ease.OutQuad)
            .waitFor(0.25)
            .call(() -> print("halfway", osier.frame()))
            .to(crate, "Scale", at(2, 2, 2), 0.25)
            .play()
            .onFinished(() -> print("sequence", osier.frame()));
        Effects.fade(crate, 0.5, 0.5);
        Tween.value(0, 8, 0.5, value -> print("value", r(value)));
        Path.follow("Cart", Path.create(at(0, 0, 0), at(4, 0, 0)), 0.5);
        Camera.moveTo(Camera.current(), at(0, 0, 6), new MotionOptions().duration(0.5));
        Animation.play("Bell", "ring.panim").onMarker("ding", () -> print("marker", osier.frame()));
        Operation drift = Movement.move(me, at(0, 0, 9), 9);
        drift.cancel();
        print("handle", drift.state().status());

        Voice voice = Audio.play("beep.wav", new SoundOptions().volume(0.5).loop(true));
        Audio.fadeOut(voice.id(), 0.25).onFinished(() -> print("audio", r(voice.volume()), voice.isPlaying()));
        Timer.every(0.25, () -> print("tick", osier.frame()), 2);
        Timer.after(1, () -> report(crate));
        game.scene.scene("main").object("Lamp").moveTo(at(0, 3, 0), 0.25)
            .onFinished(() -> print("path", r(Scene.find("Lamp").position()[1])));
        Events.once("hello", arguments -> print("event", arguments[0], r((double) arguments[1])));
        Events.on("hello", _ -> print("never")).disconnect();
    }

    static void update(double dt) {
        if (osier.frame() == 5) Clock.timeScale(0.5);
        if (osier.frame() == 6) print("update", r(dt));
    }
}
