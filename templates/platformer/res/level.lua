-- The rules: take every coin, and stay out of the pit.
local taken, total = 0, 0

local function show_score()
  Scene.find("Score").text = taken .. " / " .. total
  Scene.find("Won").visible = taken == total
end

local function take(coin)
  coin:destroy()
  taken = taken + 1
  show_score()
  Effects.pulse(Scene.find("Icon"), { 1.4, 1.4 }, 0.1)
end

function Start()
  for _, coin in ipairs(Scene.query({ tag = "coin" })) do
    Events.connect(coin, "entered", take)
    total = total + 1
  end
  show_score()

  local hero = Scene.find("Hero")
  local home = hero:worldPosition()
  Events.on("Pit_Entered", function() hero:teleport(home) end)
end

function Update()
  if Input.action("restart").pressed then Scene.reload() end
end
