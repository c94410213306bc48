-- The end of the last level: the hero's flame climbs the lighthouse.
local me = Scene.self()
local is_ready = false

Events.on("lamps_counted", function(lit, all) is_ready = lit == all end)

local function kindle(hero)
  local lantern, camera = me:find("Lantern"), Scene.find("Camera")
  local spark = Scene.spawn("actors/flame.scn", me, { position = me:toLocal(hero:find("Flame"):worldPosition()) })
  camera.target = spark
  Events.emit("listening", { true })
  Events.emit("music", { "dawn" })
  Sequence.new()
    .parallel({
      Sequence.new().move(spark, lantern.position, 2.5, Ease.InOutSine),
      Sequence.new().to(camera, "offset", Vector2(0, -200), 2.5),
      Sequence.new().to(camera, "zoom", 1, 2.5, Ease.InOutSine),
    })
    .call(function()
      spark.visible, lantern.visible = false, true
      Events.emit("sound", { "gate" })
      Events.emit("shake", { 10 })
    end)
    .to(Scene.find("Night"), "intensity", 1.1, 2.5)
    .call(function() Events.emit("go", { "res://ending.scn" }) end)
    .play()
end

local arrival
arrival = Events.connect(me, "entered", function(_, hero)
  if not hero:hasTag("hero") then return end
  if not is_ready then return Events.emit("announce", { "locked" }) end
  arrival:disconnect()
  kindle(hero)
end)
