-- Replays the whole game, from the title to the ending. record.lua makes the recording.
local milestones = {}
Events.on("progressed", function(name)
  if name ~= "LastShrine" then table.insert(milestones, name) end
end)
Events.on("keeper_fell", function() table.insert(milestones, "a fall") end)

Test.replay("playthrough.jsonl")

Test.equal(milestones, {
  "Opening",
  "RuinsShrine", "Golem1", "Golem2", "WestPlate", "EastPlate", "RuinsGate",
  "CourtShrine", "Golem4", "Golem3", "Golem5", "Gong", "CourtGate",
  "SummitShrine", "Warden", "Ward",
}, "what was done")
Test.equal(#Scene.query({ tag = "golem" }), 0, "the golems left")
assert(Scene.find("TheEnd").visible, "the ending shows")
for _, villager in ipairs(Scene.query({ tag = "villager" })) do
  local function heightOf(bone) return villager:find("Model"):getBone(bone):worldPosition().y end
  assert(heightOf("HandL") > heightOf("Head"), villager.name .. " cheers")
end

Test.tap("PadSouth")
Test.equal(Scene.current(), "res://title.scn", "the scene after the ending")
assert(not Scene.find("Continue").visible, "a finished game leaves nothing to continue")
