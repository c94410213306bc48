-- The pause menu. Its node has `ignore_pause`, so that its sounds still play.
local progress = require("scripts.progress")
local me = Scene.self()

local function setPaused(paused)
  if paused == me.visible or Scene.find("TheEnd").visible then return end
  me.visible = paused
  Input.captureMouse(not paused)
  if paused then
    Clock.pause()
    me:find("Menu"):call("showChoices")
  else
    Clock.resume()
  end
end

function Start()
  Input.captureMouse()
  Events.on("focus_lost", function() setPaused(true) end)
  Events.on("Resume_clicked", function() setPaused(false) end)
  Events.on("Leave_clicked", function()
    progress.save()
    Scene.change("res://title.scn")
  end)
end

function Update()
  -- On the options page, the same key goes back a page.
  if me:find("Options").visible then return end
  if Input.action("pause").pressed or (me.visible and Input.action("back").pressed) then setPaused(not me.visible) end
end
