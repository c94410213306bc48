#include "physics.hpp"

#include "harness.hpp"
#include "osier/engine/engine.hpp"
#include "osier/physics/physics.hpp"

namespace osier::bench {
namespace {

/// A little over a tick, so that every frame is interpolated.
constexpr double frame_length = 1.0001 / 60;

std::vector<NodeId> fill(World& world, std::span<const Transform3D> boxes) {
    const NodeId floor = world.create<StaticBody3D>().value();
    world.edit<Node3D>(floor)->position.y = -0.5f;
    world.create<CollisionShape3D>(floor, {}, {{physics::Shape::box({200, 1, 200})}}).value();
    std::vector<NodeId> ids;
    for (const Transform3D& box : boxes) {
        *world.edit<Node3D>(ids.emplace_back(world.create<RigidBody3D>().value())) = box;
        world.create<CollisionShape3D>(ids.back()).value();
    }
    settle(world);
    return ids;
}

PileRun osier_pile() {
    Engine engine({}, {.threads = 1});
    const std::vector<NodeId> ids = fill(engine.world(), pile_of_boxes());
    PileRun run{seconds_of([&] {
        for (int frame = 0; frame < pile_ticks; ++frame) engine.step(frame_length);
    })};
    for (const NodeId id : ids)
        run.mean_height += engine.world().get<Node3D>(id)->position.y / static_cast<double>(ids.size());
    return run;
}

/// Nanoseconds a frame.
double asleep(int count) {
    std::vector<Transform3D> boxes;
    boxes.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        const int row = i / 100;
        boxes.push_back(
            {Vec3{static_cast<float>(i % 100) - 50, 0, static_cast<float>(row) - 50} * 1.5f + Vec3{0, 0.5f, 0}});
    }
    Engine engine({}, {.threads = 1});
    const std::vector<NodeId> ids = fill(engine.world(), boxes);
    for (int frame = 0; frame < 45; ++frame) engine.step(frame_length);
    require(physics::is_asleep(engine.world(), ids.back()), "the boxes are still awake");
    return 1e6 * seconds_of([&] {
               for (int frame = 0; frame < 1000; ++frame) engine.step(frame_length);
           });
}

}  // namespace

std::vector<Transform3D> pile_of_boxes() {
    std::vector<Transform3D> boxes;
    for (int level = 0; level < 20; ++level)
        for (int x = 0; x < 10; ++x)
            for (int z = 0; z < 10; ++z) {
                const Vec3 cell{static_cast<float>(x), static_cast<float>(level), static_cast<float>(z)};
                const auto count = static_cast<float>(boxes.size());
                boxes.push_back({cell * 1.8f + Vec3{std::sin(count * 1.7f), 2.5f, std::cos(count * 2.9f)} * 0.39f +
                                 Vec3{std::sin(cell.y), 0, std::cos(cell.y)}});
            }
    return boxes;
}

Rows physics_pile() {
    double height = 0;
    const auto ours = [&] {
        const PileRun run = osier_pile();
        height = run.mean_height;
        return run.seconds * 1e3 / pile_ticks;
    };
    const auto theirs = [&] {
        const PileRun run = bare_jolt_pile();
        // A falling pile makes much of the smallest difference, so they are alike but not the same.
        require(std::abs(run.mean_height - height) < 0.05 * height,
                formatted("the piles' mean heights are {} and {}", height, run.mean_height));
        return run.seconds * 1e3 / pile_ticks;
    };
    return {compare("physics", "ms/tick", {{"osier", ours}, {"jolt", theirs}}, 5, 1),
            compare("physics.asleep", "ns/frame",
                    {{"osier", [] { return asleep(10'000); }}, {"100 bodies", [] { return asleep(100); }}}, 3, 1)};
}

}  // namespace osier::bench
