// Turns the menu's pages, and keeps its settings from one run to the next.
#include "osier.h"

// Keys and gamepads start from the widget that has the focus.
static void open_page(const char* page, const char* focus) {
    const RusticNodeList pages = Node.children("Pages");
    for (size_t i = 0; i < pages.count; ++i)
        osier_set_visible(pages.items[i], strcmp(osier_get_name(pages.items[i]), page) == 0);
    osier_set_focused(focus, true);
}

static void play(const RusticValue* arguments, size_t count) { open_page("PlayPage", "Leave"); }
static void show_settings(const RusticValue* arguments, size_t count) { open_page("SettingsPage", "Brightness"); }
static void go_back(const RusticValue* arguments, size_t count) { open_page("MainPage", "Play"); }
static void quit(const RusticValue* arguments, size_t count) { osier.quit(0); }

static void apply_settings(void) {
    const double light = osier_get_value("Brightness");
    osier_set_modulate("Backdrop", (RusticColor){light, light, light, 1});
    osier_set_paused("Wind", !osier_get_checked("Motion"));
    Window.fullscreen(osier_get_checked("Fullscreen"));
}

static const char* save_name(const char* widget) { return osier_format("settings/%s", osier_get_name(widget)); }

static void save_setting(const RusticValue* widget_and_value, size_t count) {
    Save.write(save_name(widget_and_value[0].string), widget_and_value[1]);
    apply_settings();
}

static void start(void) {
    osier_set_text("Title", Window.title(NULL));
    const RusticNodeList widgets = Scene.query(&(RusticQuery){.tag = "setting"});
    for (size_t i = 0; i < widgets.count; ++i) {
        const char* widget = widgets.items[i];
        const RusticValue unsaved = Node.get(widget, "value");
        Node.set(widget, "value", Save.read(save_name(widget), &unsaved));
        Events.connect(widget, "changed", save_setting);
    }
    apply_settings();

    Events.on("Play_clicked", play);
    Events.on("Settings_clicked", show_settings);
    Events.on("Quit_clicked", quit);
    Events.on("Back_clicked", go_back);
    Events.on("Leave_clicked", go_back);
}

static void update(double dt) {
    if (Input.action("back").pressed) go_back(NULL, 0);
}

int main(void) { return osier_run((OsierBehavior){.on_start = start, .update = update}); }
