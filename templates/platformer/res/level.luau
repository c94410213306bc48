-- The rules: take every coin, and stay out of the pit.
local taken, total = 0, 0

local function showScore()
  Scene.find("Score").text = `{taken} / {total}`
  Scene.find("Won").visible = taken == total
end

local function take(coin: Node)
  coin:destroy()
  taken += 1
  showScore()
  Effects.pulse(Scene.find("Icon"), { 1.4, 1.4 }, 0.1)
end

function Start()
  for _, coin in Scene.query({ tag = "coin" }) do
    Events.connect(coin, "entered", take)
    total += 1
  end
  showScore()

  local hero = Scene.find("Hero")
  local home = hero:worldPosition()
  Events.on("Pit_Entered", function() hero:teleport(home) end)
end

function Update()
  if Input.action("restart").pressed then Scene.reload() end
end
