-- The keeper's hearts, which the signals `hurt` and `healed` change.
local sound = require("scripts.sound")
local me = Scene.self()
local tree, FULL = me:find("Tree"), me:getVar("health")

local MIST_LEVEL, SAFE_SECONDS = -6, 1
local safe = false

local function setHealth(health)
  me:setVar("health", health)
  Events.emit("health_changed", { health })
  if health > 0 then return end
  tree:setState("Die", 0.1)
  Events.emit("keeper_fell")
end

local function hurt(damage, direction)
  if safe or me:getVar("health") == 0 then return end
  sound("hurt", me)
  Effects.flash(me:find("Model"), "#FF5040", 0.12)
  Physics.launch(me, direction * 6 + Vector3(0, 3, 0))
  tree:setTrigger("hurt")
  setHealth(math.max(me:getVar("health") - damage, 0))
  safe = true
  wait(SAFE_SECONDS)
  safe = false
end

function Start()
  Events.connect(me, "hurt", hurt)
  Events.connect(me, "healed", function() setHealth(FULL) end)
end

function Update()
  if me.position.y < MIST_LEVEL and me:getVar("health") > 0 then setHealth(0) end
end
