-- Ties each widget of the options page to the setting of its name.
local settings = require("scripts.settings")

function Start()
  for _, widget in ipairs(Scene.query({ tag = "setting", under = Scene.self() })) do
    widget.value = settings.values[widget.name]
    Events.connect(widget, "changed", function(_, value) settings.set(widget.name, value) end)
  end
end
