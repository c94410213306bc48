#include "actions/stage.hpp"

namespace osier::testing {
namespace {

using Kind = Path::Kind;

constexpr const char* families = R"(
    [P] [Node3D] position = (10, 0, 0) rotation_deg = (0, 90, 0) scale = (2, 2, 2) [/Node3D] [/P]
    [Child] parent = @P [Node3D/] [/Child]
    [Q] [Node3D] position = (0, 6, 0) [/Node3D] [/Q] [Prey] parent = @Q [Node3D/] [/Prey]
    [Frame] [Node2D] rotation_deg = 90 [/Node2D] [/Frame] [Flat] parent = @Frame [Node2D/] [/Flat])";

const Path corner{{{{0, 0, 0}}, {{1, 0, 0}}, {{1, 3, 0}}}};

TEST(Movement, LooksAtAPointOfTheWorld) {
    Stage stage(families);
    stage.play(movement::look_at(stage["Child"], {13, 0, 4}, 1));
    stage.play(movement::look_at(stage.a, {0, 5, 0}));
    stage.play(movement::look_at(stage["Flat"], {-2, 0, 0}));
    const Operation at_itself = stage.play(movement::look_at(stage.b, {}));
    stage.step(0.5, 2);
    EXPECT_THAT(stage.forward("Child"), IsAt(0.6f, 0, 0.8f));
    EXPECT_THAT(stage.forward(), IsAt(0, 1, 0));
    EXPECT_THAT(stage.world.world_matrix(stage["Flat"]).x_axis(), IsAt(-1, 0, 0));
    EXPECT_THAT(failure_of(at_itself), HasSubstr("where the node is"));
}

TEST(Movement, AimsFromWhereTheNodeIsBeforeLaterActionsMoveIt) {
    Stage stage;
    stage.play(Sequence().wait(1.5).then(movement::look_at(stage.a, {1, 0, -1})));
    stage.play(tween::move(stage.a, {4, 0, 0}, 4));
    stage.step(1, 2);
    EXPECT_THAT(stage.forward(), IsAt(0, 0, -1));
}

TEST(Movement, FollowsALiveTargetUnderAnotherParent) {
    Stage stage(families);
    const Operation follow = stage.play(movement::follow(stage["Child"], stage["Prey"], 1, {0, 0, 2}));
    stage.step(0.5);
    EXPECT_THAT(stage.position("Child"), IsAt(5, 3, 1));
    stage.set("Prey", "position", Vec3{-4, 0, 0});
    stage.step(0.5);
    EXPECT_THAT(stage.position("Child"), IsAt(-4, 6, 2));
    EXPECT_EQ(status_of(follow), finished);
}

TEST(Movement, OrbitsInTheNodesPlane) {
    Stage stage("[Flat] [Node2D/] [/Flat]");
    for (const NodeId node : {stage.a, stage["Flat"]}) stage.play(movement::orbit(node, {1, 1, 1}, 2, 1.5, 6));
    stage.step(1);
    EXPECT_THAT((std::array{stage.position("A"), stage.position("Flat")}), ElementsAre(IsAt(1, 1, 3), IsAt(1, 3, 0)));
    stage.step(9);
    EXPECT_THAT(stage.position("A"), IsAt(-1, 1, 1));
}

TEST(Path, EachKindHasItsShape) {
    const std::vector<PathPoint> points{{{0, 0, 0}}, {{0, 8, 0}}, {{8, 8, 0}}, {{8, 0, 0}}};
    for (const auto& [kind, middle] : std::map<Kind, float>{{Kind::linear, 8},
                                                            {Kind::bezier, 6},
                                                            {Kind::cubic_bezier, 6},
                                                            {Kind::catmull_rom, 9},
                                                            {Kind::spline, 9}}) {
        Stage stage;
        stage.play(movement::along(stage.a, {points, kind}, {2}));
        stage.step(1);
        EXPECT_THAT(stage.position("A"), IsAt(4, middle, 0));
        stage.step(5);
        EXPECT_EQ(stage.position("A"), points.back().point);
    }
}

TEST(Path, RefusesPointsThatDoNotSuitItsKind) {
    for (const auto& [kind, count] : std::vector<std::pair<Kind, std::size_t>>{
             {Kind::linear, 1}, {Kind::spline, 4097}, {Kind::bezier, 33}, {Kind::cubic_bezier, 3}})
        EXPECT_THAT(error_of(Path{std::vector<PathPoint>(count), kind}.check()), HasSubstr("'points'"));
}

TEST(Path, TravelFollowsItsOptions) {
    struct Case {
        movement::Travel travel;
        double time;
        Vec3 place;
        OperationStatus status = running;
    };
    for (const auto& [travel, time, place, status] :
         std::vector<Case>{{{2}, 1, {1, 0, 0}},
                           {{Timing::at_speed(2)}, 1, {1, 1, 0}},
                           {{{2, Ease::in_quad}}, 1, {0.5f, 0, 0}},
                           {{{2, Ease::out_back}}, 1.5, {1, 3, 0}},
                           {{.timing = 2, .loop = true}, 20.5, {0.5f, 0, 0}},
                           {{.timing = 2, .loop = true, .ping_pong = true}, 2.5, {1, 1.5f, 0}},
                           {{.timing = 2, .ping_pong = true}, 3, {1, 3, 0}, finished},
                           {{.timing = 2, .repeats = 2}, 4.5, {0.5f, 0, 0}},
                           {{.timing = 2, .repeats = 2}, 6, {1, 3, 0}, finished},
                           {{.timing = 2, .ping_pong = true, .repeats = 1}, 9, {}, finished},
                           {{.timing = 0, .repeats = 1'000'000'000}, 1, {1, 3, 0}, finished},
                           {{.timing = 0, .loop = true}, 1, {}, failed}}) {
        for (const int frames : {1, 7}) {
            Stage stage;
            const Operation operation = stage.play(movement::along(stage.a, corner, travel));
            stage.step(time / frames, frames);
            EXPECT_THAT(stage.position("A"), IsWithin(place, 1e-3f)) << time;
            EXPECT_EQ(status_of(operation), status) << time;
        }
    }
}

TEST(Path, APointEasesTheSegmentAfterIt) {
    Stage stage;
    Path path = corner;
    path.points[1].easing = Ease::in_quad;
    stage.play(movement::along(stage.a, path, {2}));
    stage.step(0.5);
    EXPECT_THAT(stage.position("A"), IsAt(0.5f, 0, 0));
    stage.step(1);
    EXPECT_THAT(stage.position("A"), IsAt(1, 0.75f, 0));
}

TEST(Path, ASpeedIsConstantAlongACurve) {
    Stage stage;
    const Path path{{{{0, 0, 0}}, {{3, 0, 0}}, {{9, 2, 0}}, {{12, 9, 4}}}, Kind::catmull_rom};
    stage.play(movement::along(stage.a, path, {Timing::at_speed(2)}));
    for (int frame = 0; frame < 150; ++frame) {
        const Vec3 before = stage.position("A");
        stage.step(0.05);
        EXPECT_NEAR(distance(before, stage.position("A")), 0.1, 2e-3) << frame;
    }
}

TEST(Path, FacesTheWayThatItGoesEvenInReverse) {
    Stage stage;
    Operation patrol =
        stage.play(movement::along(stage.a, corner, {.timing = 2, .loop = true, .ping_pong = true, .orient = true}));
    for (const Vec3 way : {Vec3{1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {-1, 0, 0}}) {
        stage.step(0.9);
        EXPECT_THAT(stage.forward(), IsWithin(way, 1e-3f));
    }
    ASSERT_TRUE(patrol.reverse());
    stage.step(0.1);
    EXPECT_THAT((std::array{stage.position("A"), stage.forward()}), ElementsAre(IsAt(0.5f, 0, 0), IsAt(1, 0, 0)));
    stage.step(9);
    EXPECT_EQ(std::pair(status_of(patrol), stage.x()), std::pair(finished, 0.0f));
}

}  // namespace
}  // namespace osier::testing
