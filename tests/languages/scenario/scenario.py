import json
import math

from rustic import (
    Animation,
    Audio,
    Camera,
    Clock,
    Ease,
    Effects,
    Events,
    Files,
    Input,
    Movement,
    Path,
    Physics,
    Random,
    Scene,
    Sequence,
    Smooth,
    Timer,
    Tween,
    Vector3,
    game,
    osier,
    run,
    rustic,
)

me = Scene.self()


def say(*values):
    print(*(json.dumps(value) if isinstance(value, bool) else value for value in values), sep="\t")


def r(number):
    return math.floor(number * 100 + 0.5)


def report(crate):
    x, y, z = crate.position
    say("crate", r(x), r(y), r(z), r(crate.scale.x), r(crate.modulate.a))
    cart, bell, eye = map(Scene.find, ["Cart", "Bell", "Eye"])
    say("others", r(cart.position.x), r(bell.worldPosition().y), r(eye.position.z))
    Events.emit("bye", ["é", 2, True, Vector3(1, 2, 3)])


def start():
    say("start", rustic.entity_id() == me.id, me.name, r(me.getVar("speed")))
    crate = Scene.create("Node3D", me, {"name": "Crate"})
    crate.setPosition(1, 2, 3)
    crate.name = "Box"
    nobody = Scene.find("Nobody")
    say("node", crate.type(), crate.parent().name, len(me.children()), nobody is None, r(crate.worldPosition().z))
    say("math", r(Smooth.lerp(0, 10, 0.5, Ease.InQuad)), r(Smooth.smoothDamp(0, 1, 0, 1, 0.5).value))

    hit = Physics.raycast([0, 5, 0], [0, -1, 0], 10)
    say("physics", hit["node"].name, r(hit["distance"]), Physics.raycast((0, 5, 0), (0, 1, 0), 10) is None)
    Files.write("note.txt", "kept")
    Random.seed(7)
    doubled = Scene.find("Friend").call("double", 21)
    say("more", Files.read("note.txt"), Random.integer(1, 1000), Input.key("KeyW").held, doubled)

    steps = Sequence.new().move(crate, [5, 2, 3], 0.25, Ease.OutQuad).wait(0.25)
    steps.call(lambda: say("halfway", osier.frame())).to(crate, "Scale", [2, 2, 2], 0.25)
    steps.play().onFinished(lambda: say("sequence", osier.frame()))
    Effects.fade(crate, 0.5, 0.5)
    Tween.value(0, 8, 0.5, lambda value: say("value", r(value)))
    Path.follow("Cart", Path.create([[0, 0, 0], [4, 0, 0]]), {"duration": 0.5})
    Camera.moveTo(Camera.current(), [0, 0, 6], 0.5)
    Animation.play("Bell", "ring.panim").onMarker("ding", lambda: say("marker", osier.frame()))
    drift = Movement.move(me, [0, 0, 9], 9)
    drift.cancel()
    say("handle", drift.state().status)

    voice = Audio.play("beep.wav", {"volume": 0.5, "loop": True})
    Audio.fadeOut(voice, 0.25).onFinished(lambda: say("audio", r(voice.volume()), voice.isPlaying()))
    Timer.every(0.25, lambda: say("tick", osier.frame()), 2)
    Timer.after(1, lambda: report(crate))
    game.scene.main.Lamp.moveTo([0, 3, 0], 0.25).onFinished(lambda: say("path", r(Scene.find("Lamp").position.y)))
    Events.once("hello", lambda who, count: say("event", who, r(count)))
    Events.on("hello", lambda *_: say("never")).disconnect()


def update(dt):
    if osier.frame() == 5:
        Clock.timeScale(0.5)
    if osier.frame() == 6:
        say("update", r(dt))


run({"on_start": start, "update": update, "on_destroy": lambda: say("destroy")})
