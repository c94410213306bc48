-- Wanders round a loop of its own until the jar calls `catch`.
local me = Scene.self()
local flight

return {
  Start = function()
    local points = {}
    for i = 1, 5 do
      local spot = Vector2(Random.number(1.5, me:getVar("radius")), 0):rotated(Random.number(0, 2 * math.pi))
      points[i] = Vector3(spot.x, Random.number(0.6, 1.4), spot.y)
    end
    points[6], me.position = points[1], points[1]
    flight = Path.follow(me, Path.create(points, "CatmullRom"), { speed = 1.2, loop = true })
    Timer.every(Random.number(1, 2), function() Effects.pulse(me, { 1.5, 1.5, 1.5 }, 0.2, Ease.OutSine) end)
  end,

  catch = function(jar)
    me:removeTag("firefly")
    flight.cancel()
    Effects.fade(me, 0, 0.3)
    wait(Movement.follow(me, jar, 0.3, Ease.InBack, Vector3(0, 0.6, 0)))
    Events.emit("caught")
    me:destroy()
  end,
}
