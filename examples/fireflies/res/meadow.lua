-- Lets the fireflies out, and starts a round with more of them once all are caught.
local me = Scene.self()

return {
  Start = function()
    local count = Scene.arguments() or me:getVar("fireflies")
    for _ = 1, count do
      Scene.spawn("res://firefly.scn", me, {}, { radius = me:getVar("radius") })
    end
    Camera.moveTo(Vector3(0, 10, 11.2), 1.5, Ease.OutCubic)

    repeat wait("caught") until #Scene.query({ tag = "firefly" }) == 0
    wait(1)
    Scene.reload(count + 2)
  end,

  Update = function()
    if Input.action("restart").pressed then Scene.reload() end
  end,
}
