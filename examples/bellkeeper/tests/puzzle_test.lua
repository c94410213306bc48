-- The play-through solves the puzzles. These are the ways in which they are not solved.
local helpers = require("tests://helpers.lua")
local keeper = helpers.begin({ Golem1 = true, Golem2 = true, Golem3 = true, Golem4 = true, Golem5 = true })

keeper:teleport(Vector3(0, 2.5, -64))
helpers.hold("KeyW", 60)
Test.near(keeper.position.z, -65.5, 0.1, "where a closed gate stops the keeper")

keeper:teleport(Scene.find("WestPlate").position)
Test.step(10)
assert(not Scene.find("WestPlate/Halo").visible, "the keeper is too light for a plate")

local weight = Scene.find("EastWeight")
local home = weight.position
weight:teleport(Vector3(12, 6, -56))
Test.step(120)
Test.near(weight.position, home, 0.05, "where a lost weight comes back to")

local ram, highest = Scene.find("Ram"), 0
keeper:teleport(Vector3(-2, 5.4, -93.4))
Test.tap("KeyF")
for _ = 1, 120 do
  Test.step()
  highest = math.max(highest, ram.position.y)
end
assert(highest > 1.3 and not Save.read("progress").done.Gong, "one blow swings the ram, but not up to the gong")
