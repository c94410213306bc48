// Turns the menu's pages, and keeps its settings from one run to the next.
#include "osier.hpp"

// Keys and gamepads start from the widget that has the focus.
void open_page(std::string_view page, const Node& focus) {
    for (const Node& child : Scene::find("Pages").children()) child.set_visible(child.get_name() == page);
    focus.set_focused(true);
}

void go_back() { open_page("MainPage", "Play"); }

void apply_settings() {
    const double light = Scene::find("Brightness").get_value();
    Scene::find("Backdrop").set_modulate({light, light, light});
    Scene::find("Wind").set_paused(!Scene::find("Motion").get_checked());
    Window::fullscreen(Scene::find("Fullscreen").get_checked());
}

void start() {
    Scene::find("Title").set_text(Window::title());
    for (const Node& widget : Scene::query({.tag = "setting"})) {
        const std::string save = "settings/" + widget.get_name();
        widget.set("value", Save::read(save, widget.get("value")));
        Events::connect(widget, "changed", [widget, save] {
            Save::write(save, widget.get("value"));
            apply_settings();
        });
    }
    apply_settings();

    Events::on("Play_clicked", [] { open_page("PlayPage", "Leave"); });
    Events::on("Settings_clicked", [] { open_page("SettingsPage", "Brightness"); });
    Events::on("Quit_clicked", [] { osier.quit(); });
    Events::on("Back_clicked", go_back);
    Events::on("Leave_clicked", go_back);
}

void update(double) {
    if (Input::action("back").pressed) go_back();
}

int main() { return osier_run({.on_start = start, .update = update}); }
