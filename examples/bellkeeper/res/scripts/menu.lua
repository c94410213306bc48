-- Turns between a menu's two pages: its choices, and the options.
local me = Scene.self()
local choices, options = me:find("Choices"), me:find("Options")

-- Keys and gamepads start from the widget that has the focus.
function showChoices()
  choices.visible, options.visible = true, false
  for _, button in ipairs(choices:children()) do
    if button.visible then
      button.focused = true
      return
    end
  end
end

function Start()
  Events.connect(me:find("Settings"), "clicked", function()
    choices.visible, options.visible = false, true
    options:find("music").focused = true
  end)
  Events.connect(me:find("Back"), "clicked", showChoices)
end

function Update()
  if options.visible and Input.action("back").pressed then showChoices() end
end
