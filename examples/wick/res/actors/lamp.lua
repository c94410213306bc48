local progress = require("lib.progress")
local me = Scene.self()
local flame = me:find("Flame")

function Start() flame.visible = progress.done[me.name] == true end

Events.connect(me, "entered", function(_, hero)
  if flame.visible or not hero:hasTag("hero") or not hero:call("is_alight") then return end
  flame.visible, progress.done[me.name], progress.checkpoint = true, true, me.name
  progress.save()
  me:find("Glass").rotation = 0.5
  Tween.rotate(me:find("Glass"), 0, 1.2, Ease.OutElastic)
  Particles.burst(me:find("Burst"), 30)
  Events.emit("sound", { "lantern", me.position })
  Events.emit("lamp_lit", { me.position })
end)
