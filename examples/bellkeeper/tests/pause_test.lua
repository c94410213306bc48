local helpers = require("tests://helpers.lua")
local press = helpers.press
local keeper, pause, stroller = helpers.begin(), Scene.find("Pause"), Scene.find("Villager0")

helpers.hold("KeyD", 10)
press("Escape")
assert(pause.visible and Clock.state().paused, "Escape pauses")
local before = { keeper.position, stroller.position }
helpers.hold("KeyD", 20)
press("KeyF")
Test.equal({ keeper.position, stroller.position }, before, "the places in a pause")

press("ArrowDown", "Enter")
assert(pause:find("Options").visible, "the options open")
press("Escape")
assert(pause.visible and pause:find("Choices").visible, "Escape leaves the options, and not the pause")
press("Escape")
assert(not pause.visible, "Escape resumes")
Test.equal(keeper:find("Tree"):getState(), "Move", "the state after a swing was pressed in the pause")
helpers.hold("KeyD", 20)
assert(keeper.position.x > before[1].x + 0.5 and stroller.position ~= before[2], "the game goes on")

press("Escape")
Test.click(Scene.find("Resume"))
Test.equal({ pause.visible, keeper:find("Tree"):getState() }, { false, "Move" }, "the pause and the state after Resume")
Test.tap("MouseLeft")
Test.equal(keeper:find("Tree"):getState(), "Swing", "the state after a click")
