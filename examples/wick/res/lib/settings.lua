-- What the player has chosen, kept in user://settings.
local settings = { values = { music = 0.7, effects = 0.8, language = "en", shake = true, fullscreen = false } }
for name, value in pairs(Save.read("settings", {})) do settings.values[name] = value end

function settings.apply()
  local values = settings.values
  Audio.setBusVolume("music", values.music)
  Audio.setBusVolume("effects", values.effects)
  Locale.set(values.language)
  Window.fullscreen(values.fullscreen)
end

function settings.set(name, value)
  settings.values[name] = value
  settings.apply()
  Save.write("settings", settings.values)
end

return settings
