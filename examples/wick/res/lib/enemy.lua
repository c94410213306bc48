-- What beetles and moths share: they hurt the hero, unless it comes down on them.
return function(me, height)
  Events.connect(me:find("Reach"), "occupied", function(_, hero)
    if not hero:hasTag("hero") or me:getVar("beaten") then return end
    if hero.velocity.y >= 0 or hero.position.y < me.position.y + height / 3 then
      return hero:call("hurt", me.position)
    end
    me:setVar("beaten", true)
    hero:call("bounce", 900)
    Events.emit("sound", { "stomp", me.position })
    Particles.burst(me:find("Puff"), 14)
    wait(Tween.scale(me:find("Body"), Vector2(1.4, 0), 0.18, Ease.OutQuad))
    wait(0.6)
    me:destroy()
  end)
end
