-- Starts the level from the save, and starts it again when the keeper falls.
local progress = require("scripts.progress")

-- Every script's OnCreate comes before any Start.
function OnCreate() progress.load() end

function Start()
  for _, golem in ipairs(Scene.query({ tag = "golem" })) do
    if progress.done[golem.name] then golem:destroy() end
  end
  Events.on("golem_fell", progress.mark)

  wait("keeper_fell")
  wait(1.2)
  wait(Effects.fade(Scene.find("Curtain"), 1, 0.6))
  progress.save()
  Scene.reload()
end

function Update(dt) progress.seconds = progress.seconds + dt end
