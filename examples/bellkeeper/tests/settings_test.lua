local helpers = require("tests://helpers.lua")
local press = helpers.press

-- As an earlier run left them. The last two cannot be used, and keep their defaults.
Save.write("settings", { music = 0.4, look_speed = 2, effects = -1, fullscreen = "yes" })
Test.load()
Test.step()
Test.near(Audio.busVolume("music"), 0.4, 0.001, "the music's stored volume")
Test.near(Scene.find("look_speed").value, 2, 0.001, "the slider of the stored speed")

press("ArrowDown", "Enter", "ArrowRight", "ArrowDown", "ArrowLeft", "ArrowLeft")
Test.click(Scene.find("invert_look"))
Test.click(Scene.find("fullscreen"))
Test.near({ Audio.busVolume("music"), Audio.busVolume("effects") }, { 0.5, 0.8 }, 0.001, "the volumes")
assert(Window.fullscreen(), "the window fills the screen")
local stored = Save.read("settings")
Test.near({ stored.music, stored.effects }, { 0.5, 0.8 }, 0.001, "the stored volumes")
assert(stored.invert_look and stored.fullscreen, "the boxes are stored")
press("Escape")
assert(Scene.find("Choices").visible and not Scene.find("Options").visible, "Escape goes back")
Test.click(Scene.find("Quit"))
Test.equal(Test.status(), 0, "the status after Quit")

-- The mouse turns the camera twice as fast, and pulling it back looks up.
helpers.begin()
Test.motion(50, 50)
Test.step()
Test.near(Scene.find("Camera").rotation:toEuler(), { -0.2 + 0.3, -0.3, 0 }, 0.001, "the camera's angles")
