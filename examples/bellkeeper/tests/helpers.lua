local helpers = {}

function helpers.press(...)
  for _, control in ipairs({ ... }) do Test.tap(control) end
  Test.step()
end

function helpers.hold(control, frames, value)
  Test.hold(control, value)
  Test.step(frames)
  Test.release(control)
end

-- Starts the level from a save in which the opening and `done` are done. Returns the keeper.
function helpers.begin(done)
  done = done or {}
  done.Opening = true
  Save.write("progress", { done = done, seconds = 0 })
  Test.load("res://level.scn")
  Test.step(10)
  return Scene.find("Keeper")
end

return helpers
