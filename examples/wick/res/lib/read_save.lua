-- Reads a saved table. One that is missing or damaged is empty, so that the game still starts.
return function(name)
  local is_read, saved = pcall(Save.read, name)
  if not is_read then warn(saved) end
  return is_read and type(saved) == "table" and saved or {}
end
