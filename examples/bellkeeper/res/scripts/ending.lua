-- The bell rings, the village cheers, and the game ends.
local film, progress = require("scripts.film"), require("scripts.progress")

local BELL, SQUARE = Vector3(59, 14, -92), Vector3(0, 1.2, 0)

local function toll()
  local bronze, angle = Scene.find("Bell/Bronze"), 18
  while true do
    Audio.playAt("res://sounds/bell.ogg", BELL, { bus = "effects", halfDistance = 60 })
    wait(Tween.to(bronze, "rotation_deg", Vector3(angle, 0, 0), 1.8, Ease.InOutSine))
    angle = -angle
  end
end

local function celebrate()
  local music = Scene.find("Music")
  music.source, music.time = "res://sounds/home.ogg", 0
  Tween.to(music, "volume", 0.6, 1)
  Events.emit("bell_heard")
end

local function showResult()
  local card, seconds = Scene.find("TheEnd"), math.floor(progress.seconds)
  card:find("Result").text = ("The bell has its voice again.\nYou rang it in %d:%02d."):format(seconds // 60, seconds % 60)
  card.visible = true
  card:find("Finish").focused = true
  Effects.fade(card, 1, 0.8)
  Input.captureMouse(false)
end

function Start()
  wait(Scene.find("Bell"), "struck")
  film.roll(true)
  Timer.after(0, toll)
  Scene.find("Embers").active = true
  Scene.find("Music").volume = 0
  Timer.after(0.6, function() Scene.find("Keeper/Tree"):setState("Cheer", 0.2) end)

  local reel = Sequence.new()
  film.shot(reel, 4.5, BELL, Vector3(51, 13, -90.5), Vector3(43, 15, -88)).call(celebrate)
  film.shot(reel, 5, SQUARE, Vector3(-5, 3, 9), Vector3(3, 3, 10), "Far below, they heard it, and knew that all was well.")
  film.shot(reel.call(showResult), 20, BELL + Vector3(6, 4, 10), Vector3(32, 18, -75), Vector3(20, 24, -64)).play()

  wait("Finish_clicked")
  progress.erase()
  Scene.change("res://title.scn")
end
