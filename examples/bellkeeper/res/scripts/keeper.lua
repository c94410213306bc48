-- Runs and jumps. The animation tree's state says what the keeper is free to do.
local sound = require("scripts.sound")
local me = Scene.self()
local tree, camera = me:find("Tree"), Scene.find("Camera")

local FREE_STATES = { Move = true, Push = true, Jump = true }
local ACCELERATION, TURN_RATE = 40, 16
local LEDGE_GRACE = 0.12 -- Seconds after leaving the ground in which a jump still counts.

-- Where the player is pushing, as the camera sees it.
local function wish()
  local push, view = Input.vector("across", "ahead"), camera:forward()
  local ahead = Vector3(view.x, 0, view.z):normalized()
  return ahead * push.y + ahead:cross(Vector3(0, 1, 0)) * push.x
end

local function isFacingWeight()
  local hit = Physics.raycast(me:toWorld(Vector3(0, 0.7, 0)), me:forward(), 0.6, { ignore = { me } })
  return hit ~= nil and hit.node:hasTag("weight")
end

function Start()
  Events.connect(tree, "footfall", function() sound("step", me, 0.25) end)
end

function FixedUpdate(dt)
  local state, velocity = tree:getState(), me.velocity
  if state == "Hurt" then return end -- A knockback has to run its course.

  local free = FREE_STATES[state] and not me:getVar("in_cutscene")
  local way, rise = free and wish() or Vector3(), velocity.y
  if free and Input.action("jump").pressed and me:airTime() < LEDGE_GRACE and rise <= 2 then
    rise = me:getVar("jump_speed")
    sound("jump", me, 0.4)
  end
  local run = Vector3(velocity.x, 0, velocity.z):moveToward(way * me:getVar("run_speed"), ACCELERATION * dt)
  me.velocity = Vector3(run.x, rise, run.z)
  if way:length() > 0 then me.rotation = me.rotation:slerp(Quaternion.lookRotation(way), TURN_RATE * dt) end

  tree:setParameter("speed", run:length())
  tree:setParameter("pushing", way:length() > 0 and isFacingWeight())
  tree:setParameter("airborne", rise > 4 or me:airTime() > LEDGE_GRACE)
end
