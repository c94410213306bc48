/** Turns the menu's pages, and keeps its settings from one run to the next. */
class Menu extends Osier {
    public static void main(String[] args) {
        run(new Hooks().onStart(Menu::start).update(Menu::update));
    }

    static void start() {
        Scene.find("Title").text(Window.title());
        for (Node widget : Scene.query(new Query().tag("setting"))) {
            String save = "settings/" + widget.name();
            widget.set("value", Save.read(save, widget.get("value")));
            Events.connect(widget, "changed", _ -> {
                Save.write(save, widget.get("value"));
                applySettings();
            });
        }
        applySettings();

        Events.on("Play_clicked", _ -> open("PlayPage", "Leave"));
        Events.on("Settings_clicked", _ -> open("SettingsPage", "Brightness"));
        Events.on("Quit_clicked", _ -> osier.quit());
        Events.on("Back_clicked", _ -> goBack());
        Events.on("Leave_clicked", _ -> goBack());
    }

    static void update(double dt) {
        if (Input.action("back").pressed()) goBack();
    }

    /** Keys and gamepads start from the widget that has the focus. */
    static void open(String page, String focus) {
        for (Node child : Scene.find("Pages").children()) child.visible(child.name().equals(page));
        Scene.find(focus).focused(true);
    }

    static void goBack() {
        open("MainPage", "Play");
    }

    static void applySettings() {
        double light = Scene.find("Brightness").value();
        Scene.find("Backdrop").modulate(new double[] {light, light, light});
        Scene.find("Wind").paused(!Scene.find("Motion").checked());
        Window.fullscreen(Scene.find("Fullscreen").checked());
    }
}
