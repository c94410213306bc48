-- Plays the level as a person would. Run it with `osier test`.
Test.load()
local hero, score = Scene.find("Hero"), Scene.find("Score")

-- Steers a gamepad's stick toward a point for a second and a half.
local function run_to(point)
  for _ = 1, 90 do
    local way = point - hero.position
    local push = (Vector2(way.x, -way.z) * 2):clampLength(1)
    Test.hold("PadLeftX", push.x)
    Test.hold("PadLeftY", push.y)
    Test.step()
  end
  Test.release("PadLeftX")
  Test.release("PadLeftY")
end

Test.step(10)
Test.equal(score.text, "0 / 5", "the score at the start")

run_to(Scene.find("Coin1").position)
Test.equal(score.text, "1 / 5", "the score after a coin")

for _, name in ipairs({ "Coin2", "Coin3", "Coin4", "Coin5" }) do
  assert(not Scene.find("Won").visible, "the game is not won with a coin left")
  local coin = Scene.find(name).position
  run_to(hero.position:moveToward(coin, 1.5))
  Test.tap("PadSouth")
  run_to(coin)
  assert(not Scene.find(name), "a jump reaches " .. name)
end
Test.equal(score.text, "5 / 5", "the score at the end")
assert(Scene.find("Won").visible, "the last coin wins")
Test.near(Scene.find("Rig").position, hero.position, 0.5, "where the camera has followed to")

-- Again, with the keyboard.
Test.tap("KeyR")
Test.equal(Scene.find("Score").text, "0 / 5", "the score after a restart")
hero = Scene.find("Hero")
Test.hold("ArrowRight")
Test.step(60)
Test.release("ArrowRight")
Test.near(Scene.find("Body"):forward(), { 1, 0, 0 }, 0.05, "the way that the hero faces")
assert(hero.position.y < 0, "the hero falls off the edge")
Test.step(90)
Test.near(hero.position, { 0, 0.6, 1 }, 0.1, "where the hero is after a fall")
