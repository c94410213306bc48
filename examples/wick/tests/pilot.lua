-- Plays with the keyboard, by watching the hero. Columns are those of the levels' plans.
local pilot = {}
local SIDE = 80

local function hero() return Scene.find("Hero") end

function pilot.step_until(what, is_done, each_frame)
  for _ = 1, 900 do
    if is_done() then return end
    if each_frame then each_frame() end
    Test.step()
  end
  error(("gave up on %s, at %s"):format(what, hero() and tostring(hero().position / SIDE)), 2)
end

local held
local function hold_only(key)
  if key == held then return end
  if held then Test.release(held) end
  if key then Test.hold(key) end
  held = key
end

-- Lets go early enough to stop there.
local function steer(x)
  local speed = hero().velocity.x
  local left = x - hero().position.x - speed * math.abs(speed) / 6000
  hold_only(left > 10 and "ArrowRight" or left < -10 and "ArrowLeft" or nil)
end

local function fly(get_x)
  Test.hold("Space")
  pilot.step_until("taking off", function() return not hero():isOnFloor() end)
  pilot.step_until("landing", function() return hero():isOnFloor() end, function() steer(get_x()) end)
  Test.release("Space")
  Test.step()
end

local function beetle_toward(x)
  local at = hero().position
  for _, body in ipairs(Scene.query({ type = "CharacterBody2D" })) do
    local way = body.position - at
    local is_near = body.name:find("Beetle") and math.abs(way.x) < 190 and math.abs(way.y) < 20
    if is_near and way.x * (x - at.x) > 0 and not body:getVar("beaten") then return body end
  end
end

-- Jumps on any beetle that is in the way.
function pilot.walk(column)
  local x, scene = (column + 0.5) * SIDE, Scene.current()
  local function is_there() return Scene.current() ~= scene or math.abs(hero().position.x - x) < 24 end
  pilot.step_until("walking to " .. column, is_there, function()
    local beetle = hero():isOnFloor() and beetle_toward(x)
    if beetle then fly(function() return beetle:isValid() and beetle.position.x or hero().position.x end) end
    steer(x)
  end)
end

-- Walks to the first column, and jumps to each of the others in turn.
function pilot.jump(from, ...)
  pilot.walk(from)
  for _, column in ipairs({ ... }) do fly(function() return (column + 0.5) * SIDE end) end
end

function pilot.bounce(from, toadstool, to)
  local is_thrown = false
  pilot.walk(from)
  fly(function()
    is_thrown = is_thrown or hero().velocity.y > 1500
    return ((is_thrown and hero().velocity.y < 1000 and to or toadstool) + 0.5) * SIDE
  end)
end

function pilot.ride(name, to)
  local ferry = Scene.find(name)
  local function is_within(point, reach) return function() return ferry.position:distance(point) < reach end end
  local column, row = name:match("_(%d+)_(%d+)")
  local start = Vector2(column + 0.5, Scene.find("Ground").height - row - 1) * SIDE
  hold_only(nil)
  pilot.step_until("the ferry's coming", is_within(start, 10))
  fly(function() return ferry.position.x end)
  hold_only(nil)
  pilot.step_until("the ferry's arrival", is_within(start + ferry:getVar("trip"), 40))
  fly(function() return (to + 0.5) * SIDE end)
end

function pilot.listen()
  local dialogue = Scene.find("Dialogue")
  hold_only("ArrowRight")
  pilot.step_until("the owl", function() return dialogue.visible end)
  hold_only(nil)
  pilot.step_until("the last word", function() return not dialogue.visible end, function()
    Test.step(40)
    Test.tap("Enter")
  end)
end

function pilot.arrive(scene)
  pilot.step_until(scene, function() return Scene.current():find(scene, 1, true) end)
  hold_only(nil)
  Test.step(40)
end

return pilot
