-- Shows the rows KEY.1, KEY.2, … of the localisation table, while the puppet speaks them.
local LETTERS_A_SECOND = 45
local me = Scene.self()
local speaker, line, more = me:find("Speaker"), me:find("Line"), me:find("More")

local function is_advanced()
  wait()
  return Input.action("advance").pressed
end

local function say(text)
  local length = Text.length(text)
  line.text, line.visible_characters, more.visible = text, 0, false
  Events.emit("sound", { "hoot" })
  local talking = Animation.play(speaker, "Talk", { loop = true })
  local writing = Tween.to(line, "visible_characters", length, length / LETTERS_A_SECOND)
  repeat until is_advanced() or writing.state().status == "finished"
  writing.cancel()
  talking.loop(false)
  line.visible_characters, more.visible = -1, true
  repeat until is_advanced()
end

function Start() Animation.play(speaker, "Rest", { loop = true }) end

Events.on("speak", function(key)
  me.visible = true
  Events.emit("listening", { true })
  for number = 1, math.huge do
    local row = ("%s.%d"):format(key, number)
    if Locale.translate(row) == row then break end
    say(Locale.translate(row))
  end
  me.visible = false
  Events.emit("listening", { false })
end)
