using static Osier;

/// Turns the menu's pages, and keeps its settings from one run to the next.
static class Menu
{
    static void Main() => Run(onStart: Start, update: Update);

    static void Start()
    {
        Scene.find("Title").text = Window.title();
        foreach (Node widget in Scene.query(new(tag: "setting")))
        {
            string save = $"settings/{widget.name}";
            widget.set("value", Save.read(save, widget.get("value")));
            Events.connect(widget, "changed", _ =>
            {
                Save.write(save, widget.get("value"));
                ApplySettings();
            });
        }
        ApplySettings();

        Events.on("Play_clicked", _ => Open("PlayPage", "Leave"));
        Events.on("Settings_clicked", _ => Open("SettingsPage", "Brightness"));
        Events.on("Quit_clicked", _ => osier.quit());
        Events.on("Back_clicked", _ => GoBack());
        Events.on("Leave_clicked", _ => GoBack());
    }

    static void Update(double dt)
    {
        if (Input.action("back").pressed) GoBack();
    }

    // Keys and gamepads start from the widget that has the focus.
    static void Open(string page, Node focus)
    {
        foreach (Node child in Scene.find("Pages").children()) child.visible = child.name == page;
        focus.focused = true;
    }

    static void GoBack() => Open("MainPage", "Play");

    static void ApplySettings()
    {
        double light = Scene.find("Brightness").value;
        Scene.find("Backdrop").modulate = new Color(light, light, light);
        Scene.find("Wind").paused = !Scene.find("Motion").@checked;
        Window.fullscreen(Scene.find("Fullscreen").@checked);
    }
}
