-- A module: reads a saved table. One that is missing or damaged is empty, so that the game still starts.
return function(name)
  local isRead, saved = pcall(Save.read, name, {})
  if not isRead then warn(saved) end
  return isRead and type(saved) == "table" and saved or {}
end
