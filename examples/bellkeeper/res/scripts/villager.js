// Strolls round the fountain, or chats and greets the keeper. Actions do the moving, so nothing here runs each frame.
const me = Scene.self();
const model = me.find("Model");
const WALK_SPEED = 0.96; // Of the clip.
let clip, errand;

function play(name, speed = Random.number(0.85, 1.15)) {
  clip?.cancel();
  clip = Animation.play(model, name, { loop: true, speed, blendIn: 0.3 });
}

function stroll(way) {
  const points = [];
  for (let step = 0; step <= 24; step++)
    points.push(Quaternion.fromEuler(0, (way * step * Math.PI) / 12, 0).mul(me.position));
  play("Walk", 0.85 / me.scale.x);
  return Path.follow(me, Path.create(points, "CatmullRom"), { speed: 0.85 * WALK_SPEED, loop: true, orientToPath: true });
}

function chat() {
  const facing = me.rotation;
  const pastime = Random.number() < 0.5 ? "Talk" : "Idle";
  let isGreeting = false;
  play(pastime);
  return Timer.every(Random.number(0.3, 0.5), () => {
    const spot = Scene.find("Keeper")?.position;
    if (!spot || Vector.distance(spot, me.position) < 3.5 === isGreeting) return;
    isGreeting = !isGreeting;
    play(isGreeting ? "Wave" : pastime);
    if (isGreeting) Movement.lookAt(me, [spot.x, 0, spot.z], 0.4);
    else Tween.rotate(me, facing, 0.6);
  });
}

async function Start() {
  me.find(Random.number() < 0.5 ? "Hat" : "Bun").destroy();
  errand = me.getVar("stroll") ? stroll(me.getVar("stroll")) : chat();
  await wait("bell_heard");
  errand.cancel();
  play("Cheer");
}
