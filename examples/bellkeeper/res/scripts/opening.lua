-- The opening cutscene: one sequence, which the player may skip.
local film, progress = require("scripts.film"), require("scripts.progress")

local BELL, WARDEN, KEEPER = Vector3(59, 17, -92), Vector3(50, 12.3, -92), Vector3(0, 1.3, 6.1)
local playing

function Start()
  if progress.done.Opening then return end
  film.roll(true)
  local reel = Sequence.new()
  film.shot(reel, 4.5, BELL, Vector3(22, 27, -66), Vector3(34, 19, -86),
    "Every evening, the bell on the high crag called the village home.")
  reel.parallel({
    film.shot(Sequence.new(), 4, WARDEN, Vector3(40, 12, -88), Vector3(43, 11.5, -90.5),
      "Then the old stones woke, and the bell fell silent."),
    Sequence.new().wait(1).call(function() Scene.find("Warden"):call("wake") end),
  })
  film.shot(reel, 4.5, KEEPER, Vector3(14, 9, -4), Vector3(3.6, 2.4, 4),
    "Take up your mallet, keeper. Ring it before dark.")
  playing = reel.play()
  wait(playing)
  playing = nil
  film.roll(false)
  progress.mark("Opening")
end

function Update(dt)
  if playing and dt > 0 and Input.action("skip").pressed then playing.cancel() end
end
