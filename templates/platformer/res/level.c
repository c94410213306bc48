// The rules: take every coin, and stay out of the pit.
#include "osier.h"

static size_t taken, total;
static RusticVector3 home;

static void show_score(void) {
    osier_set_text("Score", osier_format("%zu / %zu", taken, total));
    osier_set_visible("Won", taken == total);
}

static void take(const RusticValue* coin_and_hero, size_t count) {
    Node.destroy(coin_and_hero[0].string);
    ++taken;
    show_score();
    Effects.pulse("Icon", (RusticVector3){1.4, 1.4, .is_2d = true}, 0.1, NULL, NULL);
}

static void rescue(const RusticValue* arguments, size_t count) { Node.teleport("Hero", home); }

static void start(void) {
    const RusticNodeList coins = Scene.query(&(RusticQuery){.tag = "coin"});
    total = coins.count;
    for (size_t i = 0; i < total; ++i) Events.connect(coins.items[i], "entered", take);
    show_score();

    home = Node.worldPosition("Hero");
    Events.on("Pit_Entered", rescue);
}

static void update(double dt) {
    if (Input.action("restart").pressed) Scene.reload(NULL);
}

int main(void) { return osier_run((OsierBehavior){.on_start = start, .update = update}); }
