-- Builds a wall, and throws a ball at it.
local function body(shape, mesh, color, position, mass)
  local node = Scene.create("RigidBody3D", nil, { position = position, mass = mass, scale = { 0.5, 0.5, 0.5 } })
  Scene.create("CollisionShape3D", node, { shape = { type = shape } })
  Scene.create("MeshInstance3D", node, { mesh = mesh, material = { color = color, roughness = 0.6 } })
  return node
end

for row = 0, 5 do
  for column = 0, 7 - row do
    local position = Vector3((column - (7 - row) / 2) * 0.53, 0.25 + row * 0.5, 0)
    body("cube", "__cube__", Color.fromHsv(0.02 + row * 0.025, 0.7, 0.9), position, 1)
  end
end
body("sphere", "__sphere__", "#3A6FD8", Vector3(-6, 2.6, 3), 8).velocity = Vector3(11, 0, -5.5)
