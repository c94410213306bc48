#include "support/game.hpp"

namespace osier::testing {
namespace {

TEST(Scene, ReadsHeadersBlocksAndVariables) {
    Game game(R"($root = @Yard
        [Pot] parent = $root name = "Blue # pot" tags = [prop, "breaks easily", $tag, demo_exclude]
          [PointLight3D] scale = $size, tint = "#00F" render_layers = without(2) color = { r = 1, g = 0, b = 0 }
            [Node3D] position = (2, -.5, 1e1) scale = (9, 9, 9) [/Node3D]
          [/PointLight3D]
        [/Pot]
        [@Odd] parent = Yard [Node3D] scale = $size [/Node3D] [/@Odd]
        $size = (1, 2, 3) $tag = late
        [Yard] [/Yard]
        $size = (4, 5, 6)
        [Last] parent = @@Odd [Node3D] scale = $size [/Node3D] [/Last])");
    ASSERT_THAT(game.problems(), IsEmpty());
    EXPECT_EQ(game.loaded, game["Yard"]);
    EXPECT_THAT(game.position("Yard/Blue # pot"), IsAt(2, -0.5f, 10));
    EXPECT_EQ(game.field("Blue # pot", "scale"), "(1, 2, 3)");
    EXPECT_EQ(game.field("Blue # pot", "modulate"), "(0, 0, 1, 1)");
    EXPECT_EQ(game.field("Blue # pot", "color"), "(1, 0, 0, 1)");
    EXPECT_EQ(game.world.render_layers(game["Blue # pot"]).bits, ~2u);
    EXPECT_THAT(game.world.tags(game["Blue # pot"]), ElementsAre("prop", "breaks easily", "late"));
    EXPECT_EQ(game.field("Yard/@Odd/Last", "scale"), "(4, 5, 6)");
}

TEST(Scene, WarnsAndUsesTheDefault) {
    Game game(R"([A] parnt = @B script = "res://a.rs" name = 3
[MeshInstance3D] positon = (1, 2, 3)
scale = 2 skeleton = @Nobody mesh = "res://Hero.glb"
[Node3D] flip_x = true [/Node3D] [/MeshInstance3D] [/A]
[B] [Camera3D] projection = ortographic [/Camera3D] [/B])",
              {{"hero.glb", ""}});
    ASSERT_TRUE(game.loaded);
    EXPECT_THAT(game.problems(),
                ::testing::UnorderedElementsAre(
                    "main.scn:1:5: warning: a node's header has no key 'parnt'; did you mean 'parent'?",
                    HasSubstr("1:25: warning: Rust"), HasSubstr("1:45: warning: 'name' takes"),
                    "main.scn:2:18: warning: MeshInstance3D has no field 'positon'; did you mean 'position'?",
                    "main.scn:3:9: warning: 'scale' takes (x, y, z), not 2",
                    HasSubstr("3:22: warning: there is no node 'Nobody'"), HasSubstr("did you mean 'hero.glb'"),
                    HasSubstr("4:10: warning: 'flip_x' belongs"), HasSubstr("did you mean 'orthographic'")));
    EXPECT_EQ(game.field("A", "scale"), "(1, 1, 1)");
    EXPECT_EQ(game.field("A", "mesh"), "\"res://Hero.glb\"");
    EXPECT_EQ(draw_list(game.world).meshes.size(), 1);  // The placeholder.
}

TEST(Scene, ReportsEveryErrorAndLoadsNothing) {
    Game game(R"([Good] [/Good]
[A] [Nod3D/] [/A]
[B] [Node3D] position = (1, 2 [/Node3D] [/B]
[C] parent = @Godo [/C]
[D] [Node3D] scale = $size [/Node2D] [/D]
[Good] [/Good]
[E] parent = @F [/E] [F] parent = @E [/F]
[G] [Node3D/]
[H] [Node3D] position = [/Node3D] [/H]
[I] [Node3D])");
    EXPECT_THAT(game.problems(),
                ::testing::UnorderedElementsAre(
                    HasSubstr("2:6: error: there is no node type 'Nod3D'; did you mean 'Node3D'"),
                    HasSubstr("3:31: error: expected"), HasSubstr("did you mean 'Good'"),
                    HasSubstr("5:22: error: the variable '$size'"), HasSubstr("expected [/Node3D], found [/Node2D]"),
                    HasSubstr("6:2: error: duplicate key"), HasSubstr("7:2: error: 'E' is its own ancestor"),
                    HasSubstr("8:2: error: [G] is never closed"), HasSubstr("9:25: error: expected a value"),
                    HasSubstr("10:6: error: [Node3D] is never closed")));
    EXPECT_EQ(game.world.size(), 0);
    for (const char* scene : {"# nothing", "$root = @B [A] [/A]", "$root = @B [A] [/A] [B] parent = @A [/B]",
                              "@ [A] [/A]", "$a = $b $b = 1 [A] [/A]"})
        EXPECT_FALSE(Game(scene).loaded) << scene;
}

const FileMap lamp_files{
    {"lamp.scn", R"($root = @Lamp
    [Lamp] tags = [light] script = "lamp.lua" script_vars = { bulb = @Bulb, nested = { a = 1, b = 2 }, gone = 1 }
      [MeshInstance3D] skeleton = @Rig flip_x = true material = { roughness = 1, metallic = 1 } [Node3D] position = (1, 0, 0) [/Node3D] [/MeshInstance3D] [/Lamp]
    [Bulb] parent = @Lamp [PointLight3D] range = 7 position = (0, 1, 0) [/PointLight3D] [/Bulb]
    [Rig] parent = @Lamp [Skeleton3D/] [/Rig] [Loose] [/Loose])"},
    {"wrapped.scn", R"($root = @W [W] root_of = "lamp.scn" [MeshInstance3D] flip_y = true [/MeshInstance3D] [/W])"}};

TEST(Composition, WarnsWhenABaseTypeReplacesTheImportedRoot) {
    Game game(R"([Lost] root_of = "wrapped.scn" [Node3D/] [/Lost] [Meant] root_of = "lamp.scn" [Camera3D/] [/Meant])",
              lamp_files);
    const auto problems = game.problems();
    EXPECT_THAT(problems, Contains(HasSubstr("replaces")).Times(1));
    EXPECT_THAT(problems.at(0), AllOf(HasSubstr("main.scn:1:2: warning"), HasSubstr("did you mean [MeshInstance3D]?")));
}

TEST(Composition, MergesTheHostOverTheImportedRoot) {
    const Game game(R"([Plain] root_of = "res://wrapped.scn" [/Plain] [Rig] [/Rig]
        [Same] root_of = "lamp.scn" tags = [mine] script = null script_vars = { rig = @Rig, nested = { b = 3 }, gone = __unset__ }
          [MeshInstance3D] flip_x = __unset__ material = { metallic = "__unset__", double_sided = true } [/MeshInstance3D] [/Same]
        [Other] root_of = "lamp.scn" [Node3D/] [/Other])",
                    lamp_files);
    const World& world = game.world;
    EXPECT_EQ(game.field("Plain", "flip_x") + game.field("Plain", "flip_y") + game.field("Same", "flip_x"),
              "truetruefalse");
    EXPECT_THAT(world.scripts(game["Plain"])->paths, ElementsAre("lamp.lua"));
    EXPECT_TRUE(world.has_tag(game["Plain"], "light"));

    EXPECT_EQ(game.field("Same", "material"), "{ roughness = 1, double_sided = true }");
    EXPECT_EQ(world.get<MeshInstance3D>(game["Same"])->skeleton, game["Same/Rig"]);
    EXPECT_THAT(world.tags(game["Same"]), ElementsAre("mine"));
    EXPECT_THAT(world.scripts(game["Same"])->paths, IsEmpty());
    EXPECT_EQ(world.scripts(game["Same"])->variables,
              (Map{{"bulb", game["Same/Bulb"]}, {"nested", Map{{"a", 1}, {"b", 3}}}, {"rig", game["./Rig"]}}));

    EXPECT_THAT(game.position("Same/Bulb"), IsAt(1, 1, 0));
    EXPECT_THAT(game.position("Other/Bulb"), IsAt(0, 1, 0));
    EXPECT_EQ(world.parent(game["Loose"]), World::root());
}

TEST(Composition, ReachesIntoAnInstance) {
    Game game(R"([Moth] parent = @A/Bulb script_vars = { loves = @B/Bulb } [Node3D/] [/Moth]
        [A/Bulb] [PointLight3D] intensity = 5 [/PointLight3D] [/A/Bulb] [B/Bulb] name = "Dim" [Node3D] visible = false [/Node3D] [/B/Bulb]
        [A] root_of = "lamp.scn" [/A] [B] root_of = "lamp.scn" [/B] [B/Bolb] [/B/Bolb])",
              lamp_files);
    EXPECT_EQ(game.field("A/Bulb", "intensity") + game.field("A/Bulb", "range") + game.field("B/Dim", "intensity"),
              "571");
    EXPECT_EQ(game.field("B/Dim", "visible"), "false");
    EXPECT_THAT(game.position("A/Bulb/Moth"), IsAt(1, 1, 0));
    EXPECT_EQ(game.world.scripts(game["Moth"])->variables, (Map{{"loves", game["B/Dim"]}}));
    EXPECT_THAT(game.problems(), Contains(HasSubstr("warning: there is no 'Bolb' inside 'B'; did you mean 'Bulb'")));

    const Game lost(R"([A] root_of = "lamp.scn" [/A] [Moth] parent = @A/Wick [/Moth])", lamp_files);
    EXPECT_FALSE(lost.loaded);
    EXPECT_EQ(lost.world.size(), 0);
}

TEST(Composition, RefusesCyclesAndWhatIsOverALimit) {
    const auto host = [](std::string_view file) { return formatted("$root = @R [R] root_of = \"{}\" [/R]", file); };
    EXPECT_THAT(
        Game(host("b.scn"), {{"b.scn", host("main.scn")}}).problems(),
        ElementsAre("b.scn:1:26: error: root_of makes a cycle: res://main.scn -> res://b.scn -> res://main.scn"));
    EXPECT_THAT(Game(host("gone.scn")).problems(), ElementsAre(HasSubstr("warning: cannot load")));

    FileMap deep{{"70.scn", "$root = @R [R] [/R]"}}, doubling{{"40.scn", "$root = @R [R] [/R]"}};
    std::string variables = "$v0 = [1, 1]\n";
    for (int i = 0; i < 70; ++i) deep[formatted("{}.scn", i)] = host(formatted("{}.scn", i + 1));
    for (int i = 0; i < 40; ++i) {
        doubling[formatted("{}.scn", i)] =
            formatted(R"($root = @R [R] root_of = "{0}.scn" [/R] [A] root_of = "{0}.scn" [/A])", i + 1);
        variables += formatted("$v{0} = [$v{1}, $v{1}]\n", i + 1, i);
    }
    EXPECT_TRUE(Game(host("7.scn"), deep).loaded);
    EXPECT_THAT(Game(host("6.scn"), deep).problems(), ElementsAre(HasSubstr("at most 64 deep")));
    EXPECT_THAT(error_of(Game(host("0.scn"), doubling).loaded), HasSubstr("4,000,000"));
    EXPECT_THAT(Game(variables + "[A] [/A]").problems(), Contains(HasSubstr("over the limit")));
    EXPECT_FALSE(Game("[A] [/A] [B] [/B]", {}, {}, {.limits = {.nodes = 1}}).loaded);
}

TEST(Project, ReadsSettingsAndPlacesProblems) {
    Diagnostics diagnostics;
    const auto parse = [&](std::string text) {
        return parse_project(diagnostics.add_source("p", std::move(text)).value(), diagnostics);
    };
    const std::string head = "[project]\nname = 'Игра'\nmain_scene = 'res://a.scn'\n";
    const ProjectSettings settings =
        parse(head +
              "[graphics]\nclear_color = '#FF0000'\naspect_ratio = '4:2'\nanti_alias = 'off'\nvsinc = true\n"
              "[limits]\nmax_nodes = 9\n[runtime]\nframe_rate_cap = 30\n[steam]\napp_id = 1\n"
              "[rendering.ui]\npixel_snapping = false")
            .value_or({});
    EXPECT_EQ(std::tuple(settings.name, settings.clear_color.g, settings.aspect_ratio, settings.graphics.anti_alias,
                         settings.limits.nodes, settings.frame_rate_cap),
              std::tuple("Игра", 0.0f, 2.0f, AntiAlias::off, 9u, 30.0));
    EXPECT_FALSE(settings.snaps_ui);
    EXPECT_FALSE(parse(head + "[graphics]\ntexture_filter = 'nearst'"));
    EXPECT_FALSE(parse("[project]\nname = 'a'"));
    EXPECT_FALSE(parse(head + "oops"));
    std::vector<std::string> texts;
    for (const Diagnostic& diagnostic : diagnostics.all()) texts.push_back(diagnostic.text());
    EXPECT_THAT(texts, ElementsAre(HasSubstr("p:8:1: warning: [graphics] vsinc has no effect; did you mean 'vsync'"),
                                   AllOf(HasSubstr("p:5:18: error"), HasSubstr("'nearest'")),
                                   HasSubstr("needs a main_scene"), HasSubstr("p:4:")));
}

}  // namespace
}  // namespace osier::testing
