-- Sound, and changes of scene. Any script asks for them by an event, so that they outlive the one that asked.
local curtain = Scene.self():find("Curtain")
local music, tune, is_leaving

function Start()
  require("lib.settings").apply()
  Effects.fade(curtain, 0, 0.6)
end

Events.on("sound", function(name, position)
  local path, options = "sounds/" .. name .. ".ogg", { bus = "effects" }
  if not position then return Audio.play(path, options) end
  options.halfDistance, options.pitch = 900, Random.number(0.95, 1.05)
  Audio.playAt(path, position, options)
end)

Events.on("music", function(name)
  if name == tune then return end
  local old = music
  tune, music = name, Audio.play("sounds/" .. name .. ".ogg", { loop = true, bus = "music" })
  Audio.fadeIn(music, 1.5)
  if old then Audio.fadeOut(old, 1.5).onFinished(function() old:stop() end) end
end)

Events.on("go", function(scene)
  if is_leaving then return end
  is_leaving = true
  wait(Effects.fade(curtain, 1, 0.4))
  Scene.change(scene)
  wait()
  is_leaving = false
  Effects.fade(curtain, 0, 0.6)
end)
