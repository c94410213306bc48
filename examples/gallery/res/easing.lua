-- Plots each family of easing curves.
local FAMILIES = { "Sine", "Quad", "Cubic", "Quart", "Quint", "Expo", "Circ", "Back", "Elastic", "Bounce" }
local COLORS = { In = "#5A9CF0", Out = "#F0A040", InOut = "#7FD890" }
local SIDE = 270

for number, family in ipairs(FAMILIES) do
  local corner = Vector2(-875 + (number - 1) % 5 * 370, 130 - (number - 1) // 5 * 480)
  local plot = Scene.create("Polygon2D", nil, {
    position = corner, color = "#272B48", points = { { 0, 0 }, { SIDE, 0 }, { SIDE, SIDE }, { 0, SIDE } },
  })
  Scene.create("Label2D", plot, { text = family, font_size = 40, size = { SIDE, 50 }, position = { SIDE / 2, -60 } })
  for kind, color in pairs(COLORS) do
    local points = {}
    for step = 0, 60 do points[step + 1] = Vector2(step / 60, Smooth.lerp(0, 1, step / 60, kind .. family)) * SIDE end
    Scene.create("Line2D", plot, { points = points, color = color, width = 5 })
  end
end
