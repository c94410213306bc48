-- Builds a level from its plan, and keeps its camera and its count of lamps.
local terrain, progress, settings = require("lib.terrain"), require("lib.progress"), require("lib.settings")
local me = Scene.self()
local camera = me:find("Camera")

local ACTORS = {
  L = "Lamp", G = "Gate", B = "Beacon", O = "Owl", o = "Ember", b = "Beetle", m = "Moth",
  r = "Log", s = "Toadstool", c = "Crystals", ["-"] = "Ferry", ["|"] = "Ferry",
}
local TRIPS = { ["-"] = Vector2(6, 0) * terrain.side, ["|"] = Vector2(0, 6) * terrain.side }

local function populate(plan)
  local start, checkpoint
  plan:each(function(letter, column, row)
    local kind, position = ACTORS[letter], plan:floor(column, row)
    if letter == "P" then start = position end
    if not kind then return end
    local fields = { name = ("%s_%d_%d"):format(kind, column, row), position = position }
    if fields.name == progress.checkpoint then checkpoint = position end
    Scene.spawn("actors/" .. kind:lower() .. ".scn", me:find("Actors"), fields, { trip = TRIPS[letter] })
  end)
  for _, pool in ipairs(plan:pools()) do
    Scene.spawn("actors/pool.scn", me, { position = pool.middle, shape = { type = "quad", size = pool.size } })
  end
  return Scene.spawn("actors/hero.scn", me, { position = checkpoint or start })
end

local function count_lamps()
  local lamps, lit = Scene.query({ tag = "lamp" }), 0
  for _, lamp in ipairs(lamps) do lit = lit + (progress.done[lamp.name] and 1 or 0) end
  Events.emit("lamps_counted", { lit, #lamps })
end

function Start()
  progress.level = me:getVar("name")
  local plan = terrain.read("res://levels/" .. progress.level .. ".txt")
  plan:paint(me:find("Ground"))
  camera.limits = { 0, plan.height * terrain.side, plan.width * terrain.side, 0 }
  camera.target = populate(plan)
  Camera.snap()
  Events.emit("music", { me:getVar("music") })
  Events.emit("announce", { "level." .. progress.level })
  count_lamps()
end

Events.on("lamp_lit", count_lamps)
Events.on("level_finished", function() progress.enter(me:getVar("next"), progress.embers) end)
Events.on("shake", function(strength)
  if settings.values.shake then Camera.shake(camera, strength, 0.3) end
end)
