-- What the player has chosen, kept in user://settings.
local settings = { values = { music = 0.7, effects = 0.8, language = "en", shake = true, fullscreen = false } }

local function is_allowed(name, value)
  if type(value) ~= type(settings.values[name]) then return false end
  if name ~= "language" then return type(value) ~= "number" or value >= 0 and value <= 1 end
  for _, locale in ipairs(Locale.list()) do
    if locale == value then return true end
  end
  return false
end

for name, value in pairs(require("lib.read_save")("settings")) do
  if is_allowed(name, value) then settings.values[name] = value end
end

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
