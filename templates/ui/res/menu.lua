-- Turns the menu's pages, and keeps its settings from one run to the next.

-- Keys and gamepads start from the widget that has the focus.
local function open(page, focus)
  for _, child in ipairs(Scene.find("Pages"):children()) do child.visible = child.name == page end
  Scene.find(focus).focused = true
end

local function go_back() open("MainPage", "Play") end

local function apply_settings()
  local light = Scene.find("Brightness").value
  Scene.find("Backdrop").modulate = Color(light, light, light)
  Scene.find("Wind").paused = not Scene.find("Motion").checked
  Window.fullscreen(Scene.find("Fullscreen").checked)
end

local function save_setting(widget, value)
  Save.write("settings/" .. widget.name, value)
  apply_settings()
end

function Start()
  Scene.find("Title").text = Window.title()
  for _, widget in ipairs(Scene.query({ tag = "setting" })) do
    widget.value = Save.read("settings/" .. widget.name, widget.value)
    Events.connect(widget, "changed", save_setting)
  end
  apply_settings()

  Events.on("Play_clicked", function() open("PlayPage", "Leave") end)
  Events.on("Settings_clicked", function() open("SettingsPage", "Brightness") end)
  Events.on("Quit_clicked", function() osier.quit() end)
  Events.on("Back_clicked", go_back)
  Events.on("Leave_clicked", go_back)
end

function Update()
  if Input.action("back").pressed then go_back() end
end
