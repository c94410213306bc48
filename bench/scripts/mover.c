#include "rustic.h"

static const char* node;

static void move(const RusticValue* arguments, size_t count) {
    for (int i = 1; i <= arguments[0].number; ++i) Node.setPosition(node, i, 2.5, 3.5);
}

static void lerp(const RusticValue* arguments, size_t count) {
    double last = 0;
    for (int i = 1; i <= arguments[0].number; ++i)
        last = Smooth.lerp(osier_number(0), osier_number(i), 0.5, NULL).number;
    Node.setPosition(node, 2 * last, 0, 0);
}

static void start(void) {
    node = Scene.self();
    Events.connect(node, "move", move);
    Events.connect(node, "lerp", lerp);
}

static void update(double dt) {}

int main(void) { return rustic_run((RusticBehavior){.on_start = start, .update = update}); }
