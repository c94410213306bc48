local progress = require("lib.progress")
local me = Scene.self()
local star = me:find("Star")

function Start()
  if progress.done[me.name] then return me:destroy() end
  local bob = Path.create({ star.position, star.position + Vector2(0, 12) })
  Path.follow(star, bob, { duration = Random.number(0.8, 1.1), easing = Ease.InOutSine, loop = true, pingPong = true })
end

Events.connect(me, "entered", function(_, hero)
  if progress.done[me.name] or not hero:hasTag("hero") then return end
  progress.done[me.name], progress.embers, star.visible = true, progress.embers + 1, false
  Particles.burst(me:find("Burst"), 10)
  Events.emit("sound", { "ember", me.position })
  Events.emit("ember_taken")
  wait(1)
  me:destroy()
end)
