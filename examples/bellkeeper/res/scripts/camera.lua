-- Orbits the keeper, and comes nearer when scenery is in the way.
local settings = require("scripts.settings")
local me, keeper = Scene.self(), Scene.find("Keeper")

local STICK_RATE, MOUSE_RATE = 2.6, 0.003 -- Radians for a second, and for a pixel.
local FURTHEST, RADIUS, EYE_LEVEL = 6, 0.25, 1.3 -- The ball that is cast starts inside the keeper's own shape.
local SCENERY = { mask = { 2, 3, 4 } }
local yaw, pitch, distance, level = 0, -0.2, FURTHEST, nil

function Update(dt)
  if dt == 0 or not me.active then return end
  local mouse = Input.mouseMotion() * MOUSE_RATE
  local stick = Input.vector("look_across", "look_up") * STICK_RATE * dt
  local turn = (stick + Vector2(mouse.x, -mouse.y)) * settings.values.look_speed
  yaw = yaw - turn.x
  pitch = math.max(-1.2, math.min(pitch + (settings.values.invert_look and -turn.y or turn.y), 0.5))
end

-- This hook sees the keeper where it will be drawn.
function LateUpdate(dt)
  local feet = keeper:worldPosition()
  if not level then yaw, level = math.atan(-keeper:forward().x, -keeper:forward().z), feet.y end
  level = Smooth.lerp(level, feet.y, 1 - math.exp(-10 * dt)) -- Steps and jumps are smoothed.
  local pivot = Vector3(feet.x, math.max(level, -3) + EYE_LEVEL, feet.z)

  me.rotation = Quaternion.fromEuler(pitch, yaw, 0)
  local back = me.rotation * Vector3(0, 0.06, 1):normalized()
  local hit = Physics.sphereCast(pivot, back, FURTHEST, RADIUS, SCENERY)
  distance = math.min(hit and hit.distance or FURTHEST, distance + 6 * dt)
  me.position = pivot + back * distance
  keeper.visible = distance > 0.6 or not me.active
end
