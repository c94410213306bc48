// Sleeps until the keeper comes near, then gives chase and slams. The keeper's scripts are Lua; signals pass between.
const me = Scene.self();
const tree = me.find("Tree");
const keeper = Scene.find("Keeper");
const lair = me.position;
const size = me.scale.x;

const FULL_HEALTH = me.getVar("health");
const SPEED = 2.3 * Math.sqrt(size);
const WAKES_AT = 8;
const TERRITORY = me.getVar("territory"); // How far from its lair it follows.
const REACH = 1.9 * size;
const SCENERY = { mask: [2, 3, 4] };

function sound(name) {
  const options = { bus: "effects", halfDistance: 10, pitch: 1 / Math.sqrt(size) };
  Audio.playAt(`res://sounds/${name}.ogg`, me.toWorld([0, 1, 0]), options);
}

function wake() {
  if (!tree.getParameter("awake")) sound("growl");
  tree.setParameter("awake", true);
}

function chase(dt) {
  const offset = keeper.position.sub(me.position);
  const distance = Vector.length(offset);
  const way = Vector.normalized([offset.x, 0, offset.z]);
  const hunts = distance < 2 * TERRITORY && keeper.getVar("health") > 0;
  const hasFooting = Physics.raycast(me.position.add(way).add([0, 1, 0]), [0, -1, 0], 2.5, SCENERY) !== null;
  const walks = hunts && hasFooting && distance > REACH && Vector.distance(keeper.position, lair) < TERRITORY;

  if (hunts) me.rotation = me.rotation.slerp(Quaternion.lookRotation(way), 6 * dt);
  if (hunts && distance <= REACH && Vector.dot(me.forward(), way) > 0.9) tree.setState("Slam", 0.1);
  tree.setParameter("walking", walks);
  me.velocity = (walks && tree.getState() === "Walk" ? way.mul(SPEED) : way.mul(0)).add([0, me.velocity.y, 0]);
}

function slam() {
  const dust = me.find("Dust");
  Particles.burst(dust, 30);
  sound("slam");
  if (Vector.distance(dust.worldPosition(), keeper.position) < 1.3 * size)
    Events.emit("hurt", [me.getVar("damage"), me.forward()], keeper);
}

function takeBlow(direction) {
  if (tree.getState() === "Die") return;
  wake();
  me.setVar("health", me.getVar("health") - 1);
  Events.emit("golem_hurt", [me.name, me.getVar("health") / FULL_HEALTH]);
  Effects.flash(me.find("Model"), "#FFFFFF", 0.08);
  if (me.getVar("health") === 0) {
    me.velocity = [0, 0, 0];
    tree.setState("Die", 0.05);
  } else if (!me.getVar("steadfast")) {
    Physics.launch(me, direction.mul(5).add([0, 2, 0]));
    tree.setState("Hurt", 0.05);
  }
}

function crumble() {
  for (let piece = 0; piece < 9 * size; piece++) {
    const outward = Random.direction();
    const position = me.toWorld(outward.mul(0.5).add([0, 0.9, 0]));
    const velocity = outward.mul(3).add([0, 3, 0]);
    Scene.spawn("res://scenes/rubble.scn", me.parent(), { position, velocity, scale: me.scale });
  }
  Events.emit("golem_fell", [me.name]);
  me.destroy();
}

function Start() {
  tree.speed = 1 / Math.sqrt(size); // The big are slow.
  Events.connect(me, "struck", takeBlow);
  // Markers of the clips, from golem.pmarkers.
  Events.connect(tree, "fists_land", slam);
  Events.connect(tree, "crumbles", crumble);
}

function FixedUpdate(dt) {
  const state = tree.getState();
  if (me.position.y < -10) crumble();
  else if (state === "Idle" || state === "Walk") chase(dt);
  else if (state === "Sleep" && Vector.distance(me.position, keeper.position) < WAKES_AT) wake();
}
