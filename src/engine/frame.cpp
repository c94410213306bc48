#include "osier/engine/engine.hpp"

namespace osier {

void step(World& world, double dt) {
    dt = std::isfinite(dt) ? std::max(dt, 0.0) : 0;
    world.begin_frame(dt);
    world.run(Phase::input, dt);
    for (std::size_t ticks = world.clock().take_ticks(dt); ticks > 0; --ticks)
        world.run(Phase::fixed, world.clock().tick);
    world.run(Phase::animate, dt);
    world.events().deliver();
    world.run(Phase::update, dt);
    world.run(Phase::pose, dt);
    world.run(Phase::late, dt);
    world.run(Phase::finish, dt);
    settle(world);
}

void settle(World& world) {
    world.run(Phase::pose, 0);
    world.update_transforms();
    world.update_appearance();
    world.run(Phase::draw, 0);
}

}  // namespace osier
