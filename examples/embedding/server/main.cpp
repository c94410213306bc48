// Two matches in one process, with physics but with no window, GPU or sound device.
#include <iostream>

#include <osier/engine/engine.hpp>

using namespace osier;

constexpr auto pitch = R"(
[Ground] [StaticBody3D] position = (0, -0.5, 0) scale = (40, 1, 40) [/StaticBody3D] [/Ground]
[GroundShape] parent = @Ground [CollisionShape3D/] [/GroundShape]
[Crate] [RigidBody3D] position = (0, 3, 0) [/RigidBody3D] [/Crate]
[CrateShape] parent = @Crate [CollisionShape3D/] [/CrateShape]
)";

/// Throws the crate, and says where it is five seconds later.
static Vec3 play_match(World& world, float speed) {
    spawn(world, "pitch.scn").value();
    const NodeId crate = world.find("Crate");
    world.set(crate, "linear_velocity", Vec3{speed, 0, 0}).value();
    for (int tick = 0; tick < 150; ++tick) step(world, 1.0 / 30);
    return world.world_position(crate);
}

int main() {
    Files files;
    files.mount("res", memory_mount({{"pitch.scn", pitch}}));
    Engine engine(files, {.on_diagnostic = [](const Diagnostic& problem) { std::cerr << problem.text(); }});

    // Worlds share the engine's assets and threads, and no state.
    const auto first = engine.make_world(), second = engine.make_world();
    const Vec3 east = play_match(*first, 3), west = play_match(*second, -3);

    std::cout << "The crates landed at x = " << east.x << " and " << west.x << '\n';
    const auto has_landed = [](Vec3 crate) { return std::abs(crate.y - 0.5f) < 0.05f; };
    return east.x > 1 && west.x < -1 && has_landed(east) && has_landed(west) ? 0 : 1;
}
