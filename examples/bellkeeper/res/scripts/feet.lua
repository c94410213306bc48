-- Foot IK. The clips expect level ground, so each foot is raised and tilted by how the real ground differs from that.
-- The model sinks until the lower foot can reach.
local me = Scene.self()
local model = me:find("Model")
local feet = {
  { bone = model:getBone("FootL"), target = me:find("LeftFoot"), rise = 0 },
  { bone = model:getBone("FootR"), target = me:find("RightFoot"), rise = 0 },
}

local UP, REACH, RATE = Vector3(0, 1, 0), 0.4, 20
local SCENERY = { mask = { 2, 3, 4 } }

-- How far the ground under a foot is above the keeper's origin, and its normal.
local function groundUnder(foot)
  local spot = foot.bone:worldPosition()
  local hit = me:isOnFloor() and Physics.raycast(Vector3(spot.x, me.position.y + REACH, spot.z), -UP, 2 * REACH, SCENERY)
  if not hit or hit.normal.y < 0.6 then return 0, UP end
  return REACH - hit.distance, hit.normal
end

function Update(dt)
  local share = 1 - math.exp(-RATE * dt)
  for _, foot in ipairs(feet) do
    local rise, normal = groundUnder(foot)
    foot.rise = Smooth.lerp(foot.rise, rise, share)
    local slope = model:worldRotation():inverse() * normal
    local tilt = Quaternion.fromEuler(math.asin(slope.z), 0, -math.asin(slope.x))
    foot.target.rotation = foot.target.rotation:slerp(tilt, share)
  end
  local sink = math.min(feet[1].rise, feet[2].rise)
  model:setPosition(0, sink, 0)
  for _, foot in ipairs(feet) do foot.target:setPosition(0, foot.rise - sink, 0) end
end
