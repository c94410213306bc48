-- Turns the menu's pages, and keeps its settings from one run to the next.

-- Keys and gamepads start from the widget that has the focus.
local function open(page: string, focus: string)
  for _, child in Scene.find("Pages"):children() do child.visible = child.name == page end
  Scene.find(focus).focused = true
end

local function goBack() open("MainPage", "Play") end

local function applySettings()
  local light = Scene.find("Brightness").value
  Scene.find("Backdrop").modulate = Color(light, light, light)
  Scene.find("Wind").paused = not Scene.find("Motion").checked
  Window.fullscreen(Scene.find("Fullscreen").checked)
end

local function saveSetting(widget: Node, value: number | boolean)
  Save.write(`settings/{widget.name}`, value)
  applySettings()
end

function Start()
  Scene.find("Title").text = Window.title()
  for _, widget in Scene.query({ tag = "setting" }) do
    widget.value = Save.read(`settings/{widget.name}`, widget.value)
    Events.connect(widget, "changed", saveSetting)
  end
  applySettings()

  Events.on("Play_clicked", function() open("PlayPage", "Leave") end)
  Events.on("Settings_clicked", function() open("SettingsPage", "Brightness") end)
  Events.on("Quit_clicked", function() osier.quit() end)
  Events.on("Back_clicked", goBack)
  Events.on("Leave_clicked", goBack)
end

function Update()
  if Input.action("back").pressed then goBack() end
end
