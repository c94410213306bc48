-- A module: what the player has done, by name. Each step is saved at once, and the level sets itself up from that.
local readSave = require("scripts.read_save")
local progress = { done = {}, seconds = 0 }

function progress.isSaved() return Files.exists("progress") end

function progress.load()
  local saved = readSave("progress")
  progress.done, progress.seconds = saved.done or {}, saved.seconds or 0
end

function progress.save() Save.write("progress", { done = progress.done, seconds = progress.seconds }) end

function progress.erase() Files.remove("progress") end

function progress.mark(name, value)
  progress.done[name] = value or true
  progress.save()
  Events.emit("progressed", { name })
end

return progress
