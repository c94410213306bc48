-- Runs and jumps. The speeds are in main.scn, and the controls in project.toml.
local me = Scene.self()
local body = me:find("Body")

function FixedUpdate()
  local run, rise = Input.axis("run"), me.velocity.y
  -- A jump just after leaving a ledge still counts.
  if Input.action("jump").pressed and me:airTime() < 0.1 and rise <= 0 then rise = me:getVar("jump_speed") end
  me.velocity = Vector2(run * me:getVar("run_speed"), rise)
  if run ~= 0 then body.flip_x = run < 0 end
end
