<?php
// Turns the menu's pages, and keeps its settings from one run to the next.
require "osier.php";

// Keys and gamepads start from the widget that has the focus.
function open_page(string $page, string $focus): void
{
    foreach (Scene::find("Pages")->children() as $child) $child->visible = $child->name === $page;
    Scene::find($focus)->focused = true;
}

function go_back(): void
{
    open_page("MainPage", "Play");
}

function apply_settings(): void
{
    $light = Scene::find("Brightness")->value;
    Scene::find("Backdrop")->modulate = [$light, $light, $light];
    Scene::find("Wind")->paused = !Scene::find("Motion")->checked;
    Window::fullscreen(Scene::find("Fullscreen")->checked);
}

function save_setting(Node $widget, float|bool $value): void
{
    Save::write("settings/$widget->name", $value);
    apply_settings();
}

osier_run([
    "on_start" => function () use ($osier) {
        Scene::find("Title")->text = Window::title();
        foreach (Scene::query(["tag" => "setting"]) as $widget) {
            $widget->value = Save::read("settings/$widget->name", $widget->value);
            Events::connect($widget, "changed", save_setting(...));
        }
        apply_settings();

        Events::on("Play_clicked", fn() => open_page("PlayPage", "Leave"));
        Events::on("Settings_clicked", fn() => open_page("SettingsPage", "Brightness"));
        Events::on("Quit_clicked", fn() => $osier->quit());
        Events::on("Back_clicked", go_back(...));
        Events::on("Leave_clicked", go_back(...));
    },

    "update" => function () {
        if (Input::action("back")["pressed"]) go_back();
    },
]);
