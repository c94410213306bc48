-- A module: what the player has done, by name. Each step is saved at once, and the level sets itself up from that.
local readSave = require("scripts.read_save")
local progress = { done = {}, seconds = 0 }

local function read()
  local saved = readSave("progress")
  return type(saved.done) == "table" and type(saved.seconds) == "number" and saved or nil
end

function progress.isSaved() return read() ~= nil end

function progress.load()
  local saved = read() or { done = {}, seconds = 0 }
  progress.done, progress.seconds = saved.done, saved.seconds
end

function progress.save() Save.write("progress", { done = progress.done, seconds = progress.seconds }) end

function progress.erase() Files.remove("progress") end

function progress.mark(name, value)
  progress.done[name] = value or true
  progress.save()
  Events.emit("progressed", { name })
end

return progress
