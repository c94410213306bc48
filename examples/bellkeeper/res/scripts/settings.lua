-- A module: the player's settings, kept from one run to the next.
local readSave = require("scripts.read_save")
local settings = { values = { music = 0.7, effects = 1, look_speed = 1, invert_look = false, fullscreen = false } }

local function apply()
  Audio.setBusVolume("music", settings.values.music)
  Audio.setBusVolume("effects", settings.values.effects)
  Window.fullscreen(settings.values.fullscreen)
end

function settings.set(key, value)
  settings.values[key] = value
  apply()
  Save.write("settings", settings.values)
end

for key, value in pairs(readSave("settings")) do settings.values[key] = value end
apply()

return settings
