-- What the play-through never does.
local pilot = require("tests://pilot.lua")

local function continue_from(saved)
  Save.write("progress", saved)
  Test.load()
  Test.step(2)
  Test.click(Scene.find("Continue"))
end

-- Settings that cannot be used keep their defaults. They are read once, so this comes first.
Save.write("settings", { language = "de", music = "loud", effects = -1, shake = false, gone = 1 })
Test.load()
Test.step(2)
Test.equal({ Locale.get(), Scene.find("Shake").value }, { "en", false })
Test.near({ Audio.busVolume("music"), Audio.busVolume("effects") }, { 0.7, 0.8 })

-- A save that cannot be used leaves only a new game.
for _, text in ipairs({
  "{ damaged", '{"osier_save": 2, "data": {}}', '{"osier_save": 1, "data": 5}',
  '{"osier_save": 1, "data": {"level": "attic", "embers": 0, "done": {}}}',
  '{"osier_save": 1, "data": {"level": "marsh"}}',
}) do
  Files.write("progress", text)
  Test.load()
  Test.step(2)
  Test.equal(Scene.find("Continue").visible, false, text)
  Test.tap("Enter")
  pilot.arrive("marsh")
end

-- While the curtain falls, a second choice is not taken. A lamp that is gone is no checkpoint.
continue_from({ level = "cavern", embers = 9, done = {}, checkpoint = "Lamp_0_0" })
Test.click(Scene.find("New"))
pilot.arrive("cavern")
Test.equal({ Save.read("progress").level, Scene.find("Embers").text }, { "cavern", "9" })
Test.near(Scene.find("Hero").position, Vector2(4.5, 3) * 80, 5)

-- A key that is pressed meanwhile is still held in the level.
continue_from({ level = "marsh", embers = 0, done = {} })
Test.hold("ArrowRight")
pilot.arrive("marsh")
Test.release("ArrowRight")
assert(Scene.find("Hero").position.x > 6 * 80, "the hero sets off at once")

-- The first lamp can be leapt over, so there is a way back from the last.
continue_from({ level = "cavern", embers = 0, done = {}, checkpoint = "Lamp_79_13" })
pilot.arrive("cavern")
pilot.jump(77, 73)
pilot.jump(72.5, 69)
pilot.jump(68, 64)
pilot.jump(63, 60)
pilot.jump(55, 52)
pilot.jump(51, 48)
pilot.walk(44)
Test.step(40)
Test.near(Scene.find("Hero").position, Vector2(44.5, 3) * 80, 60)

-- A hero that is going out drifts into the open gate.
continue_from({ level = "marsh", embers = 0, done = { Lamp_32_11 = true, Lamp_55_9 = true, Lamp_74_5 = true } })
pilot.arrive("marsh")
local hero = Scene.find("Hero")
hero:teleport(Vector2(19.5 * 80, 300))
pilot.step_until("going out", function() return not hero:call("is_alight") end)
Test.step(25)
hero:teleport(Scene.find("Gate_89_10").position)
pilot.arrive("cavern")

-- A pause holds the owl's speech, and its menu answers the keys after a click beside it.
local line = Scene.find("Line")
Scene.find("Hero"):teleport(Scene.find("Owl_10_13").position)
Test.step(10)
Test.tap("Escape")
local shown = line.visible_characters
Test.point(10, 10)
for _, control in ipairs({ "MouseLeft", "ArrowDown", "Space" }) do Test.tap(control) end
assert(Scene.find("Settings").visible, "the settings open")
Test.tap("Escape")
Test.equal({ Scene.find("Settings").visible, Clock.state().paused, line.visible_characters }, { false, true, shown })
Test.tap("Escape")
Test.step(5)
assert(shown > 0 and line.visible_characters > shown, "the owl goes on")
