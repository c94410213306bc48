local node = Scene.self()

return {
  Start = function()
    Events.connect(node, "move", function(count: number)
      for i = 1, count do node:setPosition(i, 2.5, 3.5) end
    end)
    Events.connect(node, "lerp", function(count: number)
      local last = 0
      for i = 1, count do last = Smooth.lerp(0, i, 0.5) end
      node:setPosition(2 * last, 0, 0)
    end)
  end,
  Update = function() end,
}
