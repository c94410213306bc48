-- Shows the hearts, the next goal, and passing notices.
local progress = require("scripts.progress")
local me = Scene.self()

-- What completes each goal, and its text. The last ends the game.
local GOALS = {
  { "RuinsShrine", "Take the north stair to the ruins" },
  { "RuinsGate", "Push both stones onto the plates" },
  { "CourtShrine", "Climb to the upper court" },
  { "CourtGate", "Strike the ram as it swings, up to the gong" },
  { "SummitShrine", "Leap the pillars to the high crag" },
  { "Warden", "Defeat the warden" },
  { "Bell", "Ring the bell" },
}
local KEYS = "{WASD} move     {Mouse} look     {Space} jump     {Click} swing     {Esc} pause"
local PAD = "{Left stick} move     {Right stick} look     {A} jump     {X} swing     {Start} pause"
local fading

local function showHealth(health)
  for index, heart in ipairs(me:find("Hearts"):children()) do
    Tween.to(heart, "modulate", index <= health and "#FFFFFF" or "#40405580", 0.2)
  end
end

local function showGoal()
  local current = 1
  for index, goal in ipairs(GOALS) do
    if progress.done[goal[1]] then current = index + 1 end
  end
  me:find("Goal").text = "[color=#E9A23B]◆[/color]  " .. GOALS[current][2]
end

local function showNotice(text, seconds)
  local plate = me:find("NoticePlate")
  me:find("Notice").text = text:gsub("{(.-)}", "[color=#E9A23B]%1[/color]")
  if fading then fading.cancel() end
  fading = Sequence.new().to(plate, "Opacity", 1, 0.3).wait(seconds).to(plate, "Opacity", 0, 0.6).play()
end

function Start()
  showGoal()
  Effects.fade(me:find("Curtain"), 0, 0.7)
  Events.on("health_changed", showHealth)
  Events.on("golem_hurt", function(name, share)
    local bar = me:find("WardenHealth")
    if name == "Warden" then bar.value, bar.visible = share, true end
  end)
  Events.on("notice", showNotice)
  Events.on("progressed", function(name)
    showGoal()
    if name == "Warden" then me:find("WardenHealth").visible = false end
    if name == "Opening" then showNotice(Input.pads()[1] and PAD or KEYS, 10) end
  end)
end
