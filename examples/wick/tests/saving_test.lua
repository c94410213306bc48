local pilot = require("tests://pilot.lua")

Test.load()
Test.step(2)
Test.click(Scene.find("New"))
pilot.arrive("marsh")
pilot.listen()
pilot.jump(12, 15)
pilot.jump(17, 22)
pilot.walk(32)
local embers, lamp = Scene.find("Embers").text, Scene.find("Lamp_32_11").position
assert(embers ~= "0")

-- Water puts the hero out, and the lamp takes it back.
local hero = Scene.find("Hero")
hero:teleport(Vector2(19.5 * 80, 300))
pilot.step_until("going out", function() return not hero:call("is_alight") end)
pilot.step_until("coming back", function() return hero:call("is_alight") end)
Test.near(hero.position, lamp, 5)

Test.load()
Test.step(2)
Test.click(Scene.find("Continue"))
pilot.arrive("marsh")
Test.near(Scene.find("Hero").position, lamp, 5)
Test.equal({ Scene.find("Embers").text, Scene.find("Lamps").text }, { embers, "1 / 3" })

-- The gate stays shut while a lamp is dark.
Scene.find("Hero"):teleport(Scene.find("Gate_89_10").position)
Test.step(60)
Test.equal(Scene.current(), "res://levels/marsh.scn")
Test.equal(Scene.find("Banner").text, "Light every lamp first")
