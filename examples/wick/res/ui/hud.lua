local progress = require("lib.progress")
local me = Scene.self()
local banner, showing = me:find("Banner"), nil

local function show_embers() me:find("Embers").text = tostring(progress.embers) end

function Start() show_embers() end

Events.on("ember_taken", function()
  show_embers()
  Effects.pulse(me:find("EmberIcon"), Vector2(1.3, 1.3), 0.08)
end)

Events.on("lamps_counted", function(lit, all) me:find("Lamps").text = lit .. " / " .. all end)

Events.on("health_changed", function(health)
  for number, icon in ipairs(me:find("Health"):children()) do
    Tween.to(icon, "modulate", number <= health and Color(1, 1, 1) or Color(0.2, 0.25, 0.6, 0.7), 0.2)
  end
end)

Events.on("announce", function(key)
  if showing then showing.cancel() end
  banner.text = Locale.translate(key)
  showing = Sequence.new().to(banner, "Opacity", 1, 0.3).wait(2).to(banner, "Opacity", 0, 0.8).play()
end)
