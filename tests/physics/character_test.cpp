#include "physics/bodies.hpp"

namespace osier::testing {
namespace {

/// `Hero` is a unit wide and high, on a floor, at x = 0.
struct Course : Game {
    Course(bool is_2d, bool is_round, const std::string& more, std::string_view fields = "")
        : Game((is_2d ? floor_2d : floor_3d) + more +
               body("Hero", is_2d ? "CharacterBody2D" : "CharacterBody3D",
                    formatted("position = (0, 0.5{}) {}", is_2d ? "" : ", 0", fields),
                    is_round ? "type = capsule half_height = 0" : "")),
          hero((*this)["Hero"]) {
        step(tick, 2);
    }

    /// As a platformer's script does. Returns in how many ticks it was off the floor.
    int run(float speed, int ticks) {
        int airborne = 0;
        for (int i = 0; i < ticks; ++i) {
            set("Hero", "velocity.x", speed);
            step(tick);
            airborne += footing().on_floor ? 0 : 1;
        }
        return airborne;
    }
    [[nodiscard]] physics::Footing footing() const { return physics::footing(world, hero).value(); }

    NodeId hero;
};

/// A box from its left to its right, and from the floor up.
std::string block(bool is_2d, float left, float right, float top, float bottom = 0) {
    static int count = 0;
    return body(formatted("Block{}", ++count), is_2d ? "StaticBody2D" : "StaticBody3D",
                formatted("position = ({}, {}{})", (left + right) / 2, (top + bottom) / 2, is_2d ? "" : ", 0"),
                formatted("size = ({}, {}{})", right - left, top - bottom, is_2d ? "" : ", 9"));
}

/// Its slopes start at x = 2 and end at x = 10.
std::string hill(bool is_2d, float height) {
    return is_2d ? body("Hill", "StaticBody2D", "",
                        formatted("type = polygon points = [(2, 0), (10, 0), (6, {})]", height))
                 : body("Hill", "StaticBody3D", formatted("position = (6, {}, 0)", height / 2),
                        formatted("type = tri_prism size = (8, {}, 9)", height));
}

void for_each_kind(const auto& test) {
    for (const bool is_2d : {true, false}) {
        for (const bool is_round : {false, true}) {
            SCOPED_TRACE(formatted("2D {}, round {}", is_2d, is_round));
            test(is_2d, is_round);
        }
    }
}

TEST(Character, KeepsItsSpeedAndItsFootingOverAHill) {
    for_each_kind([](bool is_2d, bool is_round) {
        for (const float speed : {3.0f, 12.0f}) {
            Course game(is_2d, is_round, hill(is_2d, 3));
            EXPECT_EQ(game.run(speed, static_cast<int>(12 * 60 / speed)), 0) << speed;
            EXPECT_THAT(game.position("Hero"), IsNear(12, 0.5, 0, 0.25f)) << speed;
        }
    });
}

TEST(Character, StandsStillOnASlopeAndSlidesOffASteepOne) {
    for_each_kind([](bool is_2d, bool is_round) {
        Course gentle(is_2d, is_round, hill(is_2d, 3)), steep(is_2d, is_round, hill(is_2d, 8));
        for (Course* game : {&gentle, &steep}) {
            ASSERT_TRUE(physics::teleport(game->world, game->hero, Vec2{4, 7}));
            EXPECT_GT(game->run(0, 240), 0);
            EXPECT_TRUE(game->footing().on_floor);
        }
        EXPECT_NEAR(gentle.position("Hero").x, 4, 0.01);
        EXPECT_THAT(gentle.footing().floor_normal, IsNear(-0.6, 0.8));
        EXPECT_EQ(steep.run(5, 120), 0);
        EXPECT_TRUE(steep.footing().on_wall);
        EXPECT_NEAR(steep.position("Hero").y, 0.5, 0.02);
    });
}

TEST(Character, ClimbsStepsAsHighAsItIsToldAndComesDownThem) {
    for_each_kind([](bool is_2d, bool is_round) {
        const std::string stairs = block(is_2d, 2, 9, 0.25f) + block(is_2d, 3, 9, 0.5f) + block(is_2d, 6, 9, 1.2f);
        Course game(is_2d, is_round, stairs, "step_height = 0.3");
        EXPECT_EQ(game.run(3, 180), 0);
        EXPECT_THAT(game.position("Hero"), IsNear(5.5, 1));
        EXPECT_THAT(game.footing().wall_normal, IsAt(-1, 0, 0));
        EXPECT_THAT(physics::contacts(game.world, game.hero).value(), ::testing::SizeIs(2));
        EXPECT_EQ(game.run(-3, 110), 0);
        EXPECT_THAT(game.position("Hero"), IsNear(0, 0.5, 0, 0.25f));

        Course stopped(is_2d, is_round, block(is_2d, 2, 9, 0.4f));
        stopped.run(3, 90);
        EXPECT_THAT(stopped.position("Hero"), IsNear(1.5, 0.5, 0, 0.03f));
    });
}

TEST(Character, JumpsItsHeightBumpsItsHeadAndFallsOffLedges) {
    for_each_kind([](bool is_2d, bool is_round) {
        Course game(is_2d, is_round, block(is_2d, 0.5, 2, 9) + block(is_2d, -9, -2, 3, 2));
        ASSERT_TRUE(physics::launch(game.world, game.hero, Vec2{0, 9.81f}));
        EXPECT_EQ(game.run(4, 60), 60);
        EXPECT_THAT(game.position("Hero"), IsNear(0, 0.5f + 9.81f / 2)) << "a wall takes nothing from a jump";
        EXPECT_NEAR(game.footing().air_time, 1, 1e-3);
        game.run(-4, 120);
        game.run(0, 60);
        EXPECT_THAT(game.position("Hero"), IsNear(-8, 3.5));
        EXPECT_GT(game.run(-4, 120), 40);

        ASSERT_TRUE(physics::teleport(game.world, game.hero, Vec2{-5, 0.5}));
        ASSERT_TRUE(physics::impulse(game.world, game.hero, Vec2{0, 20}));
        game.run(0, 4);
        EXPECT_TRUE(game.footing().on_ceiling);
        game.run(0, 1);
        EXPECT_LT(vector_of(game, "Hero", "velocity").y, 0);
    });
}

TEST(Character, WalksOverJoinedBoxesPushesCratesAndIsStoppedByOthers) {
    for_each_kind([](bool is_2d, bool is_round) {
        std::string row;
        for (int i = -1; i < 9; ++i) row += block(is_2d, static_cast<float>(i), static_cast<float>(i) + 1, 1);
        const auto at = [&](int x) { return formatted("position = ({}, 0.5{})", x, is_2d ? "" : ", 0"); };
        Course game(is_2d, is_round,
                    row + body("Crate", is_2d ? "RigidBody2D" : "RigidBody3D", at(22) + " lock_rotation = true") +
                        body("Guard", is_2d ? "CharacterBody2D" : "CharacterBody3D", at(18)));
        ASSERT_TRUE(physics::teleport(game.world, game.hero, Vec2{0, 1.6f}));
        game.run(0, 30);
        EXPECT_EQ(game.run(4, 120), 0);
        EXPECT_THAT(game.position("Hero"), IsNear(8, 1.5));
        ASSERT_TRUE(physics::teleport(game.world, game.hero, Vec2{20, 0.5f}));
        game.run(2, 120);
        EXPECT_GT(game.position("Crate").x, 24);
        game.run(-9, 90);
        EXPECT_THAT(game.position("Hero"), IsNear(19, 0.5));
        EXPECT_THAT(game.position("Guard"), IsNear(18, 0.5));
    });
}

TEST(Character, FitsAGapOfItsSizeAndJumpsOutOfAWedge) {
    for_each_kind([](bool is_2d, bool is_round) {
        Course tunnel(is_2d, is_round, block(is_2d, 2, 5, 3, 1));
        EXPECT_EQ(tunnel.run(4, 120), 0);
        EXPECT_THAT(tunnel.position("Hero"), IsNear(8, 0.5));

        const std::string shape =
            is_2d ? "type = triangle variant = isosceles size = (8, 8)" : "type = tri_prism size = (8, 8, 8)";
        const auto peak = [&](int x) {
            return body(formatted("P{}", x), is_2d ? "StaticBody2D" : "StaticBody3D",
                        formatted("position = ({}, 4{})", x, is_2d ? "" : ", 0"), shape);
        };
        Course wedged(is_2d, is_round, peak(10) + peak(16));
        ASSERT_TRUE(physics::teleport(wedged.world, wedged.hero, Vec2{12.5f, 6}));
        wedged.run(0, 120);
        EXPECT_EQ(wedged.run(0, 30), 0);
        const float rest = wedged.position("Hero").y;
        ASSERT_TRUE(physics::impulse(wedged.world, wedged.hero, Vec2{0, 9.81f}));
        wedged.run(0, 60);
        EXPECT_NEAR(wedged.position("Hero").y, rest + 9.81 / 2, 0.02);
    });
}

TEST(Character, LandsWhereItJumpedFromOnAMovingOneWayLift) {
    for (const char* steering : {"", "hero.velocity = { 0, hero.velocity.y }"}) {
        Scripted game("",
                      node("Lift", "StaticBody2D", "") +
                          node("S", "CollisionShape2D", "one_way = true shape = { size = (4, 0.2) }", "Lift") +
                          body("Hero", "CharacterBody2D", "position = (0, 0.6)"),
                      {{"main.lua", formatted(R"(return {{
            Start = function() Movement.move("Lift", {{ 18, 20 }}, 10) end,
            FixedUpdate = function()
                local hero = Scene.find("Hero")
                {}
                if osier.frame() % 60 == 0 then hero.velocity = {{ hero.velocity.x, osier.frame() / 100 }} end
            end }})",
                                              steering)}});
        game.step(tick, 355);
        EXPECT_THAT(game.position("Hero") - game.position("Lift"), IsNear(0, 0.6, 0, 0.1f)) << steering;
    }
}

TEST(Character, AKnockWearsOffButAVelocityDoesNot) {
    Course game(true, false, "");
    ASSERT_TRUE(physics::impulse(game.world, game.hero, Vec2{7, 0}));
    game.step(tick, 120);
    EXPECT_THAT(game.position("Hero"), IsNear(49 / (2 * 0.7 * 9.81), 0.5, 0, 0.1f));
    game.set("Hero", "velocity.x", 2);
    game.step(tick, 60);
    EXPECT_THAT(vector_of(game, "Hero", "velocity"), IsAt(2, 0, 0));
}

TEST(Character, JumpsUnderACrateAndPullsASleeperOnARope) {
    Course game(true, false,
                body("Hat", "RigidBody2D", "position = (0, 1.5)") +
                    body("Ball", "RigidBody2D", "position = (-2, 0.5)") +
                    node("Rope", "DistanceJoint2D", "a = @Hero b = @Ball max = 3"));
    game.run(0, 90);
    ASSERT_TRUE(physics::launch(game.world, game.hero, Vec2{0, 5}));
    game.run(0, 30);
    EXPECT_GT(game.position("Hero").y, 1.3);
    game.run(0, 120);
    game.run(3, 120);
    EXPECT_GT(game.position("Ball").x, 2.5);
}

TEST(Character, DropsThroughOnePlatformWhateverItsGravity) {
    for (const char* gravity : {"gravity_scale = 0.2", "gravity_scale = 9"}) {
        Course game(true, false,
                    node("P", "StaticBody2D", "") +
                        node("High", "CollisionShape2D", "one_way = true position = (0, 3.5)", "P") +
                        node("Low", "CollisionShape2D", "one_way = true position = (0, 3.2)", "P"),
                    gravity);
        ASSERT_TRUE(physics::teleport(game.world, game.hero, Vec2{0, 4.5f}));
        game.run(0, 9);
        ASSERT_TRUE(physics::drop_through(game.world, game.hero));
        game.run(0, 60);
        EXPECT_THAT(game.position("Hero"), IsNear(0, 4.2)) << gravity;
    }
}

TEST(Character, AFloatingOneSlidesAlongEveryWall) {
    Course game(true, true, "", "floating = true");
    for (int frame = 0; frame < 60; ++frame) {
        game.set("Hero", "velocity", Vec2{3, -3});
        game.step(tick);
    }
    EXPECT_THAT(game.position("Hero"), IsNear(3, 0.5));
    EXPECT_FALSE(game.footing().on_floor);
    EXPECT_THAT(game.footing().wall_normal, IsAt(0, 1, 0));
}

TEST(Character, TurnsRoundByAMirrorWithoutLosingItsFooting) {
    Course game(true, false, "");
    game.set("Hero", "scale.x", -1);
    EXPECT_EQ(game.run(-3, 20), 0);
    EXPECT_THAT(game.position("Hero"), IsNear(-1, 0.5));
    EXPECT_EQ(game.field("Hero", "scale") + game.field("Hero", "rotation"), "(-1, 1)0");
}

TEST(Character, TakesRootMotionAsFarAsAWallLetsIt) {
    Game game(floor_3d + block(false, 3, 4, 5) + body("Hero", "CharacterBody3D", "position = (0, 0.5, 0)") +
                  node("T", "Skeleton3D", R"(skeleton = "arm.pskel3d")", "Hero") +
                  node("Tree", "AnimationTree", R"(tree = "g.panimtree" root_bone = Upper root_motion_target = @Hero
                                                   animations = [{ animation = "a.panim" bindings = { T = @T } }])"),
              {{"arm.pskel3d", arm_skeleton},
               {"g.panimtree", "[AnimationSlots] A [/AnimationSlots] [Output] input = @A [/Output]"},
               {"a.panim", clip("T = Skeleton3D",
                                {{"0", "@T { bone[Upper].position = (0, 0, 0) }"},
                                 {"10", "@T { bone[Upper].position = (2, 0, 0) }"}},
                                "length = 10")}});
    game.step(tick, 61);
    EXPECT_THAT(game.position("Hero"), IsNear(2, 0.5));
    game.step(tick, 60);
    EXPECT_THAT(game.position("Hero"), IsNear(2.5, 0.5));
}

}  // namespace
}  // namespace osier::testing
