-- A checkpoint, which heals the keeper. A saved game goes on from the last one visited.
local progress, sound = require("scripts.progress"), require("scripts.sound")
local me, keeper = Scene.self(), Scene.find("Keeper")

local function visit(_, visitor)
  if visitor ~= keeper or keeper:getVar("health") == 0 or progress.done.LastShrine == me.name then return end
  Events.emit("healed", {}, keeper)
  progress.mark(me.name)
  progress.mark("LastShrine", me.name)
  me:find("Flame").visible = true
  Events.emit("notice", { "The lantern is lit. Your hearts are restored, and the game is {saved}.", 3 })
  sound("solved", me, 0.6)
end

function Start()
  me:find("Flame").visible = progress.done[me.name] ~= nil
  if progress.done.LastShrine == me.name then
    keeper:teleport(me:toWorld(Vector3(2.6, 0.1, 0)))
    keeper.rotation = me.rotation
  end
  Events.connect(me, "entered", visit)
end
