// The rules: take every coin, and stay out of the pit.
#include "osier.hpp"

int taken = 0, total = 0;

void show_score() {
    Scene::find("Score").set_text(std::to_string(taken) + " / " + std::to_string(total));
    Scene::find("Won").set_visible(taken == total);
}

void take(const Node& coin) {
    coin.destroy();
    ++taken;
    show_score();
    Effects::pulse("Icon", {1.4, 1.4}, 0.1);
}

void start() {
    for (const Node& coin : Scene::query({.tag = "coin"})) {
        Events::connect(coin, "entered", [coin] { take(coin); });
        ++total;
    }
    show_score();

    const Node hero = Scene::find("Hero");
    Events::on("Pit_Entered", [hero, home = hero.worldPosition()] { hero.teleport(home); });
}

void update(double) {
    if (Input::action("restart").pressed) Scene::reload();
}

int main() { return osier_run({.on_start = start, .update = update}); }
