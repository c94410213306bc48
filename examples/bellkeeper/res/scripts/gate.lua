-- Sinks into the ground once all that it `needs` is done.
local progress, sound = require("scripts.progress"), require("scripts.sound")
local me = Scene.self()

local function isUnlocked()
  for _, name in ipairs(me:getVar("needs")) do
    if not progress.done[name] then return false end
  end
  return true
end

function Start()
  if not isUnlocked() then
    repeat wait("progressed") until isUnlocked()
    sound("gate", me, 2)
    Events.emit("notice", { "The way is {open}.", 2 })
    wait(Movement.move(me:find("Door"), Vector3(0, -me:getVar("depth"), 0), 1.9, Ease.InSine))
  end
  me:find("Door"):destroy()
  me:find("Barrier"):destroy()
  if not progress.done[me.name] then progress.mark(me.name) end
end
