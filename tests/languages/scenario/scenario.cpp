#include <cmath>

#include "rustic.hpp"

namespace {

Node me, crate;

double r(double number) { return std::floor(number * 100 + 0.5); }

void report() {
    const auto at = crate.getPosition();
    print("crate", r(at.x), r(at.y), r(at.z), r(crate.getScale().x), r(crate.get_modulate().a));
    print("others", r(Scene::find("Cart").getPosition().x), r(Scene::find("Bell").worldPosition().y),
          r(Scene::find("Eye").get("position.z")));
    Events::emit("bye", {"é", 2, true, RusticVector3{1, 2, 3}});
}

void ask() {
    print("start", rustic.entity_id() == me.get_id(), me.get_name(), r(me.getVar("speed")));
    crate = Scene::create("Node3D", me, {{"name", "Crate"}});
    crate.setPosition(1, 2, 3);
    crate.set_name("Box");
    print("node", crate.type(), crate.parent().get_name(), me.children().size(), !Scene::find("Nobody"),
          r(crate.worldPosition().z));
    print("math", r(Smooth::lerp(0, 10, 0.5, Ease::InQuad)), r(Smooth::smoothDamp(0, 1, 0, 1, 0.5).value));

    if (const std::optional<Physics::Hit> hit = Physics::raycast({0, 5, 0}, {0, -1, 0}, 10))
        print("physics", hit->node.get_name(), r(hit->distance), !Physics::raycast({0, 5, 0}, {0, 1, 0}, 10));
    Files::write("note.txt", "kept");
    Random::seed(7);
    print("more", Files::read("note.txt"), Random::integer(1, 1000), Input::key("KeyW").held,
          Scene::find("Friend").call("double", 21));
}

void start() {
    ask();
    Sequence::create()
        ->move(crate, {5, 2, 3}, 0.25, Ease::OutQuad)
        .wait(0.25)
        .call([] { print("halfway", osier.frame()); })
        .to(crate, "Scale", {2, 2, 2}, 0.25)
        .play()
        ->onFinished([] { print("sequence", osier.frame()); });
    Effects::fade(crate, 0.5, 0.5);
    Tween::value(0, 8, 0.5, [](double value) { print("value", r(value)); });
    Path::follow("Cart", Path::create({{0, 0, 0}, {4, 0, 0}}), {.duration = 0.5});
    Camera::moveTo(Camera::current(), {0, 0, 6}, MotionOptions{.duration = 0.5});
    Animation::play("Bell", "ring.panim")->onMarker("ding", [] { print("marker", osier.frame()); });
    const Operation drift = Movement::move(me, {0, 0, 9}, 9);
    drift->cancel();
    if (const auto state = drift->state()) print("handle", state->status);

    const Voice voice = Audio::play("beep.wav", {.volume = 0.5, .loop = true});
    Audio::fadeOut(voice, 0.25)->onFinished([voice] {
        print("audio", r(voice.volume().value_or(-1)), voice.isPlaying());
    });
    Timer::every(0.25, [] { print("tick", osier.frame()); }, 2);
    Timer::after(1, report);
    game.scene["main"]["Lamp"].moveTo({0, 3, 0}, 0.25)->onFinished([] {
        print("path", r(Scene::find("Lamp").getPosition().y));
    });
    Events::once("hello", [](const auto& arguments) { print("event", arguments[0], r(arguments[1])); });
    Events::on("hello", [] { print("never"); })->disconnect();
}

void update(double dt) {
    if (osier.frame() == 5) Clock::timeScale(0.5);
    if (osier.frame() == 6) print("update", r(dt));
}

}  // namespace

int main() {
    return rustic_run({.on_create = [] { me = Scene::self(); },
                       .on_start = start,
                       .on_destroy = [] { print("destroy"); },
                       .update = update});
}
