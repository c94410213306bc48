#include "osier/anim/animation.hpp"
#include "support/scripted.hpp"

namespace osier::testing {
namespace {

using animation::KeyedClip;
using animation::PlayOptions;

/// Takes x from `from` to `to` in two seconds.
KeyedClip sliding_clip(std::string name, float from, float to) {
    return {std::move(name), 2, {{"Position", {{0, Vec3{from, 0, 0}}, {2, Vec3{to, 0, 0}}}}}};
}

/// A node at x = 100 with the clips Walk, from 0 to 2, and Run, from 10 to 14.
struct Actor : Game {
    explicit Actor(FileMap files = {})
        : Game(R"([A] [Node3D] position = (100, 0, 0) [/Node3D] [/A] [Arm] parent = @A [Node3D/] [/Arm]
                  [Armour] parent = @A [Node3D/] [/Armour] [Lamp] parent = @Arm [PointLight3D/] [/Lamp])",
               std::move(files)),
          node((*this)["A"]) {
        EXPECT_TRUE(animation::add_clip(world, node, sliding_clip("Walk", 0, 2)));
        EXPECT_TRUE(animation::add_clip(world, node, sliding_clip("Run", 10, 14)));
    }

    Operation start(const auto& clip, const PlayOptions& options = {}) {
        return play(world, animation::clip(world, node, clip, options));
    }
    float x_after(double time, int frames = 4) {
        step(time / frames, frames);
        return std::round(position("A").x * 1000) / 1000;
    }

    NodeId node;
};

OperationState state_of(const Operation& operation) { return operation.state().value_or(OperationState{}); }

TEST(Clips, PlayFollowsItsOptions) {
    for (const auto& [options, time, x] :
         std::vector<std::tuple<PlayOptions, double, float>>{{{}, 0.5, 0.5f},
                                                             {{}, 99, 2},
                                                             {{.speed = 3}, 0.5, 1.5f},
                                                             {{.loop = true}, 6.5, 0.5f},
                                                             {{.speed = 2, .blend_in = 1}, 0.5, 50.5f},
                                                             {{.blend_in = {2, Ease::in_quad}}, 1, 75.25f},
                                                             {{.speed = 2, .blend_out = 0.5}, 0.75, 50.75f},
                                                             {{.blend_out = 1}, 3, 100},
                                                             {{.loop = true, .blend_out = 1}, 1.5, 1.5f},
                                                             {{.progression = Ease::in_quad}, 1, 0.5f},
                                                             {{.weight = 0.25}, 1, 75.25f},
                                                             {{.weight = 0.25, .layered = true}, 1, 75.25f},
                                                             {{.loop = true, .additive = true}, 5, 101},
                                                             {{.weight = 0.5, .additive = true}, 9, 101},
                                                             {{.mask = {"Scale"}}, 1, 100},
                                                             {{.mask = {"position"}}, 1, 1}}) {
        for (const int frames : {1, 12}) {
            Actor actor;
            actor.start("Walk", options);
            EXPECT_EQ(actor.x_after(time, frames), x) << time << " s in " << frames;
        }
    }
}

TEST(Clips, ALayerMixesWithThisFramesPose) {
    for (const auto& [options, x] : std::vector<std::pair<PlayOptions, float>>{
             {{.additive = true}, 3}, {{.weight = 0.5, .layered = true}, 6.5f}, {{.weight = 0.5}, 6.125f}}) {
        Actor actor;
        actor.start("Walk");
        actor.start("Run", options);
        EXPECT_EQ(actor.x_after(1), x);
    }
}

TEST(Clips, LayersDoNotAddUpFromFrameToFrame) {
    for (const auto& [first, second, x] : std::vector<std::tuple<PlayOptions, PlayOptions, float>>{
             {{.additive = true}, {.additive = true}, 103},
             {{.weight = 0.5, .layered = true}, {.weight = 0.5, .layered = true}, 31.25f},
             {{}, {.weight = 0.5, .additive = true}, 2}}) {
        for (const int frames : {1, 2, 16}) {
            Actor actor;
            actor.start("Walk", first);
            actor.start("Run", second);
            EXPECT_EQ(actor.x_after(1, frames), x) << frames;
        }
    }

    Actor actor;
    Operation lower = actor.start("Walk", {.additive = true});
    actor.start("Run", {.additive = true});
    actor.step(0.5);
    lower.cancel();
    EXPECT_EQ(actor.x_after(1), 103.5f);
}

TEST(Clips, ABlendGoesOnFromWhereTheOldClipIs) {
    Actor actor;
    const Operation walk = actor.start("Walk", {.loop = true});
    actor.step(1.75);
    play(actor.world, animation::blend(actor.world, actor.node, "Walk", "Run", {.blend_in = 1}));
    EXPECT_EQ(actor.x_after(0.5), (0.25f + 11) / 2);
    EXPECT_EQ(actor.x_after(1), 13);
    EXPECT_EQ(state_of(walk).status, OperationStatus::running);

    Actor still;
    play(still.world, animation::blend(still.world, still.node, "Walk", "Run", {.blend_in = 1}));
    EXPECT_EQ(still.x_after(0.5), (0.5f + 11) / 2);
}

TEST(Clips, AHandleChangesSpeedAndLoopAndLeavesThePose) {
    Actor actor;
    Operation walk = actor.start("Walk");
    ASSERT_TRUE(walk.set_loop(true) && walk.set_speed(2));
    EXPECT_EQ(actor.x_after(1.25), 0.5f);
    EXPECT_FALSE(walk.reverse() || walk.set_speed(0));
    ASSERT_TRUE(walk.set_loop(false));
    EXPECT_EQ(actor.x_after(5), 2);
    EXPECT_EQ(state_of(walk).status, OperationStatus::finished);

    Operation run = actor.start("Run");
    actor.set("A", "time_scale", 0.5);
    actor.step(1);
    run.cancel();
    EXPECT_EQ(actor.x_after(1), 11);
}

TEST(Clips, MarkersFireAsOftenHoweverTimeIsCut) {
    for (const auto& [options, wanted] : std::vector<std::pair<PlayOptions, std::string>>{
             {{}, "amz."},
             {{.loop = true}, "amzamzamza"},
             {{.speed = 0.5, .loop = true, .progression = Ease::in_expo}, "amzam"}}) {
        for (const int frames : {1, 3, 7, 9, 54, 1000}) {
            Actor actor;
            ASSERT_TRUE(animation::add_clip(actor.world, actor.node, {"Beat", 0.3, {}, {{0.3, "z"}, {0, "a"}}}));
            ASSERT_TRUE(animation::add_marker(actor.world, actor.node, "Beat", {0.1, "m"}));
            std::string heard;
            Operation beat = actor.start("Beat", options).on_finished([&] { heard += '.'; });
            ASSERT_TRUE(animation::add_marker(actor.world, actor.node, "Beat", {0.2, "x"}));
            for (const char* name : {"a", "m", "x", "z"}) beat.on_marker(name, [&heard, name] { heard += name; });
            actor.step(0.9 / frames, frames);
            EXPECT_EQ(heard, wanted) << frames;
        }
    }
}

TEST(Clips, AMarkerMayEndItsOwnClip) {
    for (const bool destroys : {false, true}) {
        Actor actor;
        int heard = 0;
        Operation beat = actor.start(KeyedClip{"Beat", 0.1, {}, {{0, "m"}}}, {.loop = true});
        beat.on_marker("m", [&] { ++heard, destroys ? actor.world.destroy(actor.node) : void(beat.cancel()); });
        actor.step(1, 2);
        EXPECT_EQ(std::pair(heard, state_of(beat).status), std::pair(1, OperationStatus::cancelled));
    }
}

TEST(Clips, ALoopTooShortForTheFrameFails) {
    Actor actor;
    const Operation blur = actor.start(KeyedClip{"Blur", 1e-8, {}, {{0, "m"}}}, {.loop = true});
    actor.step(1);
    EXPECT_THAT(state_of(blur).error.value_or(""), HasSubstr("in one frame"));
}

TEST(Clips, TracksReachChildrenAndMasksTakeWholeNames) {
    const KeyedClip reach{"Reach",
                          1,
                          {{"Arm/position.y", {{0, 0, Ease::in_quad}, {1, 4}}},
                           {"Armour/Opacity", {{0, 1}, {1, 0}}},
                           {"Arm/Lamp/intensity", {{0.75, 5}}},
                           {"Arm/Lamp/active", {{0, true}, {0.5, false}}}}};
    for (const auto& [mask, wanted] : std::vector<std::pair<std::vector<std::string>, std::string>>{
             {{}, "1 0.5 5 false"}, {{"Arm"}, "1 1 5 false"}, {{"Armour", "Arm/Lamp/active"}, "0 0.5 1 false"}}) {
        Actor actor;
        actor.start(reach, {.mask = mask});
        actor.step(0.25, 2);
        EXPECT_EQ(formatted("{} {} {} {}", actor.field("Arm", "position.y"), actor.field("Armour", "Opacity"),
                            actor.field("Lamp", "intensity"), actor.field("Lamp", "active")),
                  wanted);
    }

    Actor actor;
    const Operation maimed = actor.start(reach);
    actor.step(0.25);
    actor.world.destroy(actor["Arm"]);
    actor.step(0.5, 2);
    EXPECT_EQ(std::pair(state_of(maimed).status, actor.field("Armour", "Opacity")),
              std::pair(OperationStatus::finished, std::string("0")));
}

TEST(Clips, MixListsOfWeightsButHoldOtherLists) {
    const KeyedClip keyed{
        "Lists",
        1,
        {{"blend_shape_weights", {{0, List{0.5}}, {1, List{1, 1}}}}, {"render_layers", {{0, List{1}}, {1, List{9}}}}}};
    const std::string file =
        clip("T = MeshInstance3D", {{"0", "@T {\nblend_shape_weights = [0.5]\nrender_layers = [1]\n}"},
                                    {"10", "@T {\nblend_shape_weights = [1, 1]\nrender_layers = [9]\n}"}});
    for (const auto& [options, wanted] : std::vector<std::pair<PlayOptions, std::string>>{
             {{}, "[0.75, 0.5][1]"}, {{.weight = 0.5}, "[0.375, 0.25][1]"}, {{.additive = true}, "[0.25, 0.5][1]"}}) {
        for (const bool from_file : {false, true}) {
            Game game("[T] [MeshInstance3D/] [/T]", {{"a.panim", file}});
            play(game.world, from_file ? animation::clip(game.world, game["T"], "a.panim", options)
                                       : animation::clip(game.world, game["T"], keyed, options));
            game.step(0.25, 2);
            EXPECT_EQ(game.field("T", "blend_shape_weights") + game.field("T", "render_layers"), wanted) << from_file;
        }
    }
}

TEST(Clips, SayWhyTheyCannotPlay) {
    Actor actor;
    EXPECT_THAT(state_of(actor.start("Wlak")).error.value_or(""), HasSubstr("'Walk'"));
    for (const auto& [tracks, why] : std::vector<std::pair<std::vector<animation::KeyedTrack>, std::string>>{
             {{{"Leg/Opacity", {{0, 1}}}}, "no node or bone 'Leg'"},
             {{{"Opacity", {{0, Vec3{}}}}}, "takes a number"},
             {{{"Opacity", {{0, NAN}}}}, "finite"},
             {{{"Opacity", {{1, 0}, {0, 0}}}}, "must rise"},
             {{{"Opacity", {}}}, "no keys"},
             {{{"Opacity", {{0, 1}}}, {"Opacity", {{0, 1}}}}, "same target"}}) {
        const Operation bad = actor.start(KeyedClip{"Bad", 1, tracks});
        actor.step(0.1);
        EXPECT_THAT(state_of(bad).error.value_or(""), HasSubstr(why));
    }
}

TEST(Clips, AreSequenceStepsAndCanBeReplaced) {
    Actor actor;
    const Action walk = animation::clip(actor.world, actor.node, "Walk", {.speed = 2});
    ASSERT_TRUE(animation::add_clip(actor.world, actor.node, sliding_clip("Walk", 50, 52)));
    EXPECT_THAT(animation::clips(actor.world, actor.node), ElementsAre("Run", "Walk"));
    play(actor.world, Sequence().then(walk).wait(1).then(animation::clip(actor.world, actor.node, "Walk")));
    EXPECT_EQ(actor.x_after(0.5, 1), 1);
    EXPECT_EQ(actor.x_after(2, 1), 50.5f);
}

TEST(Clips, APanimOffsetsItsNodesAndFiresItsEvents) {
    Actor actor({{"hop.panim", clip("Hero = Node3D\nLamp = PointLight3D",
                                    {{"0", "@Hero { position = (0, 0, 0) }\n@Lamp { range = 0 }"},
                                     {"5", "emit_signal = { name = \"top\" }"},
                                     {"10", "@Hero { position = (4, 0, 0) }\n@Lamp { range = 8 }"}})}});
    ASSERT_TRUE(animation::load(actor.world, actor.node, "hop.panim"));
    std::string heard;
    ASSERT_TRUE(actor.world.events().connect("top", [&] { heard += 's'; }));
    actor.start("hop").on_marker("top", [&] { heard += 'm'; });
    EXPECT_EQ(actor.x_after(0.75), 103);
    EXPECT_EQ(actor.field("Lamp", "range") + actor.field("A", "position") + heard, "6(100, 0, 0)sm");
    EXPECT_EQ(actor.x_after(5), 104);
    actor.start("hop.panim");
    EXPECT_EQ(actor.x_after(0.25), 101);
}

TEST(Clips, ScriptsSpellEveryOption) {
    for (const auto& [call, x] : std::map<std::string, float>{
             {"play(me, 'Go', {blendIn = 2, easing = 'InQuad'})", 0.25f},
             {"play(me, 'Go', {blendIn = 2, easing = 'InQuad', blendInEase = 'Linear', speed = 2})", 1},
             {"play(me, 'Go', {speed = 2, blendOut = 2, blendOutEase = 'InQuad'})", 1.5f},
             {"play(me, 'Go', {speed = 5, loop = true, progressionEase = 'InQuad', weight = 0.5})", 0.125f},
             {"play(me, line('Far', 50), {additive = true, layered = false, mask = {'Position'}})", 1},
             {"play(me, 'Go').speed(5):loop()", 1},
             {"stop(Animation.play(me, 'Go'))", 0},
             {"blend(me, 'Go', 'Run')", 11},
             {"transition(me, 'Go', 'Run', {duration = 2, easing = 'InQuad'})", 3.5f},
             {"clips(me) Sequence.new().wait(0.5).animation(me, 'Run', {speed = 4}).play()", 12}}) {
        Scripted game(R"(local function line(name, x) return {name = name, duration = 4, tracks = {
            {target = 'Position', keys = {{time = 0, value = {x, 0, 0}}, {time = 4, value = {x + 4, 0, 0}}}}}} end
            Animation.register(me, line('Go', 0)) Animation.register(me, line('Run', 10)) Animation.)" +
                      call);
        game.step(0.25, 4);
        EXPECT_THAT(game.position("Actor"), IsAt(x, 0, 0)) << call;
        EXPECT_THAT(game.problems(), IsEmpty()) << call;
    }
}

}  // namespace
}  // namespace osier::testing
