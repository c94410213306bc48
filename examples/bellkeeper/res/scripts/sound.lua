-- A module: plays an effect, from where a node is if one is given.
return function(name, node, volume)
  local path, options = "res://sounds/" .. name .. ".ogg", { bus = "effects", volume = volume }
  if not node then return Audio.play(path, options) end
  options.halfDistance = 10
  return Audio.playAt(path, node:worldPosition(), options)
end
