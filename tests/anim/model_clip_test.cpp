#include "osier/anim/animation.hpp"
#include "support/allocations.hpp"
#include "support/gltf.hpp"
#include "support/scripted.hpp"

namespace osier::testing {
namespace {

using animation::KeyedClip;
using animation::PlayOptions;

struct Rigged : Game {
    explicit Rigged(std::string_view more = "")
        : Game(formatted("[M] root_of = \"m.glb\" [/M] [Arm] [Skeleton3D] skeleton = \"arm.pskel3d\" [/Skeleton3D] "
                         "[/Arm]\n{}",
                         more),
               {{"m.glb", rigged_model()},
                {"arm.pskel3d", arm_skeleton},
                {"wave.panim", clip("T = Skeleton3D", {{"0", "@T {\nbone[Lower].rotation_deg = (0, 0, 0)\n}"},
                                                       {"10", "@T {\nbone[Lower].rotation_deg = (0, 0, 90)\n}"}})}}) {}

    Operation start(std::string_view node, const auto& clip, const PlayOptions& options = {}) {
        return play(world, animation::clip(world, (*this)[node], clip, options));
    }
};

/// In a second, moves Lower by 2 along x and Hand by 2 along z.
const KeyedClip stretch_clip{"Stretch",
                             1,
                             {{"Lower/Position", {{0, Vec3{0, 1, 0}}, {1, Vec3{2, 1, 0}}}},
                              {"Upper/Lower/Hand/Position", {{0, Vec3{0, 1, 0}}, {1, Vec3{0, 1, 2}}}}}};

TEST(ModelClips, ANodeThatShowsAModelHasThemBeforeStart) {
    Scripted game(
        "for _, name in ipairs{'M', 'Skin', 'Skeleton', 'Lone', 'Actor'} do "
        "print(table.concat(Animation.clips(name), ' ')) end",
        R"([M] root_of = "m.glb" [/M] [Lone] [MeshInstance3D] model = "m.glb" [/MeshInstance3D] [/Lone])",
        {{"m.glb", rigged_model()}});
    EXPECT_THAT(game.printed(), ElementsAre("Bend Swell", "Bend Swell", "Bend Swell", "Bend Swell", ""));
}

TEST(ModelClips, PlayAsAPlayerDoesAndHoldTheirLastPose) {
    Rigged by_player(
        R"([P] parent = @M [AnimationPlayer] animation = "m.glb:anim[Bend]" playback = once [/AnimationPlayer] [/P]
        [Q] parent = @M [AnimationPlayer] animation = "m.glb:anim[Swell]" playback = once [/AnimationPlayer] [/Q]
        [R] [AnimationPlayer] animation = "wave.panim" bindings = { T = @Arm } playback = once [/AnimationPlayer] [/R])");
    Rigged by_script;
    by_script.start("Skin", "Bend");
    by_script.start("M", "Swell");
    by_script.start("Arm", "wave.panim");
    for (int frame = 0; frame < 6; ++frame) {
        for (Rigged* game : {&by_player, &by_script}) game->step(0.3);
        for (const char* node : {"Gem", "Lamp"})
            EXPECT_THAT(by_script.position(node), IsWithin(by_player.position(node), 1e-5f)) << node << frame;
        EXPECT_THAT(by_script.bone("Arm", "Hand"), IsWithin(by_player.bone("Arm", "Hand"), 1e-5f)) << frame;
        EXPECT_EQ(by_script.field("Gem", "blend_shape_weights"), by_player.field("Gem", "blend_shape_weights"));
    }
    by_script.set("Arm", "position", Vec3{0, 0, 5});
    by_script.set("Arm", "Opacity", 0.5);
    by_script.step(1);
    EXPECT_THAT(by_script.bone("Arm", "Hand"), IsAt(-1, 1, 5));
    EXPECT_THAT(by_script.problems(), IsEmpty());
}

TEST(ModelClips, AMeshOnItsOwnPlaysItsPartOfThem) {
    Rigged game(R"([Body] [MeshInstance3D] model = "m.glb" [/MeshInstance3D] [/Body]
        [Jewel] [MeshInstance3D] mesh = "m.glb:mesh[Gem]" [/MeshInstance3D] [/Jewel])");
    for (int i = 0; i < 2; ++i) {
        game.start("Body", "Bend");
        game.start("Jewel", "Swell");
        game.step(0.25);
    }
    EXPECT_THAT(game.problems(), IsEmpty());
    ASSERT_EQ(game.world.query({.under = game["Body"]}).size(), 1);
    EXPECT_THAT(game.bone("Body", "Tip"), IsAt(0.5f, 2, 0));
    EXPECT_EQ(game.field("Jewel", "blend_shape_weights"), "[0.25]");
}

TEST(ModelClips, LoadInstancesAModelOnce) {
    Rigged game("[Fresh] [Node3D] position = (0, 0, 5) [/Node3D] [/Fresh]");
    EXPECT_THAT(error_of(animation::load(game.world, game["Fresh"], "lost.glb")), HasSubstr("lost.glb"));
    EXPECT_EQ(error_of(animation::load(game.world, game["Fresh"], "m.glb")), "");
    for (const char* node : {"Fresh", "M"})
        EXPECT_THAT(error_of(animation::load(game.world, game[node], "m.glb")), HasSubstr("already has clips"));
    game.start("Fresh", "Bend");
    game.step(0.5);
    EXPECT_THAT((std::array{game.position("Fresh/m/Skeleton/Tip"), game.bone("M", "Tip")}),
                ElementsAre(IsAt(1, 2, 5), IsAt(0, 2, 0)));
}

TEST(ModelClips, OptionsApplyToBonesAndMorphs) {
    for (const auto& [options, tip, weight] : std::vector<std::tuple<PlayOptions, float, std::string>>{
             {{.weight = 0.5}, 0.5f, "[0.625]"},
             {{.blend_in = 2}, 0.25f, "[0.6875]"},
             {{.weight = 0.25, .additive = true}, 0.25f, "[0.875]"},
             {{.mask = {"node_2"}}, 1, "[0.75]"},
             {{.mask = {"Root/*", "Gem"}}, 1, "[0.5]"},
             {{.mask = {"Root", "Tip/Rotation"}}, 0, "[0.75]"}}) {
        Rigged game;
        game.set("Gem", "blend_shape_weights", List{0.75});
        for (const char* name : {"Bend", "Swell"}) game.start("M", name, options);
        game.step(0.125, 4);
        EXPECT_THAT(game.bone("M", "Tip"), IsAt(tip, 2, 0)) << weight;
        EXPECT_EQ(game.field("Gem", "blend_shape_weights"), weight);
    }
}

TEST(ModelClips, AdditiveLayersDoNotAddUpFromFrameToFrame) {
    Rigged game;
    for (const char* name : {"Bend", "Swell", "Bend", "Swell"}) game.start("M", name, {.additive = true});
    game.step(0.0625, 4);
    EXPECT_THAT(game.bone("M", "Tip"), IsAt(1, 2, 0));
    EXPECT_THAT(game.position("Lamp"), IsAt(0.5f, 0, 0));
    EXPECT_EQ(game.field("Gem", "blend_shape_weights"), "[0.5]");
}

TEST(BoneTracks, AnAdditiveClipThatEndsLeavesOnlyItsOwnShare) {
    Rigged game;
    const KeyedClip kick{"Kick", 0.5, {{"Lower/Position", {{0, Vec3{}}, {0.5, Vec3{0, 3, 0}}}}}};
    game.start("Arm", stretch_clip, {.additive = true});
    game.start("Arm", kick, {.additive = true});
    game.step(0.25, 3);
    EXPECT_THAT(game.bone("Arm", "Lower"), IsAt(1.5f, 4, 0));
}

TEST(BoneTracks, LayerOverAPlayerOrAnotherClip) {
    for (const bool by_player : {false, true}) {
        for (const auto& [options, hand] : std::vector<std::pair<PlayOptions, Vec3>>{
                 {{.additive = true}, {0.2929f, 1.7071f, 1}},
                 {{.mask = {"Hand"}}, {-0.7071f, 1.7071f, 1}},
                 {{.weight = 0.5, .mask = {"Lower/*"}}, {-0.2071f, 1.7071f, 0.5f}}}) {
            Rigged game(by_player ? "[R] [AnimationPlayer] animation = \"wave.panim\" bindings = { T = @Arm } "
                                    "[/AnimationPlayer] [/R]"
                                  : "");
            if (!by_player) game.start("Arm", "wave.panim");
            game.start("Arm", stretch_clip, options);
            game.step(0.125, 4);
            EXPECT_THAT(game.bone("Arm", "Hand"), IsWithin(hand, 1e-3f)) << by_player;
        }
    }
}

TEST(BoneTracks, BlendFromOneClipToAnotherAndStayWhenStopped) {
    Rigged game;
    const NodeId arm = game["Arm"];
    ASSERT_TRUE(animation::add_clip(game.world, arm, stretch_clip));
    ASSERT_TRUE(animation::add_clip(game.world, arm, {"Reach", 9, {{"Lower/Position", {{0, Vec3{5, 1, 0}}}}}}));
    Operation blend = play(game.world, animation::blend(game.world, arm, "Stretch", "Reach", {.blend_in = 1}));
    game.step(0.25, 2);
    EXPECT_THAT(game.bone("Arm", "Hand"), IsAt(3, 2, 1));
    blend.cancel();
    game.step(1);
    EXPECT_THAT(game.bone("Arm", "Hand"), IsAt(3, 2, 1));
}

TEST(BoneTracks, AHeldPoseOutlivesAnOverrideOfAnotherBone) {
    Rigged game;
    game.start("Arm", stretch_clip);
    game.step(1, 2);
    game.set("Arm", "bones", Map{{"Upper", Map{{"position", Vec3{0, 10, 0}}}}});
    game.step(1);
    EXPECT_THAT(game.bone("Arm", "Hand"), IsAt(2, 12, 2));
    game.set("Arm", "bones", Map{{"Hand", Map{{"position", Vec3{0, 3, 0}}}}});
    game.step(1);
    EXPECT_THAT(game.bone("Arm", "Hand"), IsAt(2, 4, 0));
}

TEST(BoneTracks, FailIfTheirBonesGo) {
    Rigged game;
    const Operation stretching = game.start("Arm", stretch_clip);
    game.step(0.25);
    game.set("Arm", "skeleton", "m.glb");
    game.step(0.25);
    EXPECT_THAT(stretching.state().value_or(OperationState{}).error.value_or(""), HasSubstr("no node or bone 'Lower'"));
}

TEST(ModelClips, AllocateNothingInASteadyFrameAndRunAgainFromASnapshot) {
    Rigged game;
    game.start("M", "Bend", {.loop = true, .blend_in = 9});
    game.start("M", "Swell", {.loop = true, .additive = true});
    game.start("Arm", "wave.panim", {.speed = 0.3});
    game.start("Arm", stretch_clip, {.loop = true, .mask = {"Hand"}});
    game.step(0.1, 5);
    EXPECT_EQ(allocations_during([&] { game.step(0.1, 20); }), 0);

    const World::Snapshot snapshot = game.world.snapshot();
    const auto run = [&] {
        game.step(0.13, 10);
        return std::tuple(game.world.hash(), game.bone("Arm", "Hand"), game.bone("M", "Tip"));
    };
    const auto first = run();
    ASSERT_TRUE(game.world.restore(snapshot));
    EXPECT_EQ(run(), first);
}

const FileMap slides{
    {"a.panim", clip("T = Node3D", {{"0", "@T { position = (0, 0, 0) }"}, {"100", "@T { position = (10, 0, 0) }"}})}};

TEST(Player, KeepsItsNodesTime) {
    Game game(R"([T] [Node3D/] [/T] [Group] [Node3D] time_scale = 2 [/Node3D] [/Group]
        [P] parent = @Group [AnimationPlayer] animation = "a.panim" bindings = { T = @T } [/AnimationPlayer] [/P])",
              slides);
    const auto expect_at = [&](float x) {
        game.step(0.25, 4);
        EXPECT_THAT(game.position("T"), IsAt(x, 0, 0));
    };
    expect_at(2);
    game.world.clock().paused = true;
    expect_at(2);
    game.set("Group", "ignore_pause", true);
    expect_at(4);
    game.set("Group", "suspended", true);
    expect_at(4);
    game.world.clock().paused = false;
    ASSERT_TRUE(game.world.reparent(game["P"], World::root()));
    expect_at(5);
}

TEST(Player, IsDrivenByItsMethods) {
    Scripted game(R"(local p = Scene.find('P')
        print(p:seekFrame(1), p:setClip('lost.panim'), me:bind('T', me), me:setClip('a.panim'), me:play())
        print(p:setClip(Resources.clip('a.panim')), p:bind('T', me), p:bind('U', me), p:seekFrame(30), p:pause())
        Timer.after(2, function() p:play() end))",
                  "[P] [AnimationPlayer/] [/P]", slides);
    EXPECT_THAT(game.printed(), ElementsAre("false\tfalse\tfalse\tfalse\tfalse", "true\ttrue\tfalse\ttrue\ttrue"));
    game.step(1, 2);
    EXPECT_THAT(game.position("Actor"), IsAt(3, 0, 0));
    game.step(1);
    EXPECT_THAT(game.position("Actor"), IsAt(4, 0, 0));
}

}  // namespace
}  // namespace osier::testing
