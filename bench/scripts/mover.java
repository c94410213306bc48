class Mover extends Rustic {
    static final Node node = Scene.self();

    static void move(Object[] arguments) {
        double count = (double) arguments[0];
        for (int i = 1; i <= count; i++) node.setPosition(i, 2.5, 3.5);
    }

    static void lerp(Object[] arguments) {
        double count = (double) arguments[0], last = 0;
        for (int i = 1; i <= count; i++) last = Smooth.lerp(0, i, 0.5);
        node.setPosition(2 * last, 0, 0);
    }

    static void start() {
        Events.connect(node, "move", Mover::move);
        Events.connect(node, "lerp", Mover::lerp);
    }

    public static void main(String[] args) {
        run(new Hooks().onStart(Mover::start).update(dt -> {}));
    }
}
