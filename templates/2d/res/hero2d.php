<?php
// Runs and jumps. The speeds are in main.scn, and the controls in project.toml.
require "osier.php";

$me = Scene::self();
$body = $me->find("Body");

osier_run([
    "fixed_update" => function () use ($me, $body) {
        $run = Input::axis("run");
        $rise = $me->velocity[1];
        // A jump just after leaving a ledge still counts.
        if (Input::action("jump")["pressed"] && $me->airTime() < 0.1 && $rise <= 0) $rise = $me->getVar("jump_speed");
        $me->velocity = [$run * $me->getVar("run_speed"), $rise];
        if ($run != 0) $body->flip_x = $run < 0;
    },
]);
