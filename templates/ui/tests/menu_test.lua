-- Goes through the menu as a person would. Run it with `osier test`.
local function press(...)
  for _, control in ipairs({ ... }) do Test.tap(control) end
  Test.step()
end

local function page()
  for _, child in ipairs(Scene.find("Pages"):children()) do
    if child.visible then return child.name end
  end
end

Test.load()
Test.step()
Test.equal(Scene.find("Title").text, Window.title(), "the title")

press("Enter")
Test.equal(page(), "PlayPage", "the page after Play")
press("Escape")
Test.equal(page(), "MainPage", "the page after Escape")

-- With a gamepad.
press("PadDown", "PadSouth")
Test.equal(page(), "SettingsPage", "the page after Settings")
press("PadLeft", "PadLeft")
Test.near(Scene.find("Backdrop").modulate.r, 0.8, 0.001, "the brightness")
press("PadDown", "PadSouth")
assert(Scene.find("Wind").paused, "the clouds stop")

-- With the mouse.
Test.click(Scene.find("Fullscreen"))
assert(Window.fullscreen(), "the window fills the screen")
Test.click(Scene.find("Back"))
Test.equal(page(), "MainPage", "the page after Back")

-- A fresh scene finds the settings that were saved.
Test.load()
Test.step()
Test.near(Scene.find("Backdrop").modulate.r, 0.8, 0.001, "the saved brightness")
assert(Scene.find("Wind").paused and Scene.find("Fullscreen").checked, "the boxes are as they were left")

Test.click(Scene.find("Quit"))
Test.equal(Test.status(), 0, "the status after Quit")
