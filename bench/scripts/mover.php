<?php
require "rustic.php";

$node = Scene::self();

rustic_run([
    "on_start" => function () use ($node) {
        Events::connect($node, "move", function (int $count) use ($node) {
            for ($i = 1; $i <= $count; ++$i) {
                $node->setPosition($i, 2.5, 3.5);
            }
        });
        Events::connect($node, "lerp", function (int $count) use ($node) {
            for ($i = 1, $last = 0; $i <= $count; ++$i) {
                $last = Smooth::lerp(0, $i, 0.5);
            }
            $node->setPosition(2 * $last, 0, 0);
        });
    },
    "update" => fn() => null,
]);
