// A piece of a golem, which clatters about and then shrinks away.
const me = Scene.self();

async function Start() {
  const options = { bus: "effects", halfDistance: 10, volume: 0.15, pitch: Random.number(0.7, 1.4) };
  Audio.playAt("res://sounds/crumble.ogg", me.position, options);
  await wait(Random.number(2.5, 4));
  await wait(Tween.scale(me.find("Stone"), [0, 0, 0], 0.5, Ease.InBack));
  me.destroy();
}
