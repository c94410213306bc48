-- All with a gamepad.
local function press(...)
  for _, button in ipairs({ ... }) do Test.tap("Pad" .. button) end
end

Test.resize(640, 360)
Test.load()
Test.step(40)
Test.equal(Scene.find("Continue").visible, false)

press("Down", "South", "Left", "Left", "Down", "Down", "South")
Test.near(Audio.busVolume("music"), 0.5)
Test.equal(Save.read("settings").language, "fr")
Test.picture("settings")

press("East", "Up", "South")
Test.step(70)
Test.equal(Scene.find("Banner").text, "Le marais des saules")

local hero = Scene.find("Hero")
local start = hero.position
Test.hold("PadLeftX", 1)
Test.hold("PadSouth")
Test.step(15)
assert(hero.position.x > start.x + 50 and hero.position.y > start.y + 150, "it runs and jumps")
Test.release("PadSouth")

press("Start")
local paused_at = hero.position
Test.release("PadLeftX")
Test.step(30)
Test.equal(hero.position, paused_at, "the pause")
press("South")
Test.step(10)
assert(hero.position ~= paused_at, "it goes on")

Test.hold("PadLeftX", 1)
Test.step(60)
local speaker, widest = Scene.find("Speaker"), 0
for _ = 1, 30 do
  Test.step()
  widest = math.max(widest, speaker:getParam("Beak").x)
end
assert(Scene.find("Line").text:find("^Hou !") and widest > 0.8, "the owl speaks French")
press("South")
Test.picture("owl")
