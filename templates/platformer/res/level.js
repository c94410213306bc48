// The rules: take every coin, and stay out of the pit.
let taken = 0;
let total = 0;

function showScore() {
  Scene.find("Score").text = `${taken} / ${total}`;
  Scene.find("Won").visible = taken === total;
}

function take(coin) {
  coin.destroy();
  taken++;
  showScore();
  Effects.pulse(Scene.find("Icon"), [1.4, 1.4], 0.1);
}

globalThis.behavior = {
  Start() {
    for (const coin of Scene.query({ tag: "coin" })) {
      Events.connect(coin, "entered", take);
      total++;
    }
    showScore();

    const hero = Scene.find("Hero");
    const home = hero.worldPosition();
    Events.on("Pit_Entered", () => hero.teleport(home));
  },

  Update() {
    if (Input.action("restart").pressed) Scene.reload();
  },
};
