local helpers = require("tests://helpers.lua")
local keeper, camera = helpers.begin({ RuinsShrine = true, LastShrine = "RuinsShrine" }), Scene.find("Camera")

-- Sideways on the stair, each foot finds its own step.
keeper:teleport(Vector3(0, 1.2, -24.35))
keeper.rotation_deg = Vector3(0, 90, 0)
Test.step(40)
local model = keeper:find("Model")
Test.near(model:getBone("FootL"):worldPosition().y, 0.84 + 0.1, 0.02, "the left ankle")
Test.near(model:getBone("FootR"):worldPosition().y, 1.04 + 0.1, 0.02, "the right ankle")

-- The camera stays on this side of a house.
Test.near(camera.position:distance(keeper.position), 6.5, 0.3, "the camera's distance in the open")
keeper:teleport(Vector3(-8.4, 0, 8.4))
Test.step(40)
assert(camera.position:distance(keeper.position) < 4.5, "the camera comes nearer by a wall")

-- A golem wakes, gives chase and wins, and the keeper starts again at the shrine.
local golem = Scene.find("Golem1")
local lair = golem.position
keeper:teleport(Vector3(0.5, 3.5, -38))
for _ = 1, 1500 do
  if keeper:getVar("health") == 0 then break end
  Test.step()
end
Test.equal(keeper:find("Tree"):getState(), "Die", "the state of a keeper who never fought back")
assert(golem.position:distance(lair) > 2, "the golem gave chase")
Test.step(130)
keeper = Scene.find("Keeper")
Test.equal(keeper:getVar("health"), 5, "the health after starting again")
Test.near(keeper.position, { 0, 2.4, -32 }, 0.1, "where the keeper starts again")

-- So does one who falls into the mist.
keeper:teleport(Vector3(30, 0, -30))
Test.step(180)
Test.near(Scene.find("Keeper").position, { 0, 2.4, -32 }, 0.1, "where the keeper is after a fall")
