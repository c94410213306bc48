-- The player: slides about the meadow, and catches whatever comes near.
local me = Scene.self()
local reach, edge = 1.2, 6

return {
  Start = function()
    local glow, caught = me:find("Glow"), 0
    Events.on("caught", function()
      caught = caught + 1
      Effects.flash(me, "#FFF", 0.12)
      Tween.to(glow, "intensity", 2 * caught, 0.4)
    end)
  end,

  Update = function(dt)
    local push = Input.vector("across", "ahead") * me:getVar("speed") * dt
    me.position = (me.position + Vector3(push.x, 0, -push.y)):clampLength(edge)
    for _, firefly in ipairs(Scene.query({ tag = "firefly" })) do
      if firefly.position:distance(me.position + { 0, 0.8, 0 }) < reach then firefly:call("catch", me) end
    end
  end,
}
