-- Makes a widget tick when it is used, and take the focus from the keys when the mouse comes over it.
local sound = require("scripts.sound")
local me = Scene.self()

function Start()
  Events.connect(me, "hover_enter", function() me.focused = true end)
  Events.connect(me, "unfocused", function() sound("click", nil, 0.2) end)
  Events.connect(me, "changed", function() sound("click", nil, 0.5) end)
end
