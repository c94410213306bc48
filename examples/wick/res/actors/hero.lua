-- Runs, jumps, gets hurt and goes out. Speeds are in pixels a second.
local RUN, JUMP, GRIP, AIR_GRIP = 520, 1260, 4200, 3000
local GRACE = 0.1 -- Seconds by which a jump may come after a ledge, or before a landing.
local FULL_HEALTH = 3

local me = Scene.self()
local candle, flame, ground = me:find("Candle"), me:find("Flame"), Scene.find("Ground")
local pools = Scene.query({ type = "WaterBody2D" })
local checkpoint, health, is_out, is_listening = me.position, FULL_HEALTH, false, false
local jump_wanted, safe_for, stunned_for = 0, 0, 0
local is_jumping, was_on_floor = false, true

local function set_health(value)
  health = value
  Events.emit("health_changed", { health })
end

local function squash(x, y)
  candle.scale = Vector2(x, y)
  Tween.scale(candle, Vector2(1, 1), 0.22, Ease.OutQuad)
end

local function go_out()
  is_out, flame.visible = true, false
  set_health(0)
  wait(Effects.fade(candle, 0, 0.7))
  me:teleport(checkpoint)
  me.velocity = Vector2(0, 0)
  is_out, flame.visible, safe_for = false, true, 1.5
  set_health(FULL_HEALTH)
  Effects.fade(candle, 1, 0.3)
end

function bounce(speed)
  me.velocity, is_jumping = Vector2(me.velocity.x, speed), false
  squash(0.75, 1.3)
end

function hurt(from)
  if is_out or is_listening or safe_for > 0 then return end
  safe_for, stunned_for, is_jumping = 1.2, 0.2, false
  me.velocity = Vector2(me.position.x < from.x and -380 or 380, 760)
  Effects.flash(candle, "#FF5060", 0.2)
  Events.emit("sound", { "hurt" })
  Events.emit("shake", { 14 })
  set_health(health - 1)
  if health == 0 then Timer.after(0, go_out) end
end

function is_alight() return not is_out end

local function steer(dt)
  local obeys = not is_out and not is_listening and stunned_for <= 0
  local run, jump, velocity = obeys and Input.axis("run") or 0, Input.action("jump"), me.velocity
  local grip = (me:isOnFloor() and GRIP or stunned_for > 0 and 0 or AIR_GRIP) * dt
  local x, y = velocity.x + math.max(-grip, math.min(run * RUN - velocity.x, grip)), velocity.y

  if obeys and jump.pressed then jump_wanted = GRACE end
  if jump_wanted > 0 and me:airTime() < GRACE and y <= 0 then
    y, jump_wanted, is_jumping = JUMP, 0, true
    squash(0.8, 1.2)
    Events.emit("sound", { "jump" })
  elseif is_jumping and not jump.held then
    y, is_jumping = math.min(y, y / 2), false -- A short press is a low jump.
  end
  if obeys and Input.action("drop").pressed then me:dropThrough() end
  me.velocity = Vector2(x, math.max(y, is_out and -120 or -1500))
  if run ~= 0 then candle.flip_x = run < 0 end
end

local function meet_hazards()
  local tile = ground:getTileData(ground:cellAt(me.position + Vector2(0, 45)))
  if tile and tile.hurts then hurt(me.position + me.velocity) end
  for _, pool in ipairs(pools) do
    local surface = Water.heightAt(pool, me.position)
    if surface and me.position.y < surface - 30 and not is_out then
      is_out = true
      Particles.burst(me:find("Spray"), 36)
      Events.emit("sound", { "splash", me.position })
      Timer.after(0, go_out)
    end
  end
end

function FixedUpdate(dt)
  jump_wanted, safe_for, stunned_for = jump_wanted - dt, safe_for - dt, stunned_for - dt
  steer(dt)
  meet_hazards()
end

function Update()
  local velocity, is_on_floor = me.velocity, me:isOnFloor()
  if is_on_floor and not was_on_floor and not is_out then
    squash(1.25, 0.78)
    Particles.burst(me:find("Dust"), 6)
    Events.emit("sound", { "land" })
  end
  was_on_floor = is_on_floor
  if is_on_floor then
    candle.animation = math.abs(velocity.x) > 30 and "run" or "idle"
  else
    candle.animation = velocity.y > 0 and "jump" or "fall"
  end
  flame.rotation = velocity.x / RUN * 0.4
  flame:set("position.x", velocity.x / RUN * 8)
end

Events.on("lamp_lit", function(position)
  checkpoint = position
  set_health(FULL_HEALTH)
end)
Events.on("listening", function(now) is_listening = now end)
