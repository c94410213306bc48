#include "rustic.h"

static const char *me, *crate;
static RusticVoice voice;

static int r(double number) { return (int)floor(number * 100 + 0.5); }
static const char* word(bool flag) { return flag ? "true" : "false"; }
#define SAY(...) print(osier_format(__VA_ARGS__))

static void report(void) {
    const RusticVector3 at = Node.getPosition(crate);
    SAY("crate\t%d\t%d\t%d\t%d\t%d", r(at.x), r(at.y), r(at.z), r(Node.getScale(crate).x),
        r(osier_get_modulate(crate).a));
    SAY("others\t%d\t%d\t%d", r(Node.getPosition("Cart").x), r(Node.worldPosition("Bell").y),
        r(Node.get("Eye", "position.z").number));
    const RusticValue words[] = {osier_string("é"), osier_number(2), osier_boolean(true), osier_vector3(1, 2, 3)};
    Events.emit("bye", words, 4, NULL);
}

static void at_frame(const char* what) { SAY("%s\t%d", what, (int)osier.frame()); }
static void halfway(void) { at_frame("halfway"); }
static void sequence_done(void) { at_frame("sequence"); }
static void marker(void) { at_frame("marker"); }
static void tick(void) { at_frame("tick"); }
static void value(RusticValue now) { SAY("value\t%d", r(now.number)); }
static void faded(void) { SAY("audio\t%d\t%s", r(Voice.volume(voice)), word(Voice.isPlaying(voice))); }
static void lamp_moved(void) { SAY("path\t%d", r(Node.getPosition("Lamp").y)); }
static void hello(const RusticValue* arguments, size_t count) {
    if (count == 2) SAY("event\t%s\t%d", arguments[0].string, r(arguments[1].number));
}

static void ask(void) {
    SAY("start\t%s\t%s\t%d", word(strcmp(rustic.entity_id(), osier_get_id(me)) == 0), osier_get_name(me),
        r(Node.getVar(me, "speed").number));
    const RusticValue fields = osier_map((RusticValue[]){osier_string("name"), osier_string("Crate")}, 1);
    crate = osier_keep(Scene.create("Node3D", me, &fields));
    Node.setPosition(crate, 1, 2, 3);
    osier_set_name(crate, "Box");
    SAY("node\t%s\t%s\t%zu\t%s\t%d", Node.type(crate), osier_get_name(Node.parent(crate)), Node.children(me).count,
        word(Scene.find("Nobody") == NULL), r(Node.worldPosition(crate).z));
    SAY("math\t%d\t%d", r(Smooth.lerp(osier_number(0), osier_number(10), 0.5, Ease.InQuad).number),
        r(Smooth.smoothDamp(0, 1, 0, 1, 0.5).value));

    const RusticVector3 above = {0, 5, 0};
    const RusticHit hit = Physics.raycast(above, (RusticVector3){0, -1, 0}, 10);
    SAY("physics\t%s\t%d\t%s", osier_get_name(hit.node), r(hit.distance),
        word(!Physics.raycast(above, (RusticVector3){0, 1, 0}, 10).hit));
    Files.write("note.txt", (RusticBytes){"kept", 4});
    Random.seed(7);
    const RusticValue half = osier_number(21);
    SAY("more\t%s\t%d\t%s\t%g", Files.read("note.txt").data, (int)Random.integer(1, 1000), word(Input.key("KeyW").held),
        Node.call(Scene.find("Friend"), "double", &half, 1).number);
}

static void start(void) {
    ask();
    RusticSequence steps = Sequence.create();
    Sequence.move(&steps, crate, (RusticVector3){5, 2, 3}, 0.25, Ease.OutQuad);
    Sequence.wait(&steps, 0.25);
    Sequence.call(&steps, halfway);
    Sequence.to(&steps, crate, "Scale", osier_vector3(2, 2, 2), 0.25, NULL);
    Sequence.play(&steps, sequence_done);
    Sequence.destroy(&steps);
    Effects.fade(crate, 0.5, 0.5, NULL, NULL);
    Tween.value(osier_number(0), osier_number(8), 0.5, NULL, value, NULL);
    RusticPath track = Path.create((RusticPathPoint[]){{.point = {0, 0, 0}}, {.point = {4, 0, 0}}}, 2, NULL);
    Path.follow("Cart", track, 0.5, 0, NULL, false, false, false, NULL);
    Path.destroy(&track);
    Camera.moveToOptions(Camera.current(), (RusticVector3){0, 0, 6}, (RusticMotionOptions){.duration = 0.5}, NULL);
    Gameplay.onMarker(Animation.play("Bell", "ring.panim", NULL, NULL), "ding", marker);
    const RusticOperation drift = Movement.move(me, (RusticVector3){0, 0, 9}, 9, NULL, NULL);
    Gameplay.cancel(drift);
    SAY("handle\t%s", Gameplay.state(drift).status);

    voice = Audio.play("beep.wav", 0.5, 1, true);
    Audio.fadeOut(voice, 0.25, NULL, faded);
    Timer.every(0.25, tick, 2);
    Timer.after(1, report);
    Movement.moveTo(game.scene("main", "Lamp"), (RusticVector3){0, 3, 0}, 0.25, NULL, lamp_moved);
    Events.once("hello", hello);
    Events.disconnect(Events.on("hello", hello));
}

static void create(void) { me = Scene.self(); }
static void destroy(void) { print("destroy"); }
static void update(double dt) {
    if (osier.frame() == 5) Clock.timeScale(0.5);
    if (osier.frame() == 6) SAY("update\t%d", r(dt));
}

int main(void) {
    return rustic_run(
        (RusticBehavior){.on_create = create, .on_start = start, .update = update, .on_destroy = destroy});
}
