local progress = require("lib.progress")
local me = Scene.self()
local sea, boats, leave = me:find("Sea"), Scene.query({ tag = "boat" }), me:find("Leave")

function Start()
  progress.forget()
  me:find("Score").text = Locale.translate("ending.embers"):format(progress.embers)
  Events.emit("music", { "dawn" })
  for _, boat in ipairs(boats) do Tween.to(boat, "position.x", boat.position.x + 420, 24, Ease.OutSine) end
  wait(Effects.fade(me:find("Words"), 1, 2, Ease.InQuad))
  leave.disabled, leave.focused = false, true
end

-- Each boat rides the waves under its bow and its stern.
function Update()
  for _, boat in ipairs(boats) do
    local stern = Water.heightAt(sea, boat.position - Vector2(50, 0))
    local bow = Water.heightAt(sea, boat.position + Vector2(50, 0))
    boat:set("position.y", (stern + bow) / 2)
    boat.rotation = math.atan(bow - stern, 100)
  end
end

Events.connect(leave, "clicked", function() Events.emit("go", { "res://title.scn" }) end)
