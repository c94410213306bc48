<?php
// Runs, jumps and leads the camera. The speeds are in hero.scn, and the controls in project.toml.
require "osier.php";

$me = Scene::self();
$body = $me->find("Body");
$rig = Scene::find("Rig");

osier_run([
    "fixed_update" => function (float $dt) use ($me, $body) {
        [$across, $ahead] = Input::vector("across", "ahead");
        $speed = $me->getVar("run_speed");
        $rise = $me->velocity[1];
        // A jump just after leaving a ledge still counts.
        if (Input::action("jump")["pressed"] && $me->airTime() < 0.1 && $rise <= 0) $rise = $me->getVar("jump_speed");
        $me->velocity = [$across * $speed, $rise, -$ahead * $speed];

        if ($across == 0 && $ahead == 0) return;
        $facing = Quaternion::lookRotation([$across, 0, -$ahead]);
        $body->rotation = Quaternion::slerp($body->rotation, $facing, 12 * $dt);
    },

    // This hook sees the hero where it will be drawn.
    "late_update" => function (float $dt) use ($me, $rig) {
        $rig->position = Vector::lerp($rig->position, $me->worldPosition(), 1 - exp(-5 * $dt));
    },
]);
