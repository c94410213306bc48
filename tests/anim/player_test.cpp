#include "support/game.hpp"
#include "support/gltf.hpp"

namespace osier::testing {
namespace {

std::string player(std::string_view key, std::string_view file, std::string_view fields = "") {
    return formatted(
        "[{0}] [AnimationPlayer] animation = \"{1}\" bindings = {{ T = @T }} {2} [/AnimationPlayer] [/{0}]\n", key,
        file, fields);
}

const std::string thing = "[T] [PointLight3D] position = (100, 0, 0) [/PointLight3D] [/T]\n";
const std::string rig =
    "[T] [Skeleton3D] skeleton = \"arm.pskel3d\" bones = { Hand = { position = (0, 2, 0) } } [/Skeleton3D] [/T]\n";
const std::string slide =
    clip("T = Node3D", {{"0", "@T { position = (0, 0, 0) }"}, {"20", "@T { position = (20, 0, 0) }"}});

TEST(Player, FollowsItsPlaybackMode) {
    for (const auto& [fields, x] : std::map<std::string, float>{{"playback = once", 20},
                                                                {"", 4.5f},
                                                                {"playback = pingpong", 14.5f},
                                                                {"speed = -1", 16.5f},
                                                                {"paused = true time = 0.3", 3},
                                                                {"playback = once speed = -1", 0}}) {
        Game game(thing + player("P", "a.panim", fields), {{"a.panim", slide}});
        game.step(0.255, 10);
        EXPECT_THAT(game.position("T"), IsAt(100 + x, 0, 0)) << fields;
    }
    Game seamless(
        thing + player("P", "a.panim"),
        {{"a.panim", clip("T = Node3D", {{"0", "@T { range = 0 }"}, {"20", "@T { range = 20 }"}}, "length = 20")}});
    seamless.step(2.5);
    EXPECT_EQ(seamless.field("T", "range"), "5");
}

TEST(Player, OffsetsAddUpAndLeaveTheBaseAlone) {
    Game game(thing + "[Tip] parent = @T [Node3D] position = (1, 0, 0) [/Node3D] [/Tip]" + player("P", "a.panim") +
                  player("Q", "b.panim"),
              {{"a.panim", slide},
               {"b.panim", clip("T = Node3D",
                                {{"0", "@T { position = (0, 3, 0) rotation_deg = (0, 90, 0) scale = (2, 2, 2) }"}})}});
    game.step(0.5);
    EXPECT_THAT(game.position("Tip"), IsAt(105, 3, -2));
    EXPECT_EQ(game.field("T", "position"), "(100, 0, 0)");
    game.world.destroy(game["Q"]);
    game.set("T", "position", Vec3{});
    game.step(0.5);
    EXPECT_THAT(game.position("Tip"), IsAt(11, 0, 0));
    game.world.destroy(game["T"]);
    game.step(0.5);
    EXPECT_THAT(game.problems(), IsEmpty());
}

TEST(Player, A2DAngleDoesNotWrap) {
    Game game(
        "[T] [Node2D/] [/T] [Dot] parent = @T [Node2D] position = (1, 0) [/Node2D] [/Dot]" + player("P", "a.panim"),
        {{"a.panim",
          clip("T = Node2D", {{"0", "@T { rotation = 0 }"}, {"4", "@T { rotation_deg = 360 scale = (2, 1) }"}})}});
    game.step(0.3);
    EXPECT_THAT(game.position("Dot"), IsAt(0, -2, 0));
}

TEST(Player, KeysAnyFieldAndWarnsOfTheRest) {
    Game game("[T] [MeshInstance3D/] [/T]" + player("P", "a.panim"),
              {{"a.panim",
                clip("T = MeshInstance3D", {{"0",
                                             "@T {\nmesh = \"__cube__\"\nvisible = false\ntint = "
                                             "\"#000\"\nrender_layers = [1]\nmorph_weights = [0]\nflipx = true\n}"},
                                            {"10",
                                             "@T {\nmesh = \"__cone__\"\nvisible = true\ntint = (1, 1, "
                                             "1)\nrender_layers = [9]\nmorph_weights = [1, 1]\nflip_y = 2\n}"}})}});
    const auto shown = [&] {
        std::string text;
        for (const char* field : {"mesh", "visible", "modulate", "render_layers", "blend_shape_weights"})
            text += game.field("T", field) + ' ';
        return text;
    };
    game.step(0.5);
    EXPECT_EQ(shown(), "\"res://__cube__\" false (0.5, 0.5, 0.5, 1) [1] [0.5, 0.5] ");
    game.step(0.1, 5);
    EXPECT_EQ(shown(), "\"res://__cone__\" true (1, 1, 1, 1) [9] [1, 1] ");
    EXPECT_THAT(game.problems(), ElementsAre(AllOf(HasSubstr("a.panim:15:1"), HasSubstr("'flip_x'")),
                                             HasSubstr("'flip_y' takes true or false")));
}

TEST(Player, AnOpenFrameStartsFromTheLiveValue) {
    Game game(thing + player("P", "a.panim", "playback = once"),
              {{"a.panim", slide},
               {"b.panim", clip("T = PointLight3D", {{"0?", "@T { position = (0, 0, 0) range = 0 }"},
                                                     {"10", "@T { position = (0, 0, 0) range = 20 }"}})}});
    game.step(0.8);
    game.set("P", "animation", "b.panim");
    game.set("P", "time", 0);
    game.step(0.25, 2);
    EXPECT_THAT(game.position("T"), IsAt(104, 0, 0));
    EXPECT_EQ(game.field("T", "range"), "15");
}

TEST(Player, EventsDoNotDependOnHowTimeIsCut) {
    const auto signal = [](char name) {
        return formatted("emit_signal = {{ name = \"s\", params = [\"{}\"] }}", name);
    };
    const std::string a = signal('a'), b = signal('b'), c = signal('c');
    for (const auto& [fields, header, wanted] :
         std::vector<std::array<std::string, 3>>{{"", "", "abcabca"},
                                                 {"speed = -1", "", "acbacba"},
                                                 {"playback = once", "", "abc"},
                                                 {"playback = boomerang", "", "abcbab"},
                                                 {"", "length = 4", "abcabcab"}}) {
        for (const int frames : {1, 3, 10, 60}) {
            Game game(thing + player("P", "a.panim", fields),
                      {{"a.panim", clip("T = Node3D", {{"0", a}, {"1", b}, {"4", c}}, header)}});
            std::string heard;
            ASSERT_TRUE(game.world.events().connect("s", [&](const Value& word) { heard += *word.text(); }));
            game.step(1.0 / frames, frames);
            EXPECT_EQ(heard, wanted) << fields << header << " in " << frames << " frames";
        }
    }
}

TEST(Player, EventsCarryNodesAndFieldsAndFireOnAPausedSeek) {
    Game game(thing + player("P", "a.panim", "paused = true"),
              {{"a.panim",
                clip("T = Node3D\nU = Node3D", {{"3",
                                                 "@T {\nset_var = { name = \"hp\", value = 4 }\ncall_method = { name = "
                                                 "\"hit\", params = [@T, @T.range, @U, (0, 0, 0, 2)] }\n}"}})}});
    std::vector<List> calls;
    const auto note = [&](std::span<const Value> arguments) { calls.emplace_back(std::from_range, arguments); };
    ASSERT_TRUE(game.world.events().connect("hit", note, {game["T"]}));
    game.step(1);
    game.set("P", "time", 0.35);
    game.step(1, 3);
    EXPECT_THAT(calls, ElementsAre(List{game["T"], 10, Value{}, Quat{}}));
    EXPECT_EQ(game.world.scripts(game["T"])->variables, (Map{{"hp", 4}}));
}

TEST(Skeleton, ItsFieldsRefuseWhatNamesNoBone) {
    Game game(rig + "[Grip] [BoneAttachment3D] skeleton = @T bone = Hand [/BoneAttachment3D] [/Grip]",
              {{"arm.pskel3d", arm_skeleton}});
    for (const Value& wrong : List{NAN, 1e300, true})
        EXPECT_THAT(error_of(game.world.set(game["Grip"], "bone", wrong)), HasSubstr("a name or an index"));
    EXPECT_EQ(game.field("Grip", "bone"), "Hand");
    game.set("T", "bones", List{});
    EXPECT_EQ(game.field("T", "bones"), "{}");
}

TEST(Skeleton, LayersClipsOverOverridesAndCarriesAttachments) {
    Game game(rig + player("P", "a.panim") + player("Q", "b.panim", "bone_weight = 0") +
                  "[Far] [Node3D] position = (9, 9, 9) [/Node3D] [/Far] [Grip] parent = @Far [BoneAttachment3D] "
                  "skeleton = @T bone = Hand [/BoneAttachment3D] [/Grip]",
              {{"arm.pskel3d", arm_skeleton},
               {"other.pskel3d", "[bone Lower] rest_pos = (5, 0, 0) [/bone] [bone Hand] parent = 0 [/bone]"},
               {"a.panim",
                clip("T = Skeleton3D",
                     {{"0", "@T {\nbone[\"Lower\"].rotation_deg = (0, 0, 90)\nbones[Elbow].scale = (2, 2, 2)\n}"}})},
               {"b.panim", clip("T = Skeleton3D", {{"0", "@T {\nbone[0].position = (0, 0, 4)\n}"}})}});
    EXPECT_THAT(game.bone("T", "Hand"), IsAt(0, 3, 0));
    game.step(0.1);
    EXPECT_THAT(game.bone("T", "Hand"), IsAt(-2, 1, 0));
    EXPECT_THAT(game.problems(), ElementsAre(HasSubstr("the skeleton has no bone 'Elbow'")));

    game.set("Q", "bone_weight", 0.5);
    game.set("T", "position", Vec3{10, 0, 0});
    game.step(0.1);
    EXPECT_THAT(game.position("Grip"), IsAt(8, 1, 2));

    game.world.destroy(game["Q"]);
    game.set("T", "skeleton", "other.pskel3d");
    game.step(0.1);
    EXPECT_THAT(game.position("Grip"), IsAt(13, 0, 0));
}

TEST(Skeleton, AnAttachmentKeepsItsBonesShear) {
    const Game game(
        R"([T] [Skeleton3D] skeleton = "a.pskel3d" [/Skeleton3D] [/T]
        [Grip] parent = @T [BoneAttachment3D] skeleton = @T bone = "Arm.L" [/BoneAttachment3D] [/Grip]
        [Prop] parent = @Grip [Node3D] position = (0, 1, 0) [/Node3D] [/Prop])",
        {{"a.pskel3d",
          "[bone rig:Root] rest_scale = (3, 1, 1) [/bone] [bone Arm.L] parent = 0 rest_rot_deg = (0, 0, 45) [/bone]"}});
    EXPECT_THAT(game.position("Prop"), IsAt(-2.1213f, 0.7071f, 0));
}

TEST(ImportedClips, DriveBonesNodesAndMorphsAndBindOtherRigsByName) {
    Game game(R"([M] root_of = "m.glb" [Node3D] position = (0, 0, 5) [/Node3D] [/M]
        [P] parent = @M [AnimationPlayer] animation = "m.glb:anim[Bend]" [/AnimationPlayer] [/P]
        [Q] [AnimationPlayer] animation = "m.glb:anim[1]" bindings = [{ Model = @M }] [/AnimationPlayer] [/Q]
        [Other] [Skeleton3D] skeleton = "tip.pskel3d" [/Skeleton3D] [/Other]
        [R] parent = @Other [AnimationPlayer] animation = "m.glb:anim[0]" [/AnimationPlayer] [/R]
        [Empty] [/Empty] [S] parent = @Empty [AnimationPlayer] animation = "m.glb:anim[0]" [/AnimationPlayer] [/S])",
              {{"m.glb", rigged_model()}, {"tip.pskel3d", "[bone Tip] [/bone]"}});
    game.step(1.25);
    EXPECT_THAT(game.bone("M", "Tip"), IsAt(0.5f, 2, 5));
    EXPECT_THAT(game.position("Gem"), IsAt(0.5f, 2, 5));
    EXPECT_THAT(game.position("M/node_5"), IsAt(0.25f, 1, 5));
    EXPECT_EQ(game.field("Gem", "blend_shape_weights"), "[0.25]");
    EXPECT_THAT(game.bone("Other", "Tip"), IsAt(0.25f, 1, 0));
    EXPECT_THAT(game.problems(), ElementsAre(HasSubstr("matches no bone or node of 'Empty'")));
}

}  // namespace

}  // namespace osier::testing
