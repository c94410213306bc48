// Turns the menu's pages, and keeps its settings from one run to the next.

// Keys and gamepads start from the widget that has the focus.
function open(page, focus) {
  for (const child of Scene.find("Pages").children()) child.visible = child.name === page;
  Scene.find(focus).focused = true;
}

const goBack = () => open("MainPage", "Play");

function applySettings() {
  const light = Scene.find("Brightness").value;
  Scene.find("Backdrop").modulate = [light, light, light];
  Scene.find("Wind").paused = !Scene.find("Motion").checked;
  Window.fullscreen(Scene.find("Fullscreen").checked);
}

function saveSetting(widget, value) {
  Save.write(`settings/${widget.name}`, value);
  applySettings();
}

globalThis.behavior = {
  Start() {
    Scene.find("Title").text = Window.title();
    for (const widget of Scene.query({ tag: "setting" })) {
      widget.value = Save.read(`settings/${widget.name}`, widget.value);
      Events.connect(widget, "changed", saveSetting);
    }
    applySettings();

    Events.on("Play_clicked", () => open("PlayPage", "Leave"));
    Events.on("Settings_clicked", () => open("SettingsPage", "Brightness"));
    Events.on("Quit_clicked", () => osier.quit());
    Events.on("Back_clicked", goBack);
    Events.on("Leave_clicked", goBack);
  },

  Update() {
    if (Input.action("back").pressed) goBack();
  },
};
