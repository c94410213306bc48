#include "anim/trees.hpp"

namespace osier::testing {
namespace {

const std::string parameters = "[Parameters] speed = 0 grounded = true jump = trigger [/Parameters]";

/// A, B and C last a second, in which they take the range from 0 to 1, from 100 to 101 and from 200 to 201.
struct Machine : Game {
    explicit Machine(std::string_view transitions, std::initializer_list<std::string_view> slots = {"a", "b", "c"},
                     std::string_view states = "@A, @B, @C", const std::string& more = "")
        : Game(
              lamp + tree(slots),
              {{"a.panim", moving("range = 0", "range = 1")},
               {"b.panim", moving("range = 100", "range = 101")},
               {"c.panim", moving("range = 200", "range = 201")},
               {"g.panimtree", graph("StateMachine", formatted("states = [{}] transitions = [{}]", states, transitions),
                                     parameters + more)}}),
          heard(world, {"state_entered", "state_exited"}, (*this)["Tree"]) {
        EXPECT_THAT(problems(), IsEmpty());
    }

    void give(std::string_view name, float value = 1) {
        EXPECT_TRUE(anim_tree::set_parameter(world, (*this)["Tree"], name, value));
    }
    [[nodiscard]] std::string state(std::string_view machine = "") const {
        return anim_tree::state(world, (*this)["Tree"], machine).value_or("none");
    }
    [[nodiscard]] float range() const { return world.get<PointLight3D>((*this)["T"])->range; }

    Heard heard;
};

TEST(StateMachine, TakesTheFirstTransitionWhoseConditionsHold) {
    Machine game(R"({ from = @A to = @B when = "speed >= 2 and grounded" } { to = @C when = "not grounded or speed<-1" }
                    { from = [@B, @C] to = @A when = "speed == 0 && grounded == true" })");
    const auto after = [&](float speed, bool grounded) {
        game.give("speed", speed);
        game.give("grounded", grounded);
        game.step(0.1);
        return game.state();
    };
    EXPECT_EQ(after(1, true), "A");
    EXPECT_EQ(after(2, true), "B");
    EXPECT_NEAR(game.range(), 100.1, 1e-3);
    EXPECT_EQ(game.heard.take(), "state_entered:A state_exited:A state_entered:B");
    EXPECT_EQ(after(2, false), "C");
    EXPECT_EQ(after(2, false), "C");
    EXPECT_NEAR(game.range(), 200.2, 1e-3) << "a transition from any state doesn't restart its own";
    EXPECT_EQ(after(0, true), "A");
    EXPECT_EQ(after(-2, true), "C");
}

TEST(StateMachine, ATriggerWaitsForItsTransitionAndIsThenSpent) {
    Machine game(R"({ from = @A to = @B when = jump exit_time = 0.5 } { from = @B to = @A when = jump })");
    game.step(0.7);
    game.give("jump");
    game.step(0.7);
    EXPECT_EQ(game.state() + game.field("Tree", "parameters.jump"), "Atrue");
    game.step(0.3);
    EXPECT_EQ(game.state() + game.field("Tree", "parameters.jump"), "Bfalse");
    EXPECT_NEAR(game.range(), 100.2, 1e-3);
    game.step(0.3, 3);
    EXPECT_EQ(game.state(), "B");
}

TEST(StateMachine, ExitTimesAndFadesDontDependOnTheFrames) {
    for (const int frames : {1, 3, 50, 331}) {
        Machine game(
            "{ from = @A to = @B exit_time = 0.75 fade = 0.2 } { from = @B to = @C } { from = @C to = @A exit_time = "
            "0.5 fade = 0.4 }",
            {"a", "b playback = once", "c playback = once speed = -2"});
        Heard ends(game.world, {"clip_ended"}, game["Tree"]);
        game.step(4.1 / frames, frames);
        EXPECT_NEAR(game.range(), 0.75 * 200.3 + 0.25 * 0.1, 1e-2) << frames;
        EXPECT_EQ(std::ranges::count(game.heard.take(), ':'), 13) << frames;
        EXPECT_EQ(ends.take(), "clip_ended:B clip_ended:C clip_ended:B") << frames;
    }
}

TEST(StateMachine, AnInterruptedFadeGoesOnFromWhereItWas) {
    const std::string rest = R"({ to = @C when = "speed > 1" fade = 1 })";
    Machine game(R"({ from = @A to = @B when = "speed > 0" fade = 1 })" + rest,
                 {"a paused = true", "b paused = true", "c paused = true"});
    game.give("speed");
    game.step(0.4);
    EXPECT_NEAR(game.range(), 40, 1e-3);
    game.give("speed", 2);
    game.step(0.25);
    EXPECT_NEAR(game.range(), 40 * 0.75 + 200 * 0.25, 1e-3);
    game.step(0.75);
    EXPECT_EQ(anim_tree::influence(game.world, game["Tree"], "B"), 0);

    Machine firm(R"({ from = @A to = @B when = "speed > 0" fade = 1 interruptible = false ease = InQuad })" + rest,
                 {"a paused = true", "b paused = true", "c paused = true"});
    firm.give("speed", 2);
    firm.step(0.25, 2);
    EXPECT_NEAR(firm.range(), 25, 1e-3);
    firm.step(0.25, 3);
    EXPECT_NEAR(firm.range(), 125, 1e-3);
}

TEST(StateMachine, RestartsAStateUnlessThatWouldShowOrItIsToldNotTo) {
    Machine game(
        R"({ to = @B when = "speed == 1" fade = 1 } { to = @A when = "speed == 0" } { to = @C when = "speed == 2" restart = false })");
    game.give("speed");
    game.step(0.3);
    game.give("speed", 0);
    game.step(0.1);
    EXPECT_NEAR(game.range(), 0.4, 1e-3);
    game.give("speed", 2);
    game.step(0.1);
    EXPECT_NEAR(game.range(), 200.5, 1e-3);
    EXPECT_TRUE(anim_tree::set_state(game.world, game["Tree"], "B"));
    game.give("speed", 3);
    game.step(0.1);
    EXPECT_NEAR(game.range(), 100.1, 1e-3);
}

TEST(StateMachine, ANestedOneRunsOnlyInItsStateAndStartsAfresh) {
    Machine game(
        R"({ to = @Air when = "not grounded" } { to = @A when = grounded })", {"a", "b", "c"}, "@A, @Air",
        block("Air", "StateMachine", "states = [@B, @C] transitions = [{ from = @B to = @C exit_time = 0.2 }]"));
    game.step(0.5);
    EXPECT_EQ(game.state("Air") + game.heard.take(), "Bstate_entered:A");
    for (int round = 0; round < 2; ++round) {
        game.give("grounded", 0);
        game.step(0.1);
        EXPECT_NEAR(game.range(), 100.1, 1e-3);
        game.step(0.2);
        EXPECT_NEAR(game.range(), 200.1, 1e-3);
        game.give("grounded");
        game.step(0.1);
        EXPECT_EQ(game.heard.take(),
                  "state_exited:A state_entered:Air state_entered:B state_exited:B state_entered:C "
                  "state_exited:Air state_entered:A state_exited:C");
    }
}

TEST(StateMachine, AConditionIsLookedAtWhenAStateBeginsWithinAFrame) {
    for (const char* first : {"exit_time = 0.1", "when = grounded fade = 0.1 interruptible = false"}) {
        for (const int frames : {1, 2, 90}) {
            Machine game(formatted("{{ from = @A to = @B {} }} {{ from = @B to = @C when = grounded }}", first));
            game.step(0.9 / frames, frames);
            EXPECT_NEAR(game.range(), 200.8, 1e-3) << first << frames;
        }
    }
}

TEST(StateMachine, AnInnerStateCanBeSetBeforeOrAfterItsMachine) {
    for (const auto& order : {std::array{"Air", "C"}, std::array{"C", "Air"}}) {
        Machine game("", {"a", "b", "c"}, "@A, @Air", block("Air", "StateMachine", "states = [@B, @C]"));
        game.step(0.1);
        for (const char* state : order) EXPECT_TRUE(anim_tree::set_state(game.world, game["Tree"], state));
        game.step(0.1);
        EXPECT_NEAR(game.range(), 200.1, 1e-3) << order[0];
    }
}

TEST(StateMachine, AStateSetInUpdateIsPosedInThatFrame) {
    const auto at = [](int x) {
        return moving(formatted("bone[Upper].position = ({}, 0, 0)", x),
                      formatted("bone[Upper].position = ({}, 1, 0)", x), 10, "Skeleton3D");
    };
    Scripted game("", arm + tree({"a", "b"}),
                  {{"main.lua", "return { Update = function() Scene.find('Tree'):setState('B') end }"},
                   {"arm.pskel3d", arm_skeleton},
                   {"a.panim", at(1)},
                   {"b.panim", at(2)},
                   {"g.panimtree", graph("StateMachine", "states = [@A, @B]")}});
    game.step(0.1);
    EXPECT_THAT(game.bone("T", "Upper"), IsAt(2, 0, 0));
}

TEST(StateMachine, WaitsWhilePausedAndNeverHangs) {
    Machine game(R"({ from = @A to = @B when = jump })");
    game.world.clock().paused = true;
    game.give("jump");
    game.step(0.1, 2);
    EXPECT_EQ(game.state(), "A");
    game.world.clock().paused = false;
    game.step(0.1);
    EXPECT_EQ(game.state(), "B");

    Machine restless("{ from = @A to = @B exit_time = 0 } { from = @B to = @A exit_time = 1e-7 }",
                     {"a playback = once", "b"});
    restless.step(1e30, 2);
    EXPECT_TRUE(std::isfinite(restless.range()));
}

/// So many thirtieths of a second, in which a field goes from 0 to 1, with a left and a right footfall.
std::string gait(std::string_view field, int frames, int left, int right) {
    return clip("T = PointLight3D",
                {{"0", formatted("@T {{ {} = 0 }}", field)},
                 {formatted("{}", frames), formatted("@T {{ {} = 1 }}", field)},
                 {formatted("{}", left), "emit_signal = { name = left }"},
                 {formatted("{}", right), "emit_signal = { name = right }"}},
                formatted("fps = 30 length = {}", frames));
}

struct Gaits : Game {
    explicit Gaits(std::string_view markers, std::string_view fields = "", std::string_view jog = "b")
        : Game(lamp + tree({"a", jog}, fields),
               {{"a.panim", gait("range", 30, 0, 15)},
                {"b.panim", gait("intensity", 24, 18, 2)},
                {"g.panimtree",
                 graph("BlendSpace1D", "inputs = [@A, @B] positions = [0, 1] parameter = speed",
                       parameters + block("Gait", "SyncGroup", formatted("slots = [@A, @B] {}", markers)))}}) {}

    [[nodiscard]] double frame(std::string_view slot) const {
        return anim_tree::slot(world, (*this)["Tree"], slot)->time * 30;
    }
};

TEST(SyncGroup, ClipsKeepOnePhaseAtEveryWeight) {
    for (const float weight : {0.0f, 0.3f, 0.5f, 1.0f}) {
        Gaits game("");
        game.set("Tree", "parameters.speed", weight);
        game.step(1.0 / 60, 100);
        const double cycles = 100.0 / 60 / std::lerp(1.0, 0.8, weight);
        EXPECT_NEAR(game.frame("A") / 30, cycles - std::floor(cycles), 1e-6) << weight;
        EXPECT_NEAR(game.frame("B") / 24, cycles - std::floor(cycles), 1e-6) << weight;
    }
    Gaits game("", "", "b speed = -2");
    ASSERT_TRUE(anim_tree::seek_slot_frame(game.world, game["Tree"], "A", 6));
    game.step(0.1);
    EXPECT_NEAR(game.frame("B"), 24 * 0.7, 1e-6);
    ASSERT_TRUE(anim_tree::seek_slot_frame(game.world, game["Tree"], "B", 12));
    game.step(0.1);
    EXPECT_NEAR(game.frame("A"), 18, 1e-6);
}

TEST(SyncGroup, WhatShowsDoesntJumpWhenASlotChanges) {
    Gaits game("");
    const NodeId node = game["Tree"];
    const auto next_frame = [&] { return game.step(0.1), game.frame("A"); };
    game.step(0.1, 3);
    ASSERT_TRUE(anim_tree::set_slot_speed(game.world, node, "A", -1));
    EXPECT_NEAR(next_frame(), 6, 1e-6);
    ASSERT_TRUE(anim_tree::set_slot_speed(game.world, node, "A", 1));
    EXPECT_NEAR(next_frame(), 9, 1e-6);
    ASSERT_TRUE(anim_tree::pause_slot(game.world, node, "A", true));
    game.step(0.1, 2);
    ASSERT_TRUE(anim_tree::play_slot(game.world, node, "A"));
    EXPECT_NEAR(next_frame(), 12, 1e-6);
    EXPECT_NEAR(game.frame("B"), 24 * 0.4, 1e-6);
    ASSERT_TRUE(anim_tree::set_clip(game.world, node, "B", anim_tree::slot(game.world, node, "A")->animation));
    EXPECT_NEAR(next_frame(), 15, 1e-6);
    EXPECT_NEAR(game.frame("B"), 15, 1e-6);

    Gaits started("", "", "b time = 0.4");
    started.step(0.1);
    EXPECT_NEAR(started.frame("A"), 18, 1e-6);
}

TEST(SyncGroup, AnExitTimeComesAtTheGroupsPace) {
    for (const int frames : {1, 3, 100}) {
        Machine game("{ from = @Both to = @C exit_time = 0.5 }", {"a", "b speed = 2", "c"}, "@Both, @C",
                     block("Both", "Blend", "inputs = [@A, @B]") + block("Gait", "SyncGroup", "slots = [@A, @B]"));
        game.step(1.0 / frames, frames);
        EXPECT_NEAR(game.range(), 201 - 0.375, 1e-3) << frames;
    }
}

TEST(SyncGroup, MarkersFallTogetherAndAreHeardOnce) {
    for (const char* fields : {"", "speed = -1"}) {
        Gaits game("markers = [left, right]", fields);
        Heard heard(game.world, {"left", "right"});
        for (int frame = 0; frame < 240; ++frame) {
            game.set("Tree", "parameters.speed", std::abs(std::sin(frame / 20.0)));
            game.step(1.0 / 60);
            // From the left foot to the right takes the jog 8 frames, and back again 16.
            const double walk = game.frame("A"), jog = walk < 15 ? 18 + walk / 15 * 8 : 2 + (walk - 15) / 15 * 16;
            ASSERT_NEAR(std::remainder(game.frame("B") - jog, 24), 0, 1e-6) << frame;
        }
        EXPECT_THAT(heard.take(), ::testing::MatchesRegex("left right left right left right left right left( right)?"));
    }
    Gaits wrong("markers = [left, hop]");
    wrong.step(0.5);
    EXPECT_THAT(wrong.problems(),
                Contains(AllOf(HasSubstr("g.panimtree:4:"), HasSubstr("'B' doesn't have these markers"))));
    EXPECT_NEAR(wrong.frame("B"), 15, 1e-6);
}

/// Under `Hero`, the skeleton is turned and doubled. Clip a walks 2 along z, bobbing up by 1, and b also turns by 90°.
struct Walker : Scripted {
    explicit Walker(std::string_view slot, std::string_view fields = "root_motion_target = @Hero",
                    const std::string& text = graph("Blend", "inputs = [@A]"), std::string_view script = "")
        : Scripted(script,
                   block("Hero", "Node3D", "") +
                       R"([T] parent = @Hero [Skeleton3D] skeleton = "arm.pskel3d" position = (1, 0, 0)
                       rotation_deg = (0, 90, 0) scale = (2, 2, 2) [/Skeleton3D] [/T])" +
                       tree({slot, "c"}, formatted("root_bone = Upper {}", fields)),
                   {{"arm.pskel3d", arm_skeleton},
                    {"g.panimtree", text},
                    {"a.panim",
                     moving("bone[Upper].position = (0, 0, 5)", "bone[Upper].position = (0, 1, 7)", 10, "Skeleton3D")},
                    {"b.panim", moving("bone[Upper].position = (0, 0, 5) bone[Upper].rotation_deg = (0, 0, 30)",
                                       "bone[Upper].position = (0, 0, 7) bone[Upper].rotation_deg = (0, 0, 30)", 10,
                                       "Skeleton3D")},
                    {"t.panim", moving("bone[Upper].position = (0, 0, 5) bone[Upper].rotation_deg = (0, 0, 0)",
                                       "bone[Upper].position = (0, 0, 7) bone[Upper].rotation_deg = (0, 90, 0)", 10,
                                       "Skeleton3D")},
                    {"c.panim", moving("bone[Upper].position = (0, 0, 5)", "bone[Upper].position = (3, 0, 5)", 5,
                                       "Skeleton3D")}}) {}
};

TEST(RootMotion, MovesTheTargetAcrossLoopsHoweverTimeIsCut) {
    for (const auto& [slot, x] : std::map<std::string, float>{
             {"a", 13}, {"a speed = -1", -13}, {"a playback = once", 4}, {"a playback = boomerang", 3}}) {
        for (const int frames : {1, 13, 200}) {
            Walker game(slot);
            game.step(3.25 / frames, frames);
            EXPECT_THAT(game.position("Hero"), IsAt(x, 0, 0)) << slot << ' ' << frames;
            EXPECT_NEAR(game.bone("T", "Upper").x, x + 11, 1e-3) << "the pose is left in place";
        }
    }
    Walker level("a"), climbing("a", "root_motion_target = @Hero root_motion_vertical = true");
    level.step(2.5);
    climbing.step(2.5);
    EXPECT_THAT(level.bone("T", "Upper"), IsAt(21, 1, 0));
    EXPECT_THAT(climbing.position("Hero"), IsAt(10, 5, 0));
    EXPECT_THAT(climbing.bone("T", "Upper"), IsAt(21, 5, 0));
}

TEST(RootMotion, ATurningWalkLeavesTheBonesWhereTheClipPutsThemAndClosesItsSquare) {
    Walker moved("t"), plain("t", "root_bone = none"),
        straight("t", "root_motion_target = @Hero root_motion_turns = false");
    for (int frame = 0; frame < 9; ++frame) {
        for (Walker* game : {&moved, &plain, &straight}) game->step(0.1);
        for (Walker* game : {&moved, &straight})
            EXPECT_THAT(bone_world_matrix(game->world, {(*game)["T"], 2}),
                        IsWithin(bone_world_matrix(plain.world, {plain["T"], 2}), 5e-3f));
    }
    EXPECT_EQ(straight.world.get<Node3D>(straight["Hero"])->rotation, Quat{});
    moved.step(1.1);
    EXPECT_THAT(moved.bone("T", "Upper"), IsWithin(Vec3{15, 0, -4}, 5e-3f));
    moved.step(2.0 / 7, 7);
    EXPECT_THAT(moved.world.world_matrix(moved["Hero"]), IsWithin(Affine3{}, 1e-2f));
}

TEST(RootMotion, IsBlendedAsThePoseIsAndCanBeLeftToAScript) {
    for (const auto& [text, moved] : std::map<std::string, Vec3>{
             {graph("Blend", "inputs = [@A, @B] weights = [3, 1]"), {6, 0, -6}},
             {graph("Blend", "inputs = [@A, @C]"), {8, 0, 0}},
             {graph("Blend", "inputs = [@A, @B] weights = [0, 1] mask = { bones = [Hand] }"), {8, 0, 0}},
             {graph("Add", "base = @A inputs = [@Less] weights = [0.5]", block("Less", "Invert", "input = @B")),
              {8, 0, 12}},
             {graph("StateMachine", "states = [@A, @B] transitions = [{ from = @A to = @B exit_time = 0.5 fade = 1 }]"),
              {4, 0, -12}}}) {
        for (const int frames : {1, 17}) {
            Walker game("b", "root_motion_target = @Hero", text);
            game.step(2.0 / frames, frames);
            EXPECT_THAT(game.position("Hero"), IsWithin(moved, 5e-3f)) << text << frames;
        }
    }
    Walker game("a playback = once", "", graph("Blend", "inputs = [@A]"),
                "Timer.every(0.75, function() print(('%.2f'):format(Scene.find('Tree'):rootMotion().position.x)) end)");
    game.step(0.75, 3);
    EXPECT_THAT(game.printed(), ElementsAre("3.00", "1.00", "0.00"));
    EXPECT_THAT(game.position("Hero"), IsAt(0, 0, 0));
}

}  // namespace
}  // namespace osier::testing
