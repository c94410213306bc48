#include <cstring>

#include "harness.hpp"
#include "osier/actions/actions.hpp"
#include "osier/engine/engine.hpp"
#include "support/allocations.hpp"

namespace osier::bench {
namespace {

/// Beside a copy of as many bytes as the snapshot holds, between buffers that are already there.
Row row_of(const std::string& name, World& world) {
    for (int frame = 0; frame < 30; ++frame) step(world, 1.0 / 60);
    const std::size_t before = testing::bytes_in_use();
    World::Snapshot snapshot = world.snapshot();
    const std::size_t bytes = testing::bytes_in_use() - before;
    const std::uint64_t hash = world.hash();
    std::vector<char> from(bytes, 1), to(bytes);
    const Row row =
        compare(name, "µs",
                {{"osier", [&] { return 1e6 * seconds_of([&] { snapshot = world.snapshot(); }); }},
                 {"memcpy", [&] { return 1e6 * seconds_of([&] { std::memcpy(to.data(), from.data(), bytes); }); }}},
                20);
    step(world, 1);
    require(world.restore(snapshot) && world.hash() == hash && to == from, "the snapshot brings the world back");
    return row;
}

}  // namespace

Rows snapshots() {
    Engine engine({}, {.threads = 1});
    World& world = engine.world();
    for (int index = 0; index < 100'000; ++index) {
        const NodeId node = world.create<Node3D>(World::root(), formatted("N{}", index % 100)).value();
        if (index % 10 == 0) play(world, tween::to(node, "position", Vec3{1, 2, 3}, {100}));
    }
    const std::unique_ptr<World> falling = engine.make_world();
    for (int index = 0; index < 500; ++index) {
        const NodeId body = falling->create("RigidBody3D").value();
        falling->set_world_position(body, {3 * static_cast<float>(index), 0, 0});
        falling->create("CollisionShape3D", body).value();
    }
    return {row_of("snapshot", world), row_of("snapshot.bodies", *falling)};
}

}  // namespace osier::bench
