local progress = require("lib.progress")
local me = Scene.self()
local is_chosen = false

-- The menu still answers while the curtain falls, and a second choice could overwrite the save.
local function on_first_choice(button, begin)
  Events.connect(me:find(button), "clicked", function(chosen)
    if is_chosen then return end
    is_chosen = true
    chosen.focused = false -- Or it would take an arrow that is held for the level.
    begin()
  end)
end

function Start()
  local is_saved = progress.exists()
  me:find("Continue").visible = is_saved
  me:find(is_saved and "Continue" or "New").focused = true
  Animation.play(me:find("Owl"), "Rest", { loop = true })
  Events.emit("music", { "night" })
end

on_first_choice("Continue", progress.resume)
on_first_choice("New", function() progress.enter("marsh", 0) end)
Events.connect(me:find("Options"), "clicked", function(button) me:find("Settings"):call("open", button) end)
Events.connect(me:find("Quit"), "clicked", function() osier.quit() end)
