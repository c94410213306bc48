#include "actions/stage.hpp"

namespace osier::testing {
namespace {

constexpr const char* family = "[Group] [Node3D/] [/Group] [Child] parent = @Group [Node3D/] [/Child]";

TEST(Timer, FiresAsOftenHoweverTimeIsCut) {
    for (const int frames : {1, 3, 7, 30, 180, 1000}) {
        Stage stage;
        stage.play(timer::every(0.1, stage.note('e')));
        stage.play(timer::every(1.0 / 3, stage.note('c'), 4)).on_finished(stage.note('f'));
        stage.play(timer::after(3, stage.note('a')));
        stage.play(timer::after(3.000001, stage.note('x')));
        stage.step(3.0 / frames, frames);
        std::ranges::sort(stage.log);
        EXPECT_EQ(stage.log, "acccc" + std::string(30, 'e') + "f") << frames;
    }
}

TEST(Timer, FailsRatherThanFloodAFrame) {
    Stage stage;
    const Operation flood = stage.play(timer::every(1e-300, stage.note('x')));
    stage.step(1);
    EXPECT_THAT(failure_of(flood), HasSubstr("in one frame"));
    EXPECT_EQ(stage.log, "");
}

TEST(Sequence, CarriesTimeOverAndKeepsCallbacksInOrderOfTime) {
    for (const int frames : {1, 2, 9, 100}) {
        Stage stage;
        const Operation sequence =
            stage.play(Sequence()
                           .call(stage.note('a'))
                           .move(stage.a, {4, 0, 0}, 1)
                           .parallel({Sequence().wait(2).call(stage.note('d')), timer::every(0.75, stage.note('b'), 2)})
                           .call(stage.note('e'))
                           .then(movement::move_by(stage.a, {2, 0, 0}, 1)));
        stage.step(3.5 / frames, frames);
        EXPECT_NEAR(stage.x(), 5, 1e-4) << frames;
        EXPECT_EQ(stage.log, "abbde") << frames;
        stage.step(0.5);
        EXPECT_EQ(status_of(sequence), finished) << frames;
    }
}

TEST(Sequence, ZeroDurationsSnapInTheNextFrameThatAdvances) {
    Stage stage;
    const Action snaps =
        Sequence()
            .move(stage.a, {1, 0, 0}, 0)
            .wait(0)
            .call(stage.note('c'))
            .parallel({effects::pulse(stage.a, {2, 2, 2}, 0), effects::shake(stage.a, 1, 0),
                       movement::orbit(stage.b, {}, 3, 1, 0), tween::move(stage.a, {1, 0, 0}, Timing::at_speed(1)),
                       tween::value(0, 1, 0, stage.note('v'))});
    stage.play(snaps).on_finished(stage.note('f'));
    stage.step(0);
    EXPECT_EQ(stage.x(), 0);
    stage.step(1e-6);
    EXPECT_EQ(stage.log + stage.field("A", "position") + stage.field("A", "scale") + stage.field("B", "position.x"),
              "cvf(1, 0, 0)(1, 1, 1)3");
}

TEST(Sequence, StopsAtAStepThatFailsAndRefusesBadShapes) {
    Stage stage;
    const Operation broken =
        stage.play(Sequence().call(stage.note('a')).to(stage.a, "nothing", 1, 0).call(stage.note('b')));
    stage.step(1);
    EXPECT_EQ(std::pair(status_of(broken), stage.log), std::pair(failed, std::string("a")));

    Action deep = timer::wait(1);
    for (int level = 0; level < 100; ++level) deep = Sequence().then(deep);
    EXPECT_THAT(failure_of(stage.play(deep)), HasSubstr("at most 32 deep"));
    EXPECT_THAT(failure_of(stage.play(Sequence())), HasSubstr("no steps"));
    EXPECT_THAT(failure_of(stage.play(Sequence().wait(1).wait(NAN))), HasSubstr("'duration'"));
}

TEST(Clocks, ATweenKeepsItsTargetsTimeAndATimerItsOwners) {
    Stage stage(family);
    stage.set("Group", "time_scale", 0.5);
    stage.set("Child", "time_scale", 0.5);
    stage.world.clock().scale = 2;
    stage.play(tween::move(stage["Child"], {10, 0, 0}, 10), {stage.a});
    stage.play(Sequence().move(stage.b, {10, 0, 0}, 10), {stage["Group"]});
    stage.play(timer::every(1, stage.note('t')), {stage["Child"]});
    stage.step(1, 4);
    EXPECT_THAT((std::array{stage.position("Child"), stage.position("B")}), ElementsAre(IsAt(2, 0, 0), IsAt(4, 0, 0)));
    EXPECT_EQ(stage.log, "tt");
}

TEST(Clocks, AChangeOfPaceOrParentCountsFromTheNextFrame) {
    // The whole position is batched, and a part of it is not.
    for (const auto& [property, goal] :
         std::map<std::string, Value>{{"position", Vec3{100, 0, 0}}, {"position.x", 100}}) {
        Stage stage(family);
        const NodeId child = stage["Child"];
        stage.play(tween::to(child, property, goal, 100));
        const auto gain = [&] {
            const float before = stage.x("Child");
            stage.step(1, 2);
            return std::round((stage.x("Child") - before) * 50) / 100;
        };
        EXPECT_EQ(gain(), 1) << property;
        stage.set("Group", "time_scale", 3);
        EXPECT_EQ(gain(), 3) << property;
        stage.world.clock().paused = true;
        EXPECT_EQ(gain(), 0) << property;
        stage.set("Group", "ignore_pause", true);
        EXPECT_EQ(gain(), 3) << property;
        stage.set("Group", "suspended", true);
        EXPECT_EQ(gain(), 0) << property;
        stage.world.clock().paused = false;
        ASSERT_TRUE(stage.world.reparent(child, stage.a));
        EXPECT_EQ(gain(), 1) << property;
        stage.set("B", "time_scale", 0.5);
        ASSERT_TRUE(stage.world.reparent(stage.a, stage.b));
        EXPECT_EQ(gain(), 0.5) << property;
        stage.set("A", "time_scale", 4);
        EXPECT_EQ(gain(), 2) << property;
        ASSERT_TRUE(stage.world.reparent(stage.a, World::root()));
        stage.world.destroy(stage.b);
        EXPECT_EQ(gain(), 4) << property;
    }
}

TEST(Clocks, ATweenOfTimeScaleKeepsTheParentsTime) {
    Stage stage(family);
    stage.set("Group", "time_scale", 0.5);
    stage.set("Child", "time_scale", 0);
    stage.play(tween::to(stage["Child"], "time_scale", 4, 2));
    stage.step(1, 2);
    EXPECT_EQ(stage.field("Child", "time_scale"), "2");

    const Operation hit_stop = stage.play(effects::there_and_back(stage.a, "time_scale", 0, 1));
    stage.step(0.5, 4);
    EXPECT_EQ(status_of(hit_stop), finished);
}

TEST(Clocks, ACallbackWaitsForItsSuspendedOwner) {
    Stage stage;
    stage.play(tween::move(stage.a, {1, 0, 0}, 1), {stage.b}).on_finished(stage.note('f'));
    stage.set("B", "suspended", true);
    stage.step(1, 2);
    EXPECT_EQ(stage.log, "");
    stage.set("B", "suspended", false);
    stage.step(1);
    EXPECT_EQ(stage.log, "f");
}

}  // namespace
}  // namespace osier::testing
