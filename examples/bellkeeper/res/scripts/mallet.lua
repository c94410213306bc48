-- Swings the mallet. Whatever it lands on that has the tag `strikable` gets the signal `struck`, with a direction.
local sound = require("scripts.sound")
local me = Scene.self()
local tree = me:find("Tree")

local function strikables(center, radius)
  local found = {}
  for _, id in ipairs(Physics.overlap(center, radius)) do
    local node = Scene.find(id)
    if node:hasTag("strikable") then table.insert(found, node) end
  end
  return found
end

-- Turns to a golem that is near, since aiming with a stick is hard.
local function begin()
  sound("swing", me, 0.6)
  for _, node in ipairs(strikables(me:toWorld(Vector3(0, 1, -0.6)), 1.8)) do
    if node:hasTag("golem") then return me:lookAt(Vector3(node.position.x, me.position.y, node.position.z)) end
  end
end

local function land()
  for _, node in ipairs(strikables(me:toWorld(Vector3(0, 1, -0.8)), 0.9)) do
    Events.emit("struck", { me:forward() }, node)
    Particles.burst(me:find("Sparks"), 24)
    Effects.shake(Scene.find("Camera"), 0.05, 0.15)
    sound("hit", node)
  end
end

function Start()
  Events.connect(tree, "state_entered", function(state)
    if state == "Swing" then begin() end
  end)
  Events.connect(tree, "mallet_lands", land) -- A marker of the clip, from keeper.pmarkers.
end

function Update(dt)
  if dt > 0 and Input.action("swing").pressed and not me:getVar("in_cutscene") then tree:setTrigger("swing") end
end
