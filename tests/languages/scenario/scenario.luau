--!nonstrict
local me: Node, crate: Node

local function r(number: number): number return math.round(number * 100) end

local function report()
  local at = crate.position
  print("crate", r(at.x), r(at.y), r(at.z), r(crate.scale.x), r(crate.modulate.a))
  print("others", r(Scene.find("Cart").position.x), r(Scene.find("Bell"):worldPosition().y), r(Scene.find("Eye").position.z))
  Events.emit("bye", { "é", 2, true, Vector3(1, 2, 3) })
end

local function start()
  print("start", rustic.entity_id() == me.id, me.name, r(me:getVar("speed")))
  crate = Scene.create("Node3D", me, { name = "Crate" })
  crate:setPosition(1, 2, 3)
  crate.name = "Box"
  print("node", crate:type(), crate:parent().name, #me:children(), Scene.find("Nobody") == nil, r(crate:worldPosition().z))
  print("math", r(Smooth.lerp(0, 10, 0.5, Ease.InQuad)), r(Smooth.smoothDamp(0, 1, 0, 1, 0.5).value))

  local hit = Physics.raycast(vector.create(0, 5, 0), vector.create(0, -1, 0), 10)
  print("physics", hit.node.name, r(hit.distance), Physics.raycast(Vector3(0, 5, 0), Vector3(0, 1, 0), 10) == nil)
  Files.write("note.txt", "kept")
  Random.seed(7)
  print("more", Files.read("note.txt"), Random.integer(1, 1000), Input.key("KeyW").held, Scene.find("Friend"):call("double", 21))

  Sequence.new():move(crate, Vector3(5, 2, 3), 0.25, Ease.OutQuad):wait(0.25):call(function() print("halfway", osier.frame()) end)
    :to(crate, "Scale", Vector3(2, 2, 2), 0.25):play():onFinished(function() print("sequence", osier.frame()) end)
  Effects.fade(crate, 0.5, 0.5)
  Tween.value(0, 8, 0.5, function(value) print("value", r(value)) end)
  Path.follow("Cart", Path.create({ Vector3(0, 0, 0), Vector3(4, 0, 0) }), { duration = 0.5 })
  Camera.moveTo(Camera.current(), Vector3(0, 0, 6), 0.5)
  Animation.play("Bell", "ring.panim"):onMarker("ding", function() print("marker", osier.frame()) end)
  local drift = Movement.move(me, Vector3(0, 0, 9), 9)
  drift:cancel()
  print("handle", drift:state().status)

  local voice = Audio.play("beep.wav", { volume = 0.5, loop = true })
  Audio.fadeOut(voice, 0.25):onFinished(function() print("audio", r(voice:volume()), voice:isPlaying()) end)
  Timer.every(0.25, function() print(`tick\t{osier.frame()}`) end, 2)
  Timer.after(1, report)
  game.scene.main.Lamp:moveTo(Vector3(0, 3, 0), 0.25):onFinished(function() print("path", r(Scene.find("Lamp").position.y)) end)
  Events.once("hello", function(who, count) print("event", who, r(count)) end)
  Events.on("hello", function() print("never") end):disconnect()
end

return {
  OnCreate = function() me = Scene.self() end,
  Start = start,
  Update = function(dt: number)
    if osier.frame() == 5 then Clock.timeScale(0.5) end
    if osier.frame() == 6 then print("update", r(dt)) end
  end,
  OnDestroy = function() print("destroy") end,
}
