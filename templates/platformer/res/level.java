/** The rules: take every coin, and stay out of the pit. */
class Level extends Osier {
    static int taken, total;

    public static void main(String[] args) {
        run(new Hooks().onStart(Level::start).update(Level::update));
    }

    static void start() {
        for (Node coin : Scene.query(new Query().tag("coin"))) {
            Events.connect(coin, "entered", _ -> take(coin));
            total++;
        }
        showScore();

        Node hero = Scene.find("Hero");
        double[] home = hero.worldPosition();
        Events.on("Pit_Entered", _ -> hero.teleport(home));
    }

    static void update(double dt) {
        if (Input.action("restart").pressed()) Scene.reload();
    }

    static void take(Node coin) {
        coin.destroy();
        taken++;
        showScore();
        Effects.pulse("Icon", new double[] {1.4, 1.4}, 0.1);
    }

    static void showScore() {
        Scene.find("Score").text(taken + " / " + total);
        Scene.find("Won").visible(taken == total);
    }
}
