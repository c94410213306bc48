#include "osier/effects/water.hpp"

#include "osier/visual/nodes.hpp"
#include "support/scripted.hpp"

namespace osier::testing {
namespace {

constexpr double tick = 1.0 / 60;

std::string pool(std::string_view fields, std::string_view key = "Pool") {
    return formatted(
        "[{0}] [WaterBody3D] shape = {{ type = cube size = (20, 30, 20) }} flow = (0, 0) wave_scale = 0 buoyancy = 1 "
        "{1} "
        "[/WaterBody3D] [/{0}]\n",
        key, fields);
}

std::string crate(std::string_view key, std::string_view fields, std::string_view size = "(2, 1, 2)") {
    return formatted(
        "[{0}] [RigidBody3D] {1} [/RigidBody3D] [/{0}] [{0}Shape] parent = @{0} [CollisionShape3D] "
        "shape = {{ type = cube size = {2} }} [/CollisionShape3D] [/{0}Shape]\n",
        key, fields, size);
}

float height(const Game& game, std::string_view water, float x) {
    return water_height(game.world, game[water], Vec3{x, 0, 0}).value().value_or(99);
}

TEST(Buoyancy, BodiesRideAsDeepAsTheirDensitySays) {
    Game game(pool("") + crate("Light", "density = 0.25 mass = 900 position = (-5, 3, 0)") +
              crate("Heavy", "density = 0.75 position = (0, -4, 0)") +
              crate("Foam", "density = 0 position = (0, -3, 6)") + crate("Stone", "density = 3 position = (5, 0, 0)") +
              crate("Dry", "density = 0.2 position = (15, 0, 0)"));
    game.step(tick, 180);
    EXPECT_LT(game.position("Stone").y, -5);
    EXPECT_LT(game.position("Dry").y, 2 * game.position("Stone").y);
    game.step(tick, 420);
    EXPECT_NEAR(game.position("Light").y, 0.25, 0.02);
    EXPECT_NEAR(game.position("Heavy").y, -0.25, 0.04);
    EXPECT_NEAR(game.position("Foam").y, 0.5, 0.05);
    game.world.destroy(game["Pool"]);
    game.step(tick, 60);
    EXPECT_LT(game.position("Light").y, -4);
}

TEST(Buoyancy, APlankRightsItselfAndDriftsWithTheFlow) {
    Game game(pool("flow = (0.5, 0) rotation_deg = (0, 90, 0)") +
              crate("Plank", "density = 0.5 rotation_deg = (0, 0, 50)", "(3, 0.3, 1)"));
    game.step(tick, 480);
    EXPECT_GT(game.world.world_matrix(game["Plank"]).y_axis().y, 0.99);
    EXPECT_THAT(game.world.get<RigidBody3D>(game["Plank"])->linear_velocity, IsWithin(Vec3{0, 0, -0.5f}, 0.03f));
}

TEST(Buoyancy, MasksSuspensionAndRoundShapesLeaveBodiesOut) {
    for (const char* fields : {"collision_mask = [2]", "suspended = true",
                               "shape = { type = cylinder radius = 10 half_height = 9 }", "depth = 0.5"}) {
        Game game(pool(fields) + crate("Box", "density = 0.2 collision_layers = [2] position = (8, -1.5, 8)"));
        game.step(tick, 60);
        EXPECT_LT(game.position("Box").y, -6) << fields;
    }
    EXPECT_THAT(Game(pool("shape = { type = cone }")).problems(), ElementsAre(HasSubstr("a cube or a cylinder")));
}

TEST(Buoyancy, In2DTheTopIsTheSurfaceAtAnyScale) {
    ProjectSettings settings;
    settings.physics.pixels_per_meter = 100;
    Game game(
        R"([Pond] [WaterBody2D] shape = { type = quad width = 2000 height = 600 } wave_scale = 0 [/WaterBody2D] [/Pond]
        [Raft] [RigidBody2D] density = 0.5 [/RigidBody2D] [/Raft] [S] parent = @Raft [CollisionShape2D] shape = { type = quad width = 300 height = 100 } [/CollisionShape2D] [/S]
        [Pier] [StaticBody2D] position = (600, 300) [/StaticBody2D] [/Pier] [P] parent = @Pier [CollisionShape2D] shape = { type = quad width = 200 } [/CollisionShape2D] [/P])",
        {}, {.threads = 1}, settings);
    game.step(tick, 600);
    EXPECT_NEAR(game.position("Raft").y, 325, 2);
    EXPECT_THAT(draw_list(game.world).waters.find(0)->shores,
                ElementsAre(::testing::FloatNear(5, 0.01f), ::testing::FloatNear(7, 0.01f)));
}

TEST(Waves, TravelWithTheWindAndCarryBodies) {
    Game game(pool("idle = sine wave_scale = 1 wave_length = 12 wind = (1, 0) wave_speed = 0.2") +
              crate("Buoy", "density = 0.5 lock_x = true", "(0.5, 0.5, 0.5)"));
    EXPECT_NEAR(height(game, "Pool", 3), 0.35 * 1.22, 1e-3);
    EXPECT_NEAR(height(game, "Pool", -9), height(game, "Pool", 3), 1e-3);
    EXPECT_EQ(height(game, "Pool", 11), 99);
    game.step(tick, 60);
    EXPECT_GT(height(game, "Pool", 4.3f), 0.42);
    for (int look = 0; look < 5; ++look) {
        game.step(tick, 100);
        EXPECT_NEAR(game.position("Buoy").y, height(game, "Pool", 0), 0.06);
    }
}

TEST(Links, JoinLevelsAndPushOnlyOnce) {
    const std::string box = crate("Box", "density = 0.5 position = (5, 0, 0)");
    Game game(pool("") + pool("position = (10, 1, 0)", "Upper") + box);
    EXPECT_NEAR(height(game, "Pool", 5), 0.5, 1e-3);
    EXPECT_NEAR(height(game, "Upper", 2), height(game, "Pool", 2), 1e-3);
    EXPECT_NEAR(height(game, "Pool", -1), 0, 1e-3);
    game.step(tick, 480);
    EXPECT_NEAR(game.position("Box").y, 0.5, 0.03);
    game.set("Upper", "wave_transfer", 3);
    EXPECT_NEAR(height(game, "Pool", 5), 0.75, 1e-3);
    game.set("Upper", "link_mask", List{1});
    EXPECT_NEAR(height(game, "Pool", 5), 0, 1e-3);
}

TEST(Links, LeaveTheSurfaceToTheHighestThatMeetsTheBody) {
    const std::string box = crate("Box", "density = 0.5 position = (0, -9, 0)");
    for (const char* other : {"position = (0, -6, 0) flow = (0.3, 0)", "collision_mask = [1]", "suspended = true"}) {
        Game game(pool(other, "First") + pool("") + box);
        game.step(tick, 900);
        EXPECT_NEAR(game.position("Box").y, 0, 0.05) << other;
        EXPECT_EQ(game.position("Box").x > 0.1, std::string_view(other).contains("flow"));
    }
}

TEST(Buoyancy, WithNoneTheWaterStillDrags) {
    Game game(pool("buoyancy = 0 drag = 5") + crate("Box", "position = (0, -2, 0)"));
    game.step(tick, 120);
    EXPECT_THAT(game.position("Box").y, AllOf(::testing::Lt(-3), ::testing::Gt(-5)));
}

TEST(Wakes, ComeFromBodiesAndEmittersAndDieAway) {
    const auto most_ripples = [](const std::string& nodes) {
        Game game(nodes);
        game.step(tick, 70);
        const std::size_t count = draw_list(game.world).waters.find(0)->ripples.size();
        game.step(tick, 600);
        EXPECT_THAT(draw_list(game.world).waters.find(0)->ripples, IsEmpty());
        return count;
    };
    const std::string dropped = crate("Box", "density = 0.5 position = (0, 3, 0)");
    EXPECT_GT(most_ripples(pool("") + dropped), 0);
    EXPECT_EQ(most_ripples(pool("wake_strength = 0") + dropped), 0);
    EXPECT_EQ(most_ripples(pool("") + "[E] [PhysicsForceEmitter3D/] [/E]"), 1);
    EXPECT_EQ(most_ripples(pool("") + "[E] [PhysicsForceEmitter3D] affect_water = false [/PhysicsForceEmitter3D] [/E]"),
              0);
}

TEST(Water, GroupsOfFieldsAndTheScriptCall) {
    Scripted game(
        R"(local pool = Scene.find("Pool") print(Water.heightAt(pool, Vector3(0, 9, 0)), Water.heightAt(pool, Vector3(50, 0, 0))))",
        pool("position = (0, 2.5, 0) optics = { sky_bias = active } visual = { roughness = 0.5 } coastline = { "
             "foam_width = 4 } depth = 8"));
    EXPECT_THAT(game.problems(), IsEmpty());
    EXPECT_THAT(game.printed(), ElementsAre("2.5\tnil"));
    for (const auto& [field, wanted] :
         {std::pair("sky_bias", "0.35"), {"roughness", "0.5"}, {"coast_foam_width", "4"}, {"depth", "8"}})
        EXPECT_EQ(game.field("Pool", field), wanted);
}

}  // namespace
}  // namespace osier::testing
