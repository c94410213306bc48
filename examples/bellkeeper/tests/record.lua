-- Plays the game from the title to the end, and writes playthrough.jsonl: `osier test tests/record.lua`.
local pilot = require("tests://pilot.lua")

local done = {}
Events.on("progressed", function(name) done[name] = true end)

local function await(name) pilot.keep(pilot.rest, function() return done[name] end, name) end

local function shove(name, way, isThere)
  local weight = Scene.find(name)
  local behind = weight.position - way * 1.7
  pilot.go(behind.x, behind.z, 0.25)
  pilot.keep(function() pilot.push(way) end, function() return weight.frozen or isThere(weight.position) end, name)
  pilot.rest(20)
end

local function never() return false end

Test.load()
Test.step(30)
Test.tap("PadSouth")
await("Opening")

-- Through the square, and up to the ruins.
pilot.go(5, 3.5)
pilot.go(5.8, -1)
pilot.go(3.5, -5)
pilot.go(0, -7)
pilot.go(0, -17)
pilot.go(0.5, -37)
pilot.fight("Golem1")
pilot.fight("Golem2")
pilot.go(-2.5, -49.5)
shove("WestWeight", Vector3(0, 0, -1), never)
shove("EastWeight", Vector3(1, 0, 0), function(at) return at.x > 3.1 end)
pilot.go(1.8, -52.2)
shove("EastWeight", Vector3(0, 0, -1), never)
pilot.go(0, -58)
pilot.go(0, -63)
await("RuinsGate")

-- The court.
pilot.go(0.5, -84)
pilot.fight("Golem4")
pilot.fight("Golem3")
pilot.go(3, -92)
pilot.fight("Golem5")
pilot.go(2, -91)
pilot.go(-2, -91)
pilot.go(-2, -93.4, 0.2)
local ram = Scene.find("Ram")
pilot.keep(function()
  local soon = ram:worldPosition() + ram.velocity * 0.2
  if ram.velocity.z >= 0 and soon.z > -95.5 then
    Test.tap("PadWest")
    pilot.rest(20)
  end
  pilot.rest(1)
end, function() return done.Gong end, "the gong")
pilot.go(3, -92)
pilot.go(13, -92)
await("CourtGate")

-- Over the pillars, to the summit.
pilot.go(19, -92)
pilot.leap(24, -92.5)
pilot.leap(28.2, -90.8)
pilot.leap(32.2, -92.6)
pilot.leap(36.5, -92)
pilot.go(43, -92)
pilot.fight("Warden")
await("Ward")
pilot.go(53, -92)
pilot.go(57, -92, 0.3)
Test.tap("PadWest")
pilot.keep(pilot.rest, function() return Scene.find("TheEnd").visible end, "the ending")
Test.step(60)
Test.record("playthrough.jsonl")
