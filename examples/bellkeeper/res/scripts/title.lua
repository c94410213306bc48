-- The title screen.
local progress = require("scripts.progress")

local function play() Scene.change("res://level.scn") end

function Start()
  Input.captureMouse(false)
  Scene.find("Continue").visible = progress.isSaved()
  Scene.find("Menu"):call("showChoices")

  Events.on("Continue_clicked", play)
  Events.on("NewGame_clicked", function()
    progress.erase()
    play()
  end)
  Events.on("Quit_clicked", function() osier.quit() end)

  local camera = Scene.find("Camera")
  local drift = Path.create({ camera.position, camera.position + Vector3(7, -2, 1) })
  Path.follow(camera, drift, { duration = 25, easing = Ease.InOutSine, loop = true, pingPong = true })
end
