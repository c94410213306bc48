-- Takes hold of the first weight that is pushed onto it.
local progress, sound = require("scripts.progress"), require("scripts.sound")
local me = Scene.self()

local function hold(weight, seconds)
  weight.frozen = true
  Tween.move(weight, me.position + Vector3(0, 0.66, 0), seconds, Ease.OutCubic)
  me:find("Halo").visible = true
end

function Start()
  for _, weight in ipairs(Scene.query({ tag = "weight" })) do
    if weight.name == progress.done[me.name] then return hold(weight, 0) end
  end
  local _, visitor
  repeat _, visitor = wait(me, "entered") until visitor:isValid() and visitor:hasTag("weight")
  hold(visitor, 0.5)
  sound("solved", me)
  progress.mark(me.name, visitor.name)
end
