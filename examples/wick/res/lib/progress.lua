-- How far the player has got, kept in user://progress. `done` has the names of the level's lamps, embers and owls,
-- and `checkpoint` that of the lamp that was lit last.
local read_save = require("lib.read_save")
local LEVELS = { marsh = true, cavern = true, cliff = true }
local progress = { level = "marsh", embers = 0, done = {}, checkpoint = nil }

function progress.save()
  Save.write("progress", {
    level = progress.level, embers = progress.embers, done = progress.done, checkpoint = progress.checkpoint,
  })
end

function progress.exists()
  local saved = read_save("progress")
  return LEVELS[saved.level] ~= nil and type(saved.embers) == "number" and type(saved.done) == "table"
end

function progress.forget() Files.remove("progress") end

function progress.resume()
  local saved = read_save("progress")
  progress.level, progress.embers = saved.level, saved.embers
  progress.done, progress.checkpoint = saved.done, saved.checkpoint
  Events.emit("go", { "res://levels/" .. progress.level .. ".scn" })
end

function progress.enter(level, embers)
  Save.write("progress", { level = level, embers = embers, done = {} })
  progress.resume()
end

return progress
