#include "actions/stage.hpp"

namespace osier::testing {
namespace {

TEST(Operation, PausesResumesReversesAndReportsProgress) {
    Stage stage;
    Operation move = stage.play(tween::move(stage.a, {8, 0, 0}, 8));
    move.on_finished(stage.note('x')).on_finished(stage.note('f'));
    stage.step(1, 2);
    EXPECT_EQ(move.state().value_or(OperationState{}).progress, 0.25);
    move.pause();
    stage.step(1, 2);
    EXPECT_EQ(std::pair(status_of(move), stage.x()), std::pair(paused, 2.0f));
    move.resume();
    stage.step(1, 2);
    ASSERT_TRUE(move.reverse());
    stage.step(1);
    EXPECT_EQ(stage.x(), 3);
    stage.step(9, 2);
    EXPECT_EQ(std::tuple(status_of(move), stage.x(), stage.log), std::tuple(finished, 0.0f, "f"));
    EXPECT_EQ(status_of(move.pause().cancel().resume()), finished);
    EXPECT_THAT(error_of(move.reverse()), HasSubstr("has ended"));
}

TEST(Operation, RefusesWhatItsActionCannotDo) {
    Stage stage;
    for (const Action& action : {Action(Sequence().wait(1)), movement::follow(stage.a, stage.b, 1),
                                 effects::shake(stage.a, 1, 1), timer::every(1, {})}) {
        Operation operation = stage.play(action);
        EXPECT_FALSE(operation.reverse() || operation.set_speed(2) || operation.set_loop(true));
        EXPECT_EQ(status_of(operation), running);
    }
}

TEST(Operation, CancellingDropsQueuedCallbacksButTellsWhoWaits) {
    for (const std::optional<std::uint64_t> count : {std::optional<std::uint64_t>(), {3}}) {
        Stage stage;
        Operation ticks(stage.world, {});
        ticks = stage.play(timer::every(1, [&] { stage.log += 't', ticks.cancel(); }, count));
        ticks.on_finished(stage.note('f')).on_ended(stage.note('e'));
        stage.step(5, 2);
        EXPECT_EQ(std::pair(status_of(ticks), stage.log), std::pair(cancelled, std::string("te")));
    }
}

TEST(Operation, TheLast1024ThatEndedAreRemembered) {
    Stage stage;
    std::vector<Operation> ended;
    ended.reserve(1025);
    for (int i = 0; i < 1025; ++i) ended.push_back(stage.play(timer::wait(1)).cancel());
    stage.step(1);
    EXPECT_FALSE(ended[0].state());
    EXPECT_EQ(status_of(ended[1]), cancelled);

    const Operation heir = stage.play(timer::wait(1));
    ended[0].cancel();
    EXPECT_EQ(status_of(heir), running);
}

TEST(Operation, LiveOnesAreLimited) {
    Stage stage("", {.limits = {.operations = 2}});
    stage.play(timer::wait(1));
    stage.play(timer::wait(1), {stage.b});
    EXPECT_THAT(failure_of(stage.play(timer::wait(1))), HasSubstr("max_operations"));
    stage.world.destroy(stage.b);
    EXPECT_EQ(status_of(stage.play(timer::wait(1))), running);
}

TEST(Operation, EndsWithItsOwnerOrAnyTarget) {
    Stage stage("[C] [Node3D/] [/C]");
    const NodeId c = stage["C"];
    const Path path{{{{0, 0, 0}}, {{1, 0, 0}}}};
    const std::array doomed{stage.play(movement::along(stage.a, path, {.timing = 1, .loop = true})),
                            stage.play(tween::scale(stage.a, {2, 2, 2}, 9)),
                            stage.play(effects::flash(stage.a, {}, 9)),
                            stage.play(movement::follow(c, stage.a, 9)),
                            stage.play(Sequence().wait(5).move(stage.a, {}, 1)),
                            stage.play(timer::every(2, stage.note('x')), {stage.a}),
                            stage.play(tween::move(stage.b, {9, 0, 0}, 9), {c, 1})};
    const Operation spared = stage.play(timer::wait(99), {c, 2});
    stage.step(0.5, 2);
    stage.world.destroy(stage.a);
    stage.world.release({c, 1});
    for (const Operation& operation : doomed) EXPECT_EQ(status_of(operation), cancelled);
    EXPECT_EQ(status_of(stage.play(tween::move(stage.a, {}, 1))), cancelled);

    stage.step(1);
    const NodeId heir = stage.world.create("Node3D").value();
    stage.step(1, 9);
    EXPECT_EQ(stage.world.world_matrix(heir), Affine3{});
    EXPECT_NEAR(stage.x("B"), 1, 1e-5);
    EXPECT_EQ(std::pair(status_of(spared), stage.log), std::pair(running, std::string()));
    EXPECT_THAT(stage.problems(), IsEmpty());
}

TEST(Callbacks, MayStopWhatIsQueuedBehindThem) {
    using Deed = std::function<void(Stage&, Operation&)>;
    for (const auto& [deed, heard] : std::vector<std::pair<Deed, std::string>>{
             {[](Stage&, Operation& other) { other.cancel(); }, ""},
             {[](Stage& stage, Operation&) { stage.world.destroy(stage.a); }, ""},
             {[](Stage& stage, Operation&) { stage.world.destroy(stage.b); }, ""},
             {[](Stage& stage, Operation&) { stage.world.release({stage.b}); }, ""},
             {[](Stage& stage, Operation&) { EXPECT_TRUE(stage.world.reparent(stage.a, stage.b)); }, "f"}}) {
        Stage stage;
        Operation other(stage.world, {});
        stage.play(timer::after(1, [&] { deed(stage, other); }));
        other = stage.play(tween::move(stage.a, {1, 0, 0}, 1), {stage.b}).on_finished(stage.note('f'));
        stage.step(0.5, 4);
        EXPECT_EQ(stage.log, heard);
    }
}

TEST(Callbacks, MayDestroyTheirOwnerAndStartAnyNumberOfActions) {
    Stage stage;
    const auto burst = [&] {
        stage.world.destroy(stage.a);
        for (int i = 0; i < 2000; ++i) stage.play(timer::after(0, stage.note('n')));
    };
    stage.play(timer::every(0.1, burst), {stage.a});
    stage.step(1);
    EXPECT_EQ(stage.log, "");
    stage.step(1, 2);
    EXPECT_EQ(stage.log.size(), 2000);
}

TEST(Callbacks, OneThatRestartsItselfRunsOnceAFrame) {
    Stage stage;
    std::function<void()> again = [&] {
        stage.log += 'a';
        stage.play(tween::move(stage.a, {}, 0)).on_finished([&] { again(); });
    };
    again();
    stage.step(1, 3);
    EXPECT_EQ(stage.log, "aaaa");
}

}  // namespace
}  // namespace osier::testing
