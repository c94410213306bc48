#include "harness.hpp"
#include "osier/engine/engine.hpp"
#include "support/allocations.hpp"
#include "support/scratch_folder.hpp"

namespace osier::bench {
namespace {

/// Named nodes, four to a parent. If `with_meshes`, every tenth draws a cube.
void populate(Engine& engine, std::size_t count, bool with_meshes) {
    World& world = engine.world();
    const Handle<Mesh> cube = engine.assets().load<Mesh>("__cube__").value();
    std::vector ids{World::root()};
    for (std::size_t i = 0; i < count; ++i) {
        const std::string name = formatted("Node{}", i);
        ids.push_back((with_meshes && i % 10 == 0 ? world.create<MeshInstance3D>(ids[i / 4], name, {cube})
                                                  : world.create<Node3D>(ids[i / 4], name))
                          .value());
    }
    engine.step(0);
}

}  // namespace

Rows idle() {
    constexpr int frames = 1000;
    Engine large({}, {.threads = 1}), small({}, {.threads = 1});
    populate(large, 1'000'000, true);
    populate(small, 1000, true);
    const auto run = [](Engine& engine) {
        for (int frame = 0; frame < frames; ++frame) engine.step(1.0 / 60);
    };
    const auto timed = [&](Engine& engine) { return [&] { return seconds_of([&] { run(engine); }) * 1e9 / frames; }; };
    return {compare("idle", "ns/frame", {{"osier", timed(large)}, {"1,000 nodes", timed(small)}}, 30),
            single("idle.allocations", "count", static_cast<double>(testing::allocations_during([&] { run(large); })))};
}

/// Heap bytes for each named Node3D, spare capacity included: the most over a doubling of the count.
Rows memory() {
    double most = 0;
    for (const std::size_t count : {530'000, 570'000, 610'000, 660'000, 800'000, 1'000'000}) {
        Engine engine({}, {.threads = 1});
        const std::size_t before = testing::bytes_in_use();
        populate(engine, count, false);
        most = std::max(most, static_cast<double>(testing::bytes_in_use() - before) / static_cast<double>(count));
    }
    return {single("memory", "bytes/node", most)};
}

Rows start() {
    const testing::ScratchFolder folder;
    folder.write("empty.scn", "[Empty] [Node3D/] [/Empty]");
    const std::string program = (std::filesystem::read_symlink("/proc/self/exe").parent_path() / "osier").string();
    const auto launch = [&] {
        return 1e3 * seconds_of([&] {
                   require(output_of({program, "run", folder / "empty.scn", "--headless", "--frames", "1"}).has_value(),
                           "osier did not run");
               });
    };
    folder.write("game/project.toml", "[project]\nname = 'Game'\nmain_scene = 'res://main.scn'");
    folder.write("game/res/main.scn",
                 "[Hero] script = \"hero.lua\" [MeshInstance3D] mesh = \"__cube__\" [/MeshInstance3D] [/Hero]\n[Score] "
                 "[UiLabel] text = \"0\" [/UiLabel] [/Score]");
    folder.write("game/res/hero.lua", "function Start() Tween.move(nil, { 1, 2, 3 }, 1) end");
    require(output_of({program, "export", folder / "game", "--out", folder / "out"}).has_value(),
            "the game is exported");
    const auto launch_game = [&] {
        return 1e3 * seconds_of([&] {
                   require(output_of({folder / "out/Game", "--headless", "--frames", "1"}).has_value(),
                           "the game runs");
               });
    };
    return {compare("start", "ms", {{"osier", launch}}, 10),
            compare("start.export", "ms", {{"osier", launch_game}, {"empty", launch}}, 10)};
}

}  // namespace osier::bench
