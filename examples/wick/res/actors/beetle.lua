-- Walks, and turns at walls, ledges and thorns.
local SPEED = 110
local me, ground = Scene.self(), Scene.find("Ground")
local body, way = me:find("Body"), -1

require("lib.enemy")(me, 54)

function FixedUpdate()
  local ahead = me.position + Vector2(way * 40, 20)
  local tile = ground:getTileData(ground:cellAt(ahead))
  local is_blocked = tile and tile.hurts or me:isOnWall() and me:wallNormal().x * way < 0
  if is_blocked or not Physics.raycast(ahead, Vector2(0, -1), 50, { mask = { 2, 3 } }) then way = -way end
  me.velocity = Vector2(me:getVar("beaten") and 0 or way * SPEED, me.velocity.y)
  body.flip_x = way < 0
end
