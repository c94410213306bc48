#include "physics/bodies.hpp"
#include "support/allocations.hpp"
#include "support/images.hpp"

namespace osier::testing {
namespace {

/// The height of the first thing under a point.
float top_at(const Game& game, physics::Point from) {
    const auto hit = physics::raycast(game.world, from, Vec3{0, -1, 0}, 100);
    return hit ? hit->point.y : -99;
}

TEST(Shapes, EachHasItsSizeAndRestsOnAFloor) {
    struct Case {
        const char *dimension, *keys;
        float top, bottom;
    };
    for (const auto& [dimension, keys, top, bottom] : std::vector<Case>{
             {"3D", "size = (1, 3, 2)", 1.5, 1.5},
             {"3D", "type = sphere radius = 2", 2, 2},
             {"3D", "type = capsule radius = 1 height = 0.2", 1.1, 1.1},
             {"3D", "type = cylinder half_height = 0.25", 0.25, 0.25},
             {"3D", "type = cone radius = 2", 0.5, 0.5},
             {"3D", "type = tri_prism", 0.5, 0.5},
             {"3D", "type = tri_pyr", 0.5, 0.5},
             {"3D", "type = sq_pyr size = (4, 2, 4)", 1, 1},
             {"3D", "type = convex_hull source = __cube__", 0.5, 0.5},
             {"3D", "type = hull points = [(-1, 0, -1), (1, 0, -1), (0, 0, 1), (0, 2, 0)]", 2, 0},
             {"2D", "width = 3 height = 2", 1, 1},
             {"2D", "type = circle", 0.5, 0.5},
             {"2D", "type = capsule half_height = 0.1", 0.6, 0.6},
             {"2D", "type = triangle width = 3 height = 3", 2, 1},
             {"2D", "type = tri variant = right width = 3", 1, 1},
             {"2D", "type = polygon points = [(-2, -1), (2, -1), (2, 2), (0, 0.25), (-2, 2)]", 0.25, 1}}) {
        const bool is_2d = dimension[0] == '2';
        Game game((is_2d ? floor_2d : floor_3d) + body("B", formatted("RigidBody{}", dimension),
                                                       is_2d ? "position = (0, 3)" : "position = (0, 3, 0)", keys));
        EXPECT_NEAR(top_at(game, {{0, 9, 0}, is_2d}), 3 + top, 0.01) << keys;
        game.step(tick, 150);
        EXPECT_THAT(game.position("B"), IsNear(0, bottom, 0, 0.05f)) << keys;
        EXPECT_TRUE(physics::is_asleep(game.world, game["B"])) << keys;
        EXPECT_THAT(game.problems(), IsEmpty());
    }
}

TEST(Shapes, FollowEveryChangeAtOnce) {
    Game game(node("B", "StaticBody3D", "") + node("Arm", "Node3D", "", "B") +
              node("Other", "StaticBody3D", "position = (9, 0, 0)") +
              node("S", "CollisionShape3D", "trimesh = __tri_prism__ shape = { size = (9, 9, 9) }", "Arm"));
    const Vec3 above{0.25f, 9, 0};
    EXPECT_NEAR(top_at(game, above), 0, 1e-3);
    game.set("S", "flip_y", true);
    EXPECT_NEAR(top_at(game, above), 0.5, 1e-3);
    game.set("Arm", "position", Vec3{0, 2, 0});
    EXPECT_NEAR(top_at(game, above), 2.5, 1e-3);
    game.set("B", "scale", Vec3{1, 2, 1});
    EXPECT_NEAR(top_at(game, above), 5, 1e-3);
    game.set("B", "suspended", true);
    EXPECT_EQ(top_at(game, above), -99);
    game.set("B", "suspended", false);
    EXPECT_NEAR(top_at(game, above), 5, 1e-3);
    ASSERT_TRUE(game.world.reparent(game["Arm"], game["Other"]));
    EXPECT_EQ(top_at(game, above), -99);
    EXPECT_NEAR(top_at(game, Vec3{9, 9, 0}), 2.5, 1e-3);
    game.world.destroy(game["S"]);
    EXPECT_EQ(top_at(game, Vec3{9, 9, 0}), -99);
}

TEST(Shapes, OneFieldMakesAWholeModelSolid) {
    Game game(node("Level", "StaticBody3D", "mesh_collision = true") +
                  "[Room] parent = @Level root_of = \"room.scn\" [/Room]" +
                  body("Ball", "RigidBody3D", "position = (1, 4, 0)", "type = sphere"),
              {{"room.scn", "$root = @Top\n" + node("Top", "Node3D", "scale = (-8, 1, 8)") +
                                node("Slab", "MeshInstance3D", "mesh = __cube__", "Top")}});
    game.step(tick, 120);
    EXPECT_THAT(game.position("Ball"), IsNear(1, 1));
    game.world.destroy(game["Slab"]);
    game.step(tick, 60);
    EXPECT_LT(game.position("Ball").y, -3) << "it wakes when its floor goes";
}

TEST(Shapes, BadOnesAreWarnedOfWhereTheyAreAndTheRestRuns) {
    for (const auto& [bad, message] : std::map<std::string, std::string>{
             {body("X", "RigidBody3D", "", "size = (1, 0, 1)"), "needs a size above 0"},
             {body("X", "RigidBody3D", "scale = (0, 0, 0)"), "scaled to nothing"},
             {body("X", "RigidBody3D", "", "type = hull points = [(0, 0, 0), (1, 0, 0), (2, 0, 0)]"), "is degenerate"},
             {body("X", "RigidBody3D", "", "type = trimesh source = __cube__"), "its convex hull is used"},
             {body("X", "StaticBody3D", "", "type = trimesh"), "has no mesh"},
             {body("X", "StaticBody3D", "scale = (1, 2, 1)", "type = sphere"),
              "'XShape' is round and can't be scaled unevenly"},
             {body("X", "StaticBody3D", "position = (1e30, 0, 0)"), "too far away"},
             {body("X", "StaticBody3D", "", "type = shpere"), "did you mean 'sphere'?"},
             {body("X", "Area2D", "", "type = polygon points = [(0, 0), (2, 2), (2, 0), (0, 1)]"), "crosses itself"},
             {node("X", "CollisionShape2D", "", "Good"), "under no body or area of its dimension"},
             {node("X", "DistanceJoint3D", "a = @Good b = @Floor min = 5 enabled = false"), "'min_distance' is over"},
             {node("X", "HingeJoint3D", "a = @Good b = @Floor limits_deg = (20, 60) enabled = false"),
              "has to take in 0"},
             {node("X", "CharacterBody2D", ""), "has no CollisionShape2D"},
             {node("X", "RigidBody3D", "linear_velocity = (3e38, 0, 0)"), "has no CollisionShape3D"},
             {node("X", "HingeJoint3D", "a = @Good"), "needs two different 3D bodies"},
             {node("X", "PinJoint2D", "a = @Good b = @Floor"), "needs two different 2D bodies"},
             {node("P", "Node3D", "scale = (1, 3, 1)") + body("X", "RigidBody3D", "", "", "P"),
              "'X' is under a node that is scaled unevenly"}}) {
        Game game(bad + floor_3d + body("Good", "RigidBody3D", "position = (9, 2, 0)"));
        game.step(tick, 90);
        EXPECT_THAT(game.problems(), ElementsAre(AllOf(::testing::ContainsRegex("main.scn:[12]:"), HasSubstr(message))))
            << bad;
        EXPECT_THAT(game.position("Good"), IsNear(9, 0.5));
    }
}

TEST(RigidBody, KeepsItsScaleAndSizeUnderScaledAndMirroredParents) {
    for (const auto& [above, own, height] :
         std::vector<std::tuple<std::string, std::string, float>>{{"(1, 1, 1)", "(3, 2, 3)", 1},
                                                                  {"(2, 2, 2)", "(1, 1, 1)", 1},
                                                                  {"(-2, 2, 2)", "(1, 1, 1)", 1},
                                                                  {"(1, 1, 1)", "(1, -3, 3)", 1.5},
                                                                  {"(2, -2, 2)", "(-1, 0.5, 1)", 0.5}}) {
        const std::string upper = "position = (0, 4, 0) rotation_deg = (0, 40, 0) scale = " + above;
        const std::string lower = "angular_velocity = (0, 1, 0) scale = " + own;
        Game game(formatted("{}{}{}", floor_3d, node("P", "Node3D", upper), body("B", "RigidBody3D", lower, "", "P")));
        const Affine3 start = game.world.world_matrix(game["B"]);
        game.step(tick, 30);
        EXPECT_THAT(game.world.world_matrix(game["B"]).x_axis(),
                    IsWithin(rotate(axis_angle({0, 1, 0}, 0.5f), start.x_axis()), 0.01f))
            << above << own;
        game.step(tick, 120);
        EXPECT_NEAR(game.position("B").y, height, 0.02) << above << own;
        EXPECT_EQ(game.field("B", "scale"), own);
        EXPECT_THAT(game.problems(), IsEmpty());
    }
}

TEST(RigidBody, FollowsItsFieldsAndTheSettings) {
    Game game(floor_3d + body("Ghost", "RigidBody3D", "position = (0, 1, 0) collision_mask = [1]") +
                  body("Rail", "RigidBody3D",
                       "position = (3, 9, 0) lock_y = true lock_rotation_x = true velocity = (0, 5, 1) "
                       "angular_velocity = (1, 0, 0)") +
                  body("Damped", "RigidBody3D",
                       "position = (6, 9, 0) gravity_scale = 0 linear_damping = 1 velocity = (0, 0, 1)") +
                  body("Dense", "RigidBody2D", "position = (900, 0) mass = 0 density = 5 gravity_scale = 0",
                       "width = 200 height = 100") +
                  body("Pixel", "RigidBody2D", "", "type = circle radius = 8"),
              {}, {.threads = 1}, {.physics = {.gravity = {0, -5, 0}, .coefficient = 2, .pixels_per_meter = 100}});
    ASSERT_TRUE(physics::impulse(game.world, game["Dense"], Vec2{50, 0}));
    game.step(tick, 60);
    EXPECT_THAT(vector_of(game, "Ghost", "velocity"), IsNear(0, -10));
    EXPECT_THAT(vector_of(game, "Pixel", "velocity"), IsNear(0, -1000, 0, 0.1f));
    EXPECT_THAT(vector_of(game, "Dense", "velocity"), IsNear(10, 0));
    EXPECT_THAT(game.world.world_matrix(game["Rail"]), IsWithin(Transform3D{{3, 9, 1}}.matrix(), 1e-3f));
    EXPECT_NEAR(vector_of(game, "Damped", "velocity").z, std::exp(-1), 0.01);
}

TEST(RigidBody, FrictionsCombineAsARootAndBallsBounce) {
    Game game(body("Floor", "StaticBody2D", "position = (0, -0.5) friction = 0.8", "width = 99 height = 1") +
              body("Sled", "RigidBody2D", "position = (0, 0.5) friction = 0.2 velocity = (5, 0)") +
              body("Ball", "RigidBody2D",
                   "position = (-9, 0.6) restitution = 0.5 velocity = (0, -0.6) gravity_scale = 0", "type = circle"));
    game.step(tick, 60);
    EXPECT_NEAR(vector_of(game, "Sled", "velocity").x, 5 - 0.4 * 9.81, 0.05);
    EXPECT_NEAR(vector_of(game, "Ball", "velocity").y, 0.3, 0.01);
}

TEST(RigidBody, AFastOneStopsAtAThinWall) {
    for (const std::string_view dimension : {"2D", "3D"}) {
        const auto in = [&](std::string_view numbers) {
            return formatted("({}{})", numbers, dimension == "2D" ? "" : ", 0");
        };
        const auto reached = [&](std::string_view ccd) {
            Game game(body("Wall", formatted("StaticBody{}", dimension), "",
                           dimension == "2D" ? "size = (0.02, 50)" : "size = (0.02, 50, 50)") +
                      body("Shot", formatted("RigidBody{}", dimension),
                           formatted("position = {} velocity = {} gravity_scale = 0 ccd = {}", in("-22, 0"),
                                     in("900, 0"), ccd)) +
                      node("Tail", formatted("CollisionShape{}", dimension), "position = " + in("-1, 0"), "Shot"));
            game.step(tick, 20);
            return game.position("Shot").x;
        };
        EXPECT_NEAR(reached("true"), -0.5, 0.2) << dimension;
        EXPECT_GT(reached("false"), 200) << dimension;
    }
}

const FileMap tiles{{"t.png", png_of({"w"})}, {"t.ptileset", R"(texture = "t.png" tile_size = (1, 1) tiles = [
    { id = 0 atlas = (0, 0) collision = true }, { id = 1 atlas = (0, 0) collision = true collision_shape = { rect = { size = (1, 1) } } },
    { id = 2 atlas = (0, 0) collision = true collision_shape = { polygon = { points = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5)] } } },
    { id = 3 atlas = (0, 0) collision = true one_way = true }, { id = 4 atlas = (0, 0) },
    { id = 5 atlas = (0, 0) collision = true collision_shape = { circle = { radius = 0.25 offset = (0, 0.1) } } }])"}};

std::string map_of(int width, const std::string& cells, std::string_view fields = "") {
    return node("Map", "TileMap2D",
                formatted(R"(tileset = "t.ptileset" collision = true width = {} height = 99 tiles = [{}] {})", width,
                          cells, fields));
}

TEST(TileColliders, HaveTheirShapesAndFollowEdits) {
    Scripted game("Timer.after(1, function() Scene.find('Map'):setTile(0, 0, nil) end)",
                  map_of(5, formatted("0, 2, {}, 4, 5, 0, -1, -1, 0", 2 + (1 << 28))), tiles);
    const auto top = [&](float x) { return top_at(game, Vec2{x, 9}); };
    EXPECT_THAT((std::array{top(0), top(1.25), top(2.25), top(3), top(4)}),
                ::testing::Pointwise(::testing::FloatNear(1e-3), {0.5f, 0.25f, -0.25f, -0.5f, 0.35f}));
    game.step(1);
    EXPECT_NEAR(top(0), -0.5, 1e-3);
    EXPECT_THAT(game.problems(), IsEmpty());
}

TEST(Seams, NothingCatchesOnJoinedTilesOrBoxes) {
    std::string whole, single, boxes, cubes;
    for (int i = 0; i < 60; ++i) {
        whole += "0,";
        single += i % 3 == 0 ? "0," : "1,";
        boxes += body(formatted("F{}", i), "StaticBody2D", formatted("position = ({}, 0)", i));
        cubes += body(formatted("F{}", i), "StaticBody3D", formatted("position = ({}, 0, 0)", i));
    }
    for (const std::string& ground : {map_of(60, whole), map_of(60, single), boxes, cubes}) {
        const bool is_3d = ground == cubes;
        for (const char* shape : {"", is_3d ? "type = sphere" : "type = circle"}) {
            for (const float speed : {1.0f, 7.0f, 28.0f}) {
                Game game(ground + body("B", is_3d ? "RigidBody3D" : "RigidBody2D",
                                        is_3d ? "position = (0.2, 1.2, 0) friction = 0"
                                              : "position = (0.2, 1.2) friction = 0",
                                        shape),
                          tiles);
                game.step(tick, 20);
                ASSERT_TRUE(physics::launch(game.world, game["B"], Vec2{speed, 0}));
                float roughest = 0;
                for (int frame = 0; frame < 110; ++frame) {
                    game.step(tick);
                    roughest = std::max(roughest, distance(vector_of(game, "B", "velocity"), {speed, 0, 0}));
                }
                EXPECT_LT(roughest, speed / 100) << ground.substr(0, 99) << shape << ' ' << speed;
            }
        }
    }
}

TEST(Seams, NorOnAWallOfTiles) {
    std::string cells;
    for (int row = 0; row < 40; ++row) cells += row % 2 == 0 ? "0, 0," : "-1, 0,";
    Game game(map_of(2, cells) + body("B", "RigidBody2D", "position = (2, 0) friction = 0 lock_rotation = true"),
              tiles);
    for (int frame = 0; frame < 120; ++frame) {
        ASSERT_TRUE(physics::impulse(game.world, game["B"], Vec2{-0.5f, 0}));
        game.step(tick);
    }
    EXPECT_THAT(vector_of(game, "B", "velocity"), IsNear(0, -19.62f, 0, 0.1f));
}

TEST(OneWay, HoldsFromAboveAndLetsThroughFromBelow) {
    for (const std::string& platform :
         {map_of(3, "3, 3, 3", "position = (-1, 2.5)"),
          node("P", "StaticBody2D", "position = (0, 2.9)") +
              node("S", "CollisionShape2D", "one_way = true shape = { size = (3, 0.2) }", "P")}) {
        for (const char* type : {"RigidBody2D", "CharacterBody2D"}) {
            for (const auto& [speed, rest] : {std::pair(7.0f, 0.5f), {9.0f, 3.5f}, {25.0f, 3.5f}}) {
                Game game(
                    floor_2d + platform + body("B", type, formatted("position = (0, 0.5) velocity = (0, {})", speed)),
                    tiles);
                game.step(tick, 360);
                EXPECT_THAT(game.position("B"), IsNear(0, rest)) << platform << type << speed;
                if (!physics::drop_through(game.world, game["B"])) continue;
                game.step(tick, 90);
                EXPECT_THAT(game.position("B"), IsNear(0, 0.5));
            }
        }
    }
}

TEST(Platforms, ATweenedOneCarriesAndPushesAtAnyFrameRate) {
    for (const char* type : {"StaticBody3D", "RigidBody3D"}) {
        for (const int rate : {30, 60, 144}) {
            Scripted game(
                "Timer.after(1, function() Movement.move('Lift', { 4, 2, 0 }, 4, 'InOutSine') Movement.move('Ram', { "
                "3, 0, 0 }, 2) end)",
                floor_3d +
                    body("Lift", type, formatted("position = (0, 5, 0) {}", type[0] == 'R' ? "Anchored = true" : ""),
                         "size = (6, 1, 6)") +
                    body("Crate", "RigidBody3D", "position = (1, 6, 0)") +
                    body("Rider", "CharacterBody3D", "position = (-1, 6.5, 0)", "type = capsule") +
                    body("Ram", "StaticBody3D", "position = (0, 0.5, 20)", "size = (1, 1, 9)") +
                    body("Box", "RigidBody3D", "position = (1, 0.5, 18)") +
                    body("Victim", "CharacterBody3D", "position = (1, 0.5, 22)"));
            game.step(1.0 / rate, rate * 3);
            EXPECT_THAT(game.position("Rider") - game.position("Lift"), IsNear(-1, 1.5)) << type << rate;
            game.step(1.0 / rate, rate * 3);
            EXPECT_THAT(game.position("Crate"), IsNear(5, 8, 0, 0.1f)) << type << rate;
            EXPECT_THAT(game.position("Rider"), IsNear(3, 8.5)) << type << rate;
            EXPECT_THAT(game.position("Box"), IsNear(4.2, 0.5, 18, 0.3f));
            EXPECT_THAT(game.position("Victim"), IsNear(4, 0.5, 22));
            ASSERT_TRUE(physics::teleport(game.world, game["Lift"], Vec3{4.5, 7, 0}));
            game.step(1.0 / rate, 9);
            EXPECT_THAT(game.position("Rider"), IsNear(3, 8.5));
        }
    }
}

TEST(Ticks, BodiesAreShownBetweenThemAndFollowTheClock) {
    Game game(body("B", "RigidBody3D", "gravity_scale = 0 velocity = (60, 0, 0)") +
              node("Flag", "Node3D", "position = (0, 1, 0)", "B") +
              body("C", "CharacterBody2D", "gravity_scale = 0 velocity = (60, 0)"));
    game.step(tick / 4, 4);
    for (int frame = 1; frame <= 8; ++frame) {
        game.set("C", "rotation", frame);
        game.step(tick / 4);
        EXPECT_THAT(game.position("Flag"), IsAt(static_cast<float>(frame) / 4, 1, 0));
        EXPECT_THAT(game.position("C"), IsAt(static_cast<float>(frame) / 4, 0, 0));
    }
    EXPECT_THAT(vector_of(game, "B", "position"), IsAt(3, 0, 0));
    game.world.clock().paused = true;
    game.step(1);
    EXPECT_THAT(game.position("B"), IsAt(2, 0, 0));
    game.world.clock() = {.scale = 0.5};
    game.step(tick);
    EXPECT_THAT(game.position("B"), IsAt(2.5, 0, 0));
    ASSERT_TRUE(physics::teleport(game.world, game["B"], Vec3{3.5, 0, 0}));
    game.step(tick / 4);
    EXPECT_THAT(game.position("B"), IsAt(3.5, 0, 0));
}

TEST(Joints, HoldAsTheirKindsSay) {
    const std::string flat = body("A", "StaticBody2D", "") +
                             body("B", "RigidBody2D", "position = (2, 0) linear_damping = 2"),
                      deep = body("A", "StaticBody3D", "") +
                             body("B", "RigidBody3D", "position = (2, 0, 0) linear_damping = 2");
    for (const auto& [type, fields, rest] : std::vector<std::tuple<std::string, std::string, Vec3>>{
             {"PinJoint2D", "anchor_b = (-2, 0)", {0, -2, 0}},
             {"PinJoint2D", "anchor_b = (-2, 0) limits_deg = (-30, 0)", {std::sqrt(3.0f), -1, 0}},
             {"PinJoint2D", "anchor_b = (-2, 0) limits_deg = (0, 90) motor_speed = 1 motor_torque = 99", {0, 2, 0}},
             {"FixedJoint2D", "anchor_a = (2, 0)", {2, 0, 0}},
             {"DistanceJoint2D", "max = 3", {0, -3, 0}},
             {"BallJoint3D", "anchor_b = (-2, 0, 0)", {0, -2, 0}},
             {"FixedJoint3D", "anchor_a = (2, 0, 0)", {2, 0, 0}},
             {"DistanceJoint3D", "min = 2 max = 2", {0, -2, 0}},
             {"HingeJoint3D", "anchor_b = (-2, 0, 0)", {2, 0, 0}},
             {"HingeJoint3D", "anchor_b = (-2, 0, 0) axis = (0, 0, 1)", {0, -2, 0}}}) {
        Game game((type.ends_with("2D") ? flat : deep) + node("J", type, "a = @A b = @B " + fields));
        game.step(tick, 200);
        game.set("B", "friction", 0.1);
        game.step(tick, 300);
        EXPECT_THAT(game.position("B"), IsWithin(rest, 0.1f)) << type << fields;
        game.world.destroy(game[fields.contains("anchor_b") ? "J" : "A"]);
        game.set("B", "solid", false);
        game.step(tick, 90);
        EXPECT_LT(game.position("B").y, rest.y - 3) << type << fields;
        EXPECT_THAT(game.problems(), IsEmpty());
    }
}

TEST(Joints, JoinedBodiesCollideOnlyIfAsked) {
    Game game(body("A", "StaticBody2D", "") + body("B", "RigidBody2D", "position = (0, 1)") +
              node("J", "DistanceJoint2D", "a = @A b = @B max = 3 collision = true"));
    game.step(tick, 90);
    EXPECT_THAT(game.position("B"), IsNear(0, 1));
    game.set("J", "collide_connected", false);
    game.step(tick, 90);
    EXPECT_THAT(game.position("B"), IsNear(0, -3));
}

TEST(Emitters, PushByTheirProfiles) {
    for (const auto& [fields, velocity] :
         std::map<std::string, Vec3>{{"", {4, 0, 0}},
                                     {"falloff = 2", {2, 0, 0}},
                                     {"profile = lift pulse = false duration = 0.5", {0, 2, 0}},
                                     {"profile = current vectors = [(0, 0, 2)] falloff = 0", {0, 0, 16}},
                                     {"profile = vortex", {-1.4f, 0, 4}},
                                     {"profile = custom vectors = [(0, 1, 0), (0, 0, 1)]", {0, 4, 4}},
                                     {"collision_mask = [1]", {}},
                                     {"bodies = false", {}},
                                     {"enabled = false", {}}}) {
        Game game(node("E", "PhysicsForceEmitter3D", "radius = 8 strength = 8000 " + fields) +
                  body("B", "RigidBody3D", "position = (4, 0, 0) gravity_scale = 0 mass = 1000"));
        game.step(tick, 60);
        EXPECT_THAT(vector_of(game, "B", "velocity"), IsWithin(velocity, 0.02f)) << fields;
    }
}

TEST(BoneColliders, KeepAChainOut) {
    for (const bool collides : {true, false}) {
        Game game(node("T", "Skeleton3D", R"(skeleton = "arm.pskel3d" rotation_deg = (0, 0, -90))") +
                      node("Tail", "PhysicsBoneChain3D",
                           formatted("skeleton = @T bone = 2 stiffness = 0 radius = 0.1 collisions = {}", collides)) +
                      body("Table", "BoneCollider3D", "position = (0, -1.1, 0)", "size = (9, 1, 9)"),
                  {{"arm.pskel3d", arm_skeleton}});
        game.step(tick, 400);
        EXPECT_NEAR(game.bone("T", "Hand").y, collides ? -0.5 : -2, 0.03);
        EXPECT_EQ(top_at(game, Vec3{0, 9, 0}), -99);
    }
}

std::string pile(int count) {
    std::string scene = floor_3d + body("Zone", "Area3D", "", "size = (3, 3, 3)") +
                        body("Hero", "CharacterBody3D", "position = (-4, 1, 2) velocity = (1, 0, 0)");
    for (int i = 0; i < count; ++i)
        scene += body(
            formatted("C{}", i), "RigidBody3D",
            formatted("position = ({}, {}, {}) rotation_deg = ({}, 0, 0)", i % 4 + i / 500.0, 1 + i / 16, i / 4 % 4, i),
            "size = (0.6, 0.6, 0.6)");
    return scene + node("Rope", "DistanceJoint3D", "a = @C0 b = @C1") +
           node("Pin", "BallJoint3D", "a = @C2 b = @C3 anchor_a = (1, 0, 0)");
}

TEST(Piles, AreTheSameOnAnyThreadsAndAfterASnapshot) {
    std::set<std::uint64_t> hashes;
    for (const unsigned threads : {1, 4}) {
        Game game(pile(160), {}, {.threads = threads});
        game.step(tick, 70);
        game.world.destroy(game["Rope"]);
        game.world.destroy(game["C9"]);
        game.step(tick * 0.7);
        const World::Snapshot snapshot = game.world.snapshot();
        for (int round = 0; round < 2; ++round) {
            game.step(tick, 600);
            hashes.insert(game.world.hash());
            ASSERT_TRUE(game.world.restore(snapshot));
        }
    }
    EXPECT_EQ(hashes.size(), 1u);
}

TEST(Piles, AsleepTheyChangeNothing) {
    std::string scene = floor_3d;
    for (int i = 0; i < 20; ++i)
        scene += body(formatted("C{}", i), "RigidBody3D", formatted("position = ({}, 1, 0)", 2 * i));
    ChangeList moved;
    Game game(scene);
    game.step(tick, 120);
    game.world.watch<RigidBody3D>(moved, Change::moved | Change::edited);
    EXPECT_EQ(allocations_during([&] { game.step(tick * 0.7, 30); }), 0u);
    EXPECT_TRUE(moved.empty());
}

TEST(Capacities, GoingOverOneIsReported) {
    for (const auto& [limits, setting] : std::vector<std::pair<PhysicsSettings, std::string>>{
             {{.max_bodies = 10}, "max_bodies"}, {{.max_contacts = 4}, "max_contacts"}}) {
        Game game(pile(160), {}, {.threads = 1}, {.physics = limits});
        game.step(tick, 120);
        EXPECT_THAT(game.problems(), Contains(HasSubstr("[physics] " + setting)));
    }
}

TEST(Capacities, AreReadFromTheProject) {
    Diagnostics diagnostics;
    const auto source =
        diagnostics.add_source("p",
                               "[project]\nname = 'A'\nmain_scene = 'a.scn'\n[physics]\ngravity = -3\ncoef = 2\n"
                               "pixels_per_meter = 64\nmax_bodies = 5\nmax_body_pairs = 6\nmax_contacts = 7");
    const PhysicsSettings read = parse_project(source.value(), diagnostics).value_or({}).physics;
    EXPECT_EQ(std::tuple(read.gravity, read.coefficient, read.pixels_per_meter, read.max_bodies, read.max_body_pairs,
                         read.max_contacts),
              std::tuple(Vec3{0, -3, 0}, 2.0f, 64.0f, 5u, 6u, 7u));
}

TEST(Outlines, AreDrawnForAllShapesOrThoseThatAsk) {
    Game game(floor_3d + node("B", "RigidBody3D", "position = (0, 0.5, 0)") +
              node("S", "CollisionShape3D", "debug = true", "B"));
    game.step(tick);
    for (const bool all : {false, true}) {
        std::map<physics::Edge::Of, int> counts;
        physics::trace_edges(game.world, all, [&](const physics::Edge& edge) { ++counts[edge.of]; });
        using enum physics::Edge::Of;
        EXPECT_THAT((std::array{counts[awake], counts[fixed], counts[contact]}),
                    ElementsAre(12, all ? 12 : 0, all ? 1 : 0));
    }
    EXPECT_THAT(draw_list(game.world).canvas.orders[draw::Canvas::screen_debug], ::testing::SizeIs(1));
}

}  // namespace
}  // namespace osier::testing
