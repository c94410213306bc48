-- Each file here does the same: on `move`, it sets its node's position so many times; on `lerp`, it calls the engine.
local node = Scene.self()

return {
  Start = function()
    Events.connect(node, "move", function(count)
      for i = 1, count do node:setPosition(i, 2.5, 3.5) end
    end)
    Events.connect(node, "lerp", function(count)
      local last = 0
      for i = 1, count do last = Smooth.lerp(0, i, 0.5) end
      node:setPosition(2 * last, 0, 0)
    end)
  end,
  Update = function() end,
}
