-- The focus follows the mouse, so that only one button is ever lit.
local me = Scene.self()

Events.connect(me, "hover_enter", function() me.focused = true end)
Events.connect(me, "clicked", function() Events.emit("sound", { "click" }) end)
