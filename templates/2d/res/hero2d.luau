-- Runs and jumps. The speeds are in main.scn, and the controls in project.toml.
local me = Scene.self()
local body = me:find("Body")

function FixedUpdate()
  local run, rise = Input.axis("run"), me.velocity.y
  -- A jump just after leaving a ledge still counts.
  local jumps = Input.action("jump").pressed and me:airTime() < 0.1 and rise <= 0
  me.velocity = Vector2(run * me:getVar("run_speed"), if jumps then me:getVar("jump_speed") else rise)
  if run ~= 0 then body.flip_x = run < 0 end
end
