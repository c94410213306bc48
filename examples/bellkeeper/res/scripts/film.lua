-- A module: what the cutscenes share.
local film = {}

-- Takes the view and the controls from the player, or gives them back.
function film.roll(on)
  Game.setCurrentCamera(Scene.find(on and "FilmCamera" or "Camera"))
  Scene.find("Film").visible, Scene.find("Status").visible = on, not on
  Scene.find("Keeper"):setVar("in_cutscene", on)
end

-- Adds a shot to a sequence: the camera watches `subject` as it glides from one point to another, under a caption.
function film.shot(reel, seconds, subject, from, to, caption)
  local camera = Scene.find("FilmCamera")
  return reel
    .call(function() Scene.find("Caption").text = caption or "" end)
    .move(camera, from)
    .to(camera, "rotation", Quaternion.lookRotation(subject - from))
    .parallel({
      Sequence.new().move(camera, to, seconds, Ease.InOutSine),
      Sequence.new().to(camera, "rotation", Quaternion.lookRotation(subject - to), seconds, Ease.InOutSine),
    })
end

return film
