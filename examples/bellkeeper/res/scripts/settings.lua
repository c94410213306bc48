-- A module: the player's settings, kept from one run to the next.
local readSave = require("scripts.read_save")
local settings = { values = { music = 0.7, effects = 1, look_speed = 1, invert_look = false, fullscreen = false } }
local MOST = { music = 1, effects = 1, look_speed = 2.5 }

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

for key, value in pairs(readSave("settings")) do
  local fits = type(value) == type(settings.values[key]) and (not MOST[key] or value >= 0 and value <= MOST[key])
  if fits then settings.values[key] = value end
end
apply()

return settings
