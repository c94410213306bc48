-- Each blow sends the ram off faster than it came, until it swings as high as the gong.
local progress, sound = require("scripts.progress"), require("scripts.sound")
local me = Scene.self()
local ram, gong = me:find("Ram"), me:find("Gong")

local BOOST, FASTEST = 4.2, 12 -- Metres a second. The gong takes about 10.

function Start()
  Events.connect(ram, "struck", function(direction)
    local speed = math.min(ram.velocity:length() + BOOST, FASTEST)
    Physics.launch(ram, Vector3(0, 0, direction.z > 0.5 and speed or -speed))
  end)
  Events.connect(gong, "collision_entered", function(other)
    if other ~= ram then return end
    sound("gong", gong, 1.5)
    Effects.shake(gong:find("Disc"), 0.12, 1.2)
    progress.mark("Gong")
  end)
end
