<?php
declare(strict_types=1);

require "rustic.php";

$me = Scene::self();

function say(mixed ...$values): void
{
    echo implode("\t", array_map(fn($value) => is_bool($value) ? var_export($value, true) : $value, $values)), "\n";
}

function r(float $number): int
{
    return (int) floor($number * 100 + 0.5);
}

function report(Node $crate): void
{
    [$x, $y, $z] = $crate->position;
    say("crate", r($x), r($y), r($z), r($crate->scale[0]), r($crate->modulate[3]));
    [$cart, $bell, $eye] = array_map(Scene::find(...), ["Cart", "Bell", "Eye"]);
    say("others", r($cart->position[0]), r($bell->worldPosition()[1]), r($eye->position[2]));
    Events::emit("bye", ["é", 2, true, [1, 2, 3]]);
}

function start(): void
{
    global $me, $rustic, $osier, $game;
    say("start", $rustic->entity_id() === $me->id, $me->name, r($me->getVar("speed")));
    $crate = Scene::create("Node3D", $me, ["name" => "Crate"]);
    $crate->setPosition(1, 2, 3);
    $crate->name = "Box";
    say("node", $crate->type(), $crate->parent()->name, count($me->children()), Scene::find("Nobody") === null, r($crate->worldPosition()[2]));
    say("math", r(Smooth::lerp(0, 10, 0.5, Ease::InQuad)), r(Smooth::smoothDamp(0, 1, 0, 1, 0.5)["value"]));

    $hit = Physics::raycast([0, 5, 0], [0, -1, 0], 10);
    say("physics", $hit["node"]->name, r($hit["distance"]), Physics::raycast([0, 5, 0], [0, 1, 0], 10) === null);
    Files::write("note.txt", "kept");
    Random::seed(7);
    say("more", Files::read("note.txt"), Random::integer(1, 1000), Input::key("KeyW")["held"], Scene::find("Friend")->call("double", 21));

    Sequence::create()
        ->move($crate, [5, 2, 3], 0.25, Ease::OutQuad)
        ->wait(0.25)
        ->call(fn() => say("halfway", $osier->frame()))
        ->to($crate, "Scale", [2, 2, 2], 0.25)
        ->play()
        ->onFinished(fn() => say("sequence", $osier->frame()));
    Effects::fade($crate, 0.5, 0.5);
    Tween::value(0, 8, 0.5, fn($value) => say("value", r($value)));
    Path::follow("Cart", Path::create([[0, 0, 0], [4, 0, 0]]), ["duration" => 0.5]);
    Camera::moveTo(Camera::current(), Vector3(0, 0, 6), 0.5);
    Animation::play("Bell", "ring.panim")->onMarker("ding", fn() => say("marker", $osier->frame()));
    $drift = Movement::move($me, [0, 0, 9], 9);
    $drift->cancel();
    say("handle", $drift->state()["status"]);

    $voice = Audio::play("beep.wav", ["volume" => 0.5, "loop" => true]);
    Audio::fadeOut($voice, 0.25)->onFinished(fn() => say("audio", r($voice->volume()), $voice->isPlaying()));
    Timer::every(0.25, fn() => say("tick", $osier->frame()), count: 2);
    Timer::after(1, fn() => report($crate));
    $game->scene->main->Lamp->moveTo([0, 3, 0], 0.25)->onFinished(fn() => say("path", r(Scene::find("Lamp")->position[1])));
    Events::once("hello", fn($who, $count) => say("event", $who, r($count)));
    Events::on("hello", fn() => say("never"))->disconnect();
}

rustic_run([
    "on_start" => start(...),
    "update" => function (float $dt) use ($osier) {
        if ($osier->frame() === 5) {
            Clock::timeScale(0.5);
        }
        if ($osier->frame() === 6) {
            say("update", r($dt));
        }
    },
    "on_destroy" => fn() => say("destroy"),
]);
