-- Throws up whoever lands on it.
local me = Scene.self()

Events.connect(me, "occupied", function(_, hero)
  if not hero:hasTag("hero") or hero:isOnFloor() or hero.velocity.y > 0 then return end
  hero:call("bounce", 1900)
  me:find("Cap").scale = Vector2(1.3, 0.5)
  Tween.scale(me:find("Cap"), Vector2(1, 1), 0.7, Ease.OutElastic)
  Events.emit("sound", { "spring", me.position })
end)
