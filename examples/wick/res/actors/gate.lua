-- The way out, which opens once every lamp is lit.
local me = Scene.self()
local is_open = false

Events.on("lamps_counted", function(lit, all)
  if lit < all then return end
  is_open = true
  Effects.fade(me:find("Bars"), 0, 1)
  Effects.fade(me:find("Halo"), 0.9, 1)
end)

Events.connect(me, "entered", function(_, hero)
  if not hero:hasTag("hero") then return end
  if not is_open then return Events.emit("announce", { "locked" }) end
  Events.emit("listening", { true })
  Events.emit("sound", { "gate" })
  Events.emit("level_finished")
end)
