-- The settings card, of both the title screen and the pause menu.
local settings = require("lib.settings")
local me = Scene.self()
local opener

-- It takes the place of the menu that `button` is in, until it is closed.
function open(button)
  opener = button
  opener:parent().visible, me.visible = false, true
  me:find("Music").focused = true
end

local function close()
  opener:parent().visible, me.visible = true, false
  opener.focused = true
end

local function next_language()
  local locales = Locale.list()
  for number, locale in ipairs(locales) do
    if locale == Locale.get() then return locales[number % #locales + 1] end
  end
end

function Start()
  for _, name in ipairs({ "Music", "Effects", "Shake", "Fullscreen" }) do
    local widget = me:find(name)
    widget.value = settings.values[name:lower()]
    Events.connect(widget, "changed", function(_, value)
      settings.set(name:lower(), value)
      Events.emit("sound", { "click" })
    end)
  end
  Events.connect(me:find("Language"), "clicked", function() settings.set("language", next_language()) end)
  Events.connect(me:find("Back"), "clicked", close)
end

function LateUpdate()
  if me.visible and Input.action("back").pressed then close() end
end
