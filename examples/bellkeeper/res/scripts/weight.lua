-- A stone to push or knock about. It comes back if it leaves the paving, so that the puzzle can always be solved.
local me = Scene.self()
local home = me.position

local COURT, COURT_RADIUS = Vector3(0, 3, -56), 7

function Start()
  Events.connect(me, "struck", function(direction) Physics.impulse(me, direction * 250) end)
end

function Update()
  if me.position:distance(COURT) < COURT_RADIUS then return end
  me:teleport(home + Vector3(0, 3, 0))
  me.velocity = Vector3()
  Effects.flash(me, "#5FF0DC", 0.3)
end
