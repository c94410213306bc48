

#include "harness.hpp"
#include "hierarchy.hpp"
#include "osier/engine/engine.hpp"
#include "support/scratch_folder.hpp"

namespace osier::bench {
namespace {

constexpr std::uint32_t node_count = 10'000;

std::string osier_scene(const TreeData& data) {
    std::string text = "$root = @N0\n";
    for (std::uint32_t node = 0; node < node_count; ++node) {
        const auto& [p, q, s] = data.locals[node];
        text += formatted("\n[N{}]\n{}    [Node3D]\n", node,
                          node == 0 ? "" : formatted("parent = @N{}\n", data.parents[node]));
        text += formatted("        position = ({:g}, {:g}, {:g})\n        rotation = ({:g}, {:g}, {:g}, {:g})\n", p.x,
                          p.y, p.z, q.x, q.y, q.z, q.w);
        text += formatted("        scale = ({:g}, {:g}, {:g})\n    [/Node3D]\n[/N{}]\n", s.x, s.y, s.z, node);
    }
    return text;
}

std::string godot_scene(const TreeData& data) {
    std::string text = "[gd_scene format=2]\n";
    std::vector<std::string> paths{"."};
    for (std::uint32_t node = 0; node < node_count; ++node) {
        const std::uint32_t parent = data.parents[node];
        if (node > 0) paths.push_back(formatted("{}N{}", parent == 0 ? "" : paths[parent] + '/', node));
        text += formatted("\n[node name=\"N{}\" type=\"Spatial\"{}]\ntransform = Transform( ", node,
                          node == 0 ? "" : formatted(" parent=\"{}\"", paths[parent]));
        const Affine3 matrix = data.locals[node].matrix();
        for (const Vec4 row : matrix.rows) text += formatted("{:g}, {:g}, {:g}, ", row.x, row.y, row.z);
        text += formatted("{:g}, {:g}, {:g} )\n", matrix.origin().x, matrix.origin().y, matrix.origin().z);
    }
    return text;
}

/// Prints the best of three loads in microseconds, and the height of the last node in the world.
constexpr std::string_view godot_script = R"(extends SceneTree
func _init():
	var best = 1e9
	var height = 0.0
	for attempt in 3:
		var start = OS.get_ticks_usec()
		var scene = ResourceLoader.load("res://tree.tscn", "", true).instance()
		best = min(best, OS.get_ticks_usec() - start)
		var node = scene.find_node("N9999")
		var point = Vector3()
		while node:
			point = node.transform.xform(point)
			node = node.get_parent()
		height = point.y
		scene.free()
	print("result ", best, " ", height)
	quit()
)";

}  // namespace

Rows load() {
    const TreeData data(node_count);
    const testing::ScratchFolder folder;
    folder.write("tree.scn", osier_scene(data));
    folder.write("tree.tscn", godot_scene(data));
    folder.write("measure.gd", godot_script);
    folder.write("project.godot", "config_version=4\n");

    float height = 0;
    const auto ours = [&] {
        const auto engine = Engine::open(ProjectPlace::of(folder / "tree.scn").value(), {.threads = 1}).value();
        const double seconds = seconds_of([&] { engine->load("res://tree.scn").value(); });
        require(engine->world().size() == node_count, "nodes are missing");
        height = engine->world().world_position(engine->world().find("N9999")).y;
        return 1e3 * seconds;
    };
    const std::vector<std::string> godot{"godot3-server", "--path", folder / "", "--script", "measure.gd"};
    const auto theirs = [&] {
        const std::vector<double> result = results_of(godot);
        require(result.size() == 2 && std::abs(result[1] - height) < 1e-3, "Godot's scene is not the same as Osier's");
        return result[0] / 1e3;
    };
    std::vector<Contender> contenders{{"osier", ours}};
    if (output_of(godot)) contenders.emplace_back("godot", theirs);
    return {compare("load", "ms", contenders, 8, 3)};
}

}  // namespace osier::bench
