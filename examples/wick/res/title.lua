local progress = require("lib.progress")
local me = Scene.self()

function Start()
  me:find("Continue").visible = progress.exists()
  me:find(progress.exists() and "Continue" or "New").focused = true
  Animation.play(me:find("Owl"), "Rest", { loop = true })
  Events.emit("music", { "night" })
end

Events.connect(me:find("Continue"), "clicked", progress.resume)
Events.connect(me:find("New"), "clicked", function() progress.enter("marsh", 0) end)
Events.connect(me:find("Options"), "clicked", function(button) me:find("Settings"):call("open", button) end)
Events.connect(me:find("Quit"), "clicked", function() osier.quit() end)
