-- Flutters about its home, and makes for a flame that it can see.
local SPEED, SIGHT, RANGE = 130, 380, 420
local me = Scene.self()
local hero
local home, age = me.position, Random.number(0, 10)

require("lib.enemy")(me, 120)

local function sees_hero()
  local eye = me.position + Vector2(0, 60)
  local way = hero.position + Vector2(0, 60) - eye
  if way:length() > SIGHT or hero.position:distance(home) > RANGE or not hero:call("is_alight") then return false end
  return way:length() < 1 or not Physics.raycast(eye, way, way:length(), { mask = { 2, 3 } })
end

function FixedUpdate(dt)
  if me:getVar("beaten") then return end
  age = age + dt
  hero = hero or Scene.find("Hero") -- It is made after the moths.
  local goal = sees_hero() and hero.position or home + Vector2(math.sin(age) * 110, math.sin(age * 2) * 40)
  me.position = me.position:moveToward(goal, SPEED * dt) + Vector2(0, math.sin(age * 9) * 1.2)
end
