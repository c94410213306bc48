<?php
// The rules: take every coin, and stay out of the pit.
require "osier.php";

$coins = Scene::query(["tag" => "coin"]);

function show_score(array $coins): void
{
    $taken = count(array_filter($coins, fn($coin) => !$coin->isValid()));
    Scene::find("Score")->text = "$taken / " . count($coins);
    Scene::find("Won")->visible = $taken === count($coins);
}

osier_run([
    "on_start" => function () use ($coins) {
        foreach ($coins as $coin) {
            Events::connect($coin, "entered", function () use ($coin, $coins) {
                $coin->destroy();
                show_score($coins);
                Effects::pulse("Icon", [1.4, 1.4], 0.1);
            });
        }
        show_score($coins);

        $hero = Scene::find("Hero");
        $home = $hero->worldPosition();
        Events::on("Pit_Entered", fn() => $hero->teleport($home));
    },

    "update" => function () {
        if (Input::action("restart")["pressed"]) Scene::reload();
    },
]);
