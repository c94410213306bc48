#include "harness.hpp"
#include "osier/engine/engine.hpp"
#include "support/scratch_folder.hpp"

namespace osier::bench {
namespace {

constexpr int calls = 100'000;

constexpr std::string_view lua_script = R"(return {
  method = function(count)
    local node = Scene.self()
    for i = 1, count do node:setPosition(i, 2.5, 3.5) end
  end,
  property = function(count)
    local node = Scene.self()
    for i = 1, count do node.position = Vector3(i, 2.5, 3.5) end
  end,
  call = function(count)
    local lerp = Smooth.lerp
    for i = 1, count do lerp(0, i, 0.5) end
  end,
  Update = function() end,
})";

/// Prints the best of both ways to set a position, in nanoseconds a call, and the last x. The node is in no tree,
/// which is Godot's fastest case.
constexpr std::string_view godot_script = R"(extends SceneTree
func _init():
	var node := Spatial.new()
	var best = 1e9
	for attempt in 10:
		var start = OS.get_ticks_usec()
		for i in range(1, 100001):
			node.set_translation(Vector3(i, 2.5, 3.5))
		var middle = OS.get_ticks_usec()
		for i in range(1, 100001):
			node.translation = Vector3(i, 2.5, 3.5)
		best = min(best, min(middle - start, OS.get_ticks_usec() - middle))
	print("result ", best / 100.0, " ", node.translation.x)
	node.free()
	quit()
)";

}  // namespace

Rows script_lua() {
    const testing::ScratchFolder folder;
    folder.write("mover.scn", "[Mover] script = \"mover.lua\" [Node3D/] [/Mover]");
    folder.write("mover.lua", lua_script);
    folder.write("measure.gd", godot_script);
    folder.write("project.godot", "config_version=4\n");

    const auto engine = Engine::open(ProjectPlace::of(folder / "mover.scn").value(), {.threads = 1}).value();
    World& world = engine->world();
    const NodeId mover = engine->load("res://mover.scn").value();
    const auto timed = [&](std::string_view function) {
        return [&, function] {
            world.edit<Node3D>(mover)->position = {};
            const double seconds =
                seconds_of([&] { world.script_runner()->call(mover, function, List{calls}).value(); });
            require(engine->diagnostics().all().empty() &&
                        (function == "call" || world.world_position(mover) == Vec3{calls, 2.5f, 3.5f}),
                    "the script did not run to its end");
            return seconds * 1e9 / calls;
        };
    };
    const std::vector<std::string> godot{"godot3-server", "--path", folder / "", "--script", "measure.gd"};
    const auto theirs = [&] {
        const std::vector<double> result = results_of(godot);
        require(result.size() == 2 && result[1] == calls, "Godot's node is not where Osier's is");
        return result[0];
    };
    std::vector<Contender> contenders{{"osier", timed("method")}};
    if (output_of(godot)) contenders.emplace_back("gdscript", theirs);
    Rows rows{compare("script.lua", "ns/call", contenders, 8, 2),
              compare("script.lua.property", "ns/call", {{"osier", timed("property")}}, 8),
              compare("script.lua.call", "ns/call", {{"osier", timed("call")}}, 8)};

    constexpr int scripts = 1000;
    for (int i = 1; i < scripts; ++i) world.clone(mover, World::root()).value();
    const auto update = [&] { return seconds_of([&] { world.run(Phase::update, 1.0 / 60); }) * 1e9 / scripts; };
    rows.push_back(compare("script.lua.update", "ns/script", {{"osier", update}}, 50));
    return rows;
}

}  // namespace osier::bench
