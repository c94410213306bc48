-- Plays the level as a person would. Run it with `osier test`.
Test.load()
local hero, score = Scene.find("Hero"), Scene.find("Score")

-- Holds the right arrow until the hero is at x, and lets it land.
local function run_to(x)
  Test.hold("ArrowRight")
  for _ = 1, 120 do
    if hero.position.x < x then Test.step() end
  end
  Test.release("ArrowRight")
  Test.step(50)
  Test.near(hero.position.x, x, 15, "where the hero ran to")
end

local function jump_to(x)
  Test.tap("Space")
  run_to(x)
end

Test.step(10)
Test.equal(score.text, "0 / 5", "the score at the start")

run_to(400)
jump_to(600)
Test.equal(score.text, "1 / 5", "the score on the first plank")

run_to(850)
Test.hold("ArrowRight")
Test.step(15)
Test.release("ArrowRight")
Test.step(90)
Test.near(hero.position, { 300, 45 }, 5, "where the hero is after a fall")

run_to(800)
jump_to(1200)
run_to(1400)
jump_to(1870)
jump_to(2370)
assert(not Scene.find("Won").visible, "the game is not won with a coin left")
jump_to(2900)
Test.equal(score.text, "5 / 5", "the score at the end")
assert(Scene.find("Won").visible, "the last coin wins")

-- Again, with a gamepad.
Test.tap("PadStart")
Test.equal(Scene.find("Score").text, "0 / 5", "the score after a restart")
Test.hold("PadLeftX", -1)
Test.tap("PadSouth")
Test.step(10)
local place = Scene.find("Hero").position
assert(place.x < 250 and place.y > 150, "a gamepad runs and jumps")
assert(Scene.find("Body").flip_x, "the hero faces the way that it runs")
