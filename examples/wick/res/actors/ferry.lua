-- A static body that is moved carries what stands on it.
local me = Scene.self()

function Start()
  local trip = Path.create({ me.position, me.position + me:getVar("trip") })
  Path.follow(me, trip, { duration = 3, easing = Ease.InOutSine, loop = true, pingPong = true })
end
