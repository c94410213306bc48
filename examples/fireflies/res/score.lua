-- An autoload, so it counts across rounds. The best count is kept between games.
return {
  Start = function()
    local caught, best = 0, Save.read("score", { best = 0 }).best
    Events.on("caught", function()
      caught = caught + 1
      if caught > best then
        best = caught
        Save.write("score", { best = best })
      end
      Window.title(("Fireflies: %d caught, best %d"):format(caught, best))
    end)
  end,
}
