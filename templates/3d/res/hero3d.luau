-- Runs, jumps and leads the camera. The speeds are in hero.scn, and the controls in project.toml.
local me = Scene.self()
local body, rig = me:find("Body"), Scene.find("Rig")

function FixedUpdate(dt: number)
  local push, rise = Input.vector("across", "ahead"), me.velocity.y
  -- A jump just after leaving a ledge still counts.
  local jumps = Input.action("jump").pressed and me:airTime() < 0.1 and rise <= 0
  local run = Vector3(push.x, 0, -push.y) * me:getVar("run_speed")
  me.velocity = Vector3(run.x, if jumps then me:getVar("jump_speed") else rise, run.z)
  if run:length() > 0 then body.rotation = body.rotation:slerp(Quaternion.lookRotation(run), 12 * dt) end
end

-- This hook sees the hero where it will be drawn.
function LateUpdate(dt: number)
  rig.position = rig.position:lerp(me:worldPosition(), 1 - math.exp(-5 * dt))
end
