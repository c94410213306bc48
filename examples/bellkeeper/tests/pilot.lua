-- Plays with a gamepad, by looking at the level as a person would.
local pilot, held = {}, {}

-- Sticks move in tenths, which keeps a recording short.
local function tilt(axis, value)
  value = math.floor(value * 10 + 0.5) / 10
  if value ~= (held[axis] or 0) then Test.hold(axis, value) end
  held[axis] = value
end

local function toward(point)
  local offset = point - Scene.find("Keeper").position
  return Vector3(offset.x, 0, offset.z)
end

-- Pushes the left stick that way for a few frames, and turns the camera after it.
function pilot.push(way, frames)
  local view = Scene.find("Camera"):forward()
  local ahead = Vector3(view.x, 0, view.z):normalized()
  local stick = Vector2(way:dot(ahead:cross(Vector3(0, 1, 0))), way:dot(ahead))
  tilt("PadLeftX", stick.x)
  tilt("PadLeftY", stick.y)
  tilt("PadRightX", math.abs(stick.x) > 0.5 and stick.y > -0.3 and 0.6 * stick.x / math.abs(stick.x) or 0)
  Test.step(frames or 4)
end

function pilot.rest(frames) pilot.push(Vector3(), frames) end

-- Repeats `act` until `isDone`, for at most 30 s of the game's time.
function pilot.keep(act, isDone, what)
  local deadline = osier.time() + 30
  while not isDone() do
    assert(osier.time() < deadline, "gave up on " .. what .. " at " .. tostring((Scene.find("Keeper") or {}).position))
    act()
  end
end

function pilot.go(x, z, within)
  local point = Vector3(x, 0, z)
  pilot.keep(function() pilot.push(toward(point):normalized(), within and 2) end,
    function() return toward(point):length() < (within or 0.7) end, "a walk")
end

-- Jumps, and steers in the air.
function pilot.leap(x, z)
  local point, keeper = Vector3(x, 0, z), Scene.find("Keeper")
  pilot.keep(function() pilot.push(toward(point):normalized(), 2) end,
    function() return toward(point):length() < 3.2 end, "a run-up")
  Test.tap("PadSouth")
  pilot.keep(function() pilot.push((toward(point) * 1.5):clampLength(1)) end,
    function() return keeper:isOnFloor() end, "a leap")
end

-- Closes in and swings, and backs away from raised fists that a blow won't stop.
function pilot.fight(name)
  local golem = Scene.find(name)
  pilot.keep(function()
    local way, tree = toward(golem.position), golem:find("Tree")
    if golem:getVar("steadfast") and tree:getState() == "Slam" and tree:slotTime("Slam") < 0.8 then
      pilot.push(way:length() < 4.2 and -way:normalized() or Vector3())
    elseif way:length() > 1.3 + 0.65 * golem.scale.x then
      pilot.push(way:normalized())
    else
      Test.tap("PadWest")
      pilot.rest(26)
    end
  end, function() return not golem:isValid() or golem:getVar("health") == 0 end, name)
end

return pilot
