#include "harness.hpp"
#include "osier/engine/engine.hpp"
#include "osier/render/renderer.hpp"
#include "thread_time.hpp"

namespace osier::bench {
namespace {

constexpr int count = 10'000;
constexpr double frame_length = 1.0 / 60;

/// The ten built-in meshes in a square, all in view, under a sun and an ambient light.
std::vector<NodeId> fill(World& world) {
    std::vector<NodeId> nodes;
    const auto names = builtin_mesh_names();
    for (int i = 0; i < count; ++i) {
        const Handle<Mesh> mesh = world.assets().load<Mesh>(names[static_cast<std::size_t>(i) % names.size()]).value();
        const int row = i / 100;
        world.edit<Node3D>(nodes.emplace_back(world.create<MeshInstance3D>(World::root(), {}, {mesh}).value()))
            ->position = {static_cast<float>(i % 100 - 50), 0, static_cast<float>(row - 50)};
    }
    *world.edit<Node3D>(world.create<Camera3D>(World::root(), {}, {.active = true}).value()) = {
        {0, 70, 85}, from_euler_degrees({-45, 0, 0})};
    world.edit<Node3D>(world.create<RayLight3D>().value())->rotation = from_euler_degrees({-50, 30, 0});
    require(world.create<AmbientLight3D>(World::root(), {}, {.intensity = 0.2f}).has_value(),
            "there is no ambient light");
    return nodes;
}

}  // namespace

Rows meshes() {
    Engine engine(Files(), {.threads = 1});
    World& world = engine.world();
    const std::vector<NodeId> nodes = fill(world);
    const std::unique_ptr<Renderer> renderer = Renderer::create().value();
    const auto draw = [&] {
        require(renderer->capture(draw_list(world), {320, 180}).has_value(), "nothing was drawn");
    };
    float sway = 0.01f;
    const auto move = [&] {
        sway = -sway;
        for (const NodeId node : nodes) world.edit<Node3D>(node)->position.x += sway;
        engine.step(frame_length);
    };
    const auto each = [](const auto& work) { return own_seconds_of(work) * 1e9 / count; };
    move(), draw();
    const RenderStats& stats = renderer->stats();
    require(stats.surfaces_drawn == count, "not every mesh was drawn");

    Rows rows{compare("meshes", "ns/mesh", {{"osier", [&] { return each([&] { move(), draw(); }); }}}, 5)};
    std::size_t most_calls = 0;
    for (const PassStats& pass : stats.passes)
        most_calls = std::max(most_calls, (pass.draw_calls + pass.count - 1) / pass.count);
    rows.push_back(single("meshes.draw_calls", "count", static_cast<double>(most_calls)));
    rows.push_back(compare("meshes.step", "ns/mesh", {{"osier", [&] { return each(move); }}}, 5));
    draw();
    engine.step(frame_length);
    draw();
    rows.push_back(single("meshes.still_upload", "bytes", static_cast<double>(stats.bytes_uploaded)));
    return rows;
}

}  // namespace osier::bench
