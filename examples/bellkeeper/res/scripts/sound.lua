-- A module: plays an effect, from where a node is if one is given.
return function(name, node, volume)
  local path, options = "res://sounds/" .. name .. ".ogg", { bus = "effects", volume = volume }
  if not node then return Audio.play(path, options) end
  options.halfDistance = 10
  -- Clear of the ground, which would muffle it.
  return Audio.playAt(path, node:worldPosition() + Vector3(0, 0.5, 0), options)
end
