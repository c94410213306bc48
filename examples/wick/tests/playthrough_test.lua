-- The recording goes from the title screen to the ending.
local met = {}
for _, name in ipairs({ "speak", "lamp_lit", "level_finished" }) do
  Events.on(name, function() met[name] = (met[name] or 0) + 1 end)
end

Test.replay("playthrough.jsonl")

Test.equal(met, { speak = 3, lamp_lit = 9, level_finished = 2 })
Test.equal(Scene.current(), "res://ending.scn")
Test.equal(Files.exists("progress"), false, "a finished game has nothing to continue")
assert(Scene.find("Score").text:match("^Embers gathered: [1-9]"))
