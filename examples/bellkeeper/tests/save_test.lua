local helpers = require("tests://helpers.lua")
local press = helpers.press

Test.load()
Test.step()
assert(not Scene.find("Continue").visible, "at first there is nothing to continue")
press("Enter")
assert(Scene.find("FilmCamera").active, "a new game has its opening")
press("Enter")
assert(Scene.find("Camera").active, "Enter skips it")

-- Light a shrine, put one weight on its plate, and leave.
Scene.find("Keeper"):teleport(Vector3(0, 2.5, -30))
Scene.find("EastWeight"):teleport(Vector3(-3.2, 3.1, -59))
Test.step(10)
press("Escape")
Test.click(Scene.find("Leave"))
Test.equal(Scene.current(), "res://title.scn", "the scene after leaving")

Test.click(Scene.find("Continue"))
Test.step(10)
Test.near(Scene.find("Keeper").position, { 0, 2.4, -32 }, 0.1, "where the keeper goes on from")
Test.near(Scene.find("EastWeight").position, { -3.5, 3.06, -59 }, 0.01, "the weight on its plate")
assert(Scene.find("Camera").active and Scene.find("RuinsGate/Barrier"), "there is no opening, and one plate opens no gate")

press("Escape")
Test.click(Scene.find("Leave"))
Test.click(Scene.find("NewGame"))
Test.near(Scene.find("Keeper").position, { 0, 0, 6.1 }, 0.1, "where a new game starts")
assert(not Scene.find("EastWeight").frozen, "a new game forgets the plate")

for _, text in ipairs({ "{ damaged", '{"osier_save": 1, "data": 5}', '{"osier_save": 1, "data": {"done": true}}' }) do
  Files.write("progress", text)
  Test.load()
  Test.step()
  assert(not Scene.find("Continue").visible, "a damaged save leaves only a new game")
  Test.click(Scene.find("NewGame"))
  assert(Scene.find("FilmCamera").active, "which starts")
end

helpers.begin({ WestPlate = "AWeightThatIsGone" })
assert(not Scene.find("WestPlate/Halo").visible, "a plate holds only a weight that there is")
