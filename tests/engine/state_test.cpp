#include "osier/scene/scene_writer.hpp"
#include "support/gltf.hpp"
#include "support/scripted.hpp"

namespace osier::testing {
namespace {

TEST(SavedScene, KeepsNamesReferencesAndVariables) {
    Game game(
        R"([Top] name = "3 \"odd\"/name" tags = [a, "b c"] script_vars = { "a b" = [@Twin, 0.10000000149011612, null], far = @Away }
                 [Node3D] position = (0.1, 2, 3) [/Node3D] [/Top]
                 [Twin] parent = @Top [Node2D/] [/Twin] [Other] name = "Twin" parent = @Top [/Other] [Away] [/Away])");
    EXPECT_EQ(scene_text(game.world, std::array{game.world.parent(game["Twin"])}).value(), R"($root = @_3__odd__name

[_3__odd__name]
name = "3 \"odd\"/name"
tags = ["a", "b c"]
script_vars = { "a b" = [@Twin, 0.10000000149011612, null], far = null }
    [Node3D]
        position = (0.1, 2, 3)
    [/Node3D]
[/_3__odd__name]

[Twin]
parent = @_3__odd__name
    [Node2D/]
[/Twin]

[Twin_2]
name = "Twin"
parent = @_3__odd__name
    [Node/]
[/Twin_2]
)");
    game.world.set_name(game["Twin"], "ends with \\");
    EXPECT_THAT(error_of(scene_text(game.world, std::vector(std::from_range, game.world.children(World::root())))),
                HasSubstr("'name' of"));
    EXPECT_THAT(error_of(scene_text(game.world, {})), HasSubstr("no nodes"));
}

TEST(SavedScene, IsReadAnewEachTimeAndAModelStillHasItsClips) {
    Scripted game(R"(local hero = Scene.spawn("m.glb")
        for x = 1, 2 do
          hero.position = { x, 0, 0 }
          Scene.save("hero.scn", hero)
          local copy = Scene.spawn("user://hero.scn")
          print(copy.position.x, #Animation.clips(copy) == #Animation.clips(hero), #Animation.clips(copy) > 0, copy:find("node_0") ~= nil)
        end)",
                  "", {{"m.glb", rigged_model()}});
    EXPECT_THAT(game.problems(), IsEmpty());
    EXPECT_THAT(game.printed(), ElementsAre("1\ttrue\ttrue\ttrue", "2\ttrue\ttrue\ttrue"));
}

TEST(Snapshots, AScriptGoesBackWithItsVariablesThroughItsHooks) {
    Scripted game("", "", {{"main.lua", R"(local kept, lost, saved = 0, 0
        function OnSave() return { kept = kept } end
        function OnRestore(state) kept = state.kept end
        function Start() Tween.move(nil, { 10, 0, 0 }, 10) end
        function Update()
          kept, lost = kept + 1, lost + 1
          if lost == 1 then saved = Snapshot.take() end
          if lost == 3 then saved:restore() end
          if lost == 4 then print(kept, osier.frame(), math.floor(Scene.self().position.x + 0.5), Input.key("KeyA").held) end
        end)"}});
    game.step(1);
    game.world.system<Input>().feed({.control = control_named("KeyA").value(), .value = 1});
    game.step(1, 3);
    EXPECT_THAT(game.problems(), IsEmpty());
    EXPECT_THAT(game.printed(), ElementsAre("2\t2\t2\ttrue"));
}

}  // namespace
}  // namespace osier::testing
