-- Watches the hero, and speaks when it first comes near.
local progress = require("lib.progress")
local me = Scene.self()
local bird, watched = me:find("Bird"), nil

function Start() Animation.play(bird, "Rest", { loop = true }) end

function Update()
  watched = watched or Scene.find("Hero")
  local way = watched.position.x - me.position.x
  bird:setParam("Look", math.max(-1, math.min(way / 250, 1)))
end

Events.connect(me, "entered", function(_, hero)
  if progress.done[me.name] or not hero:hasTag("hero") then return end
  progress.done[me.name] = true
  Animation.play(bird, "Wave")
  Events.emit("speak", { "owl." .. progress.level })
end)
