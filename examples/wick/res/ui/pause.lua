local me = Scene.self()
local settings = me:find("Settings")

local function set_paused(is_paused)
  me.visible = is_paused
  me:find("Resume").focused = is_paused
  if is_paused then Clock.pause() else Clock.resume() end
end

function Update()
  if settings.visible then return end
  if Input.action("pause").pressed or me.visible and Input.action("back").pressed then set_paused(not me.visible) end
end

Events.on("focus_lost", function()
  if not me.visible then set_paused(true) end
end)
Events.connect(me:find("Resume"), "clicked", function() set_paused(false) end)
Events.connect(me:find("Options"), "clicked", function(button) settings:call("open", button) end)
Events.connect(me:find("Leave"), "clicked", function()
  require("lib.progress").save()
  Events.emit("go", { "res://title.scn" })
end)
