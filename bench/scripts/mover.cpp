#include "rustic.hpp"

void start() {
    const Node node = Scene::self();
    Events::connect(node, "move", [node](const auto& arguments) {
        for (int i = 1, count = arguments[0]; i <= count; ++i) node.setPosition(i, 2.5, 3.5);
    });
    Events::connect(node, "lerp", [node](const auto& arguments) {
        double last = 0;
        for (int i = 1, count = arguments[0]; i <= count; ++i) last = Smooth::lerp(0, i, 0.5);
        node.setPosition(2 * last, 0, 0);
    });
}

int main() {
    return rustic_run({.on_start = start, .update = [](double) {}});
}
