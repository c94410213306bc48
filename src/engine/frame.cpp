#include "osier/engine/engine.hpp"

namespace osier {

void step(World& world, double dt) {
    dt = std::isfinite(dt) ? std::max(dt, 0.0) : 0;
    world.begin_frame(dt);
    world.run(Phase::animate, dt);
    world.events().deliver();
    settle(world);
}

void settle(World& world) {
    world.run(Phase::pose, 0);
    world.update_transforms();
    world.update_appearance();
    world.run(Phase::draw, 0);
}

}  // namespace osier
