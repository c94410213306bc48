#include "support/scripted.hpp"

namespace osier::testing {
namespace {

constexpr const char* cameras = R"(
    [Eye] [Camera3D] active = true position = (1, 2, 3) rotation_deg = (0, 90, 0) perspective_fov_y_degrees = 90 [/Camera3D] [/Eye]
    [Plan] [Camera3D] projection = orthographic orthographic_size = 8 [/Camera3D] [/Plan])";

TEST(CameraApi, ConvertsBetweenTheWorldAndTheWindow) {
    for (const auto& [expression, wanted] :
         std::map<std::string, Vec3>{{"Camera.worldToScreen{-3, 4, -1}", {600, 100, 0}},
                                     {"Camera.worldToScreen{9, 2, 3} or {x = -1, y = -1}", {-1, -1, 0}},
                                     {"Camera.worldToScreen({2, 2, -5}, 'Plan')", {500, 100, 0}},
                                     {"Camera.screenToWorld({600, 100}, 4)", {-3, 4, -1}},
                                     {"Camera.screenToWorld({500, 100}, 5, 'Plan')", {2, 2, -5}},
                                     {"Camera.ray{400, 0}.origin", {1, 2, 3}},
                                     {"Camera.ray{400, 0}.direction", {-0.7071f, 0.7071f, 0}},
                                     {"Camera.ray({0, 0}, 'Plan').origin", {-8, 4, 0}},
                                     {"Camera.ray({0, 0}, 'Plan').direction", {0, 0, -1}}}) {
        Scripted game(formatted("Timer.after(0, function() local v = {} "
                                "me.position = {{v.x, v.y, {}}} end)",
                                expression, expression.contains("ToScreen") ? "0" : "v.z"),
                      cameras);
        game.world.system<Shell>().window.size = {800, 400};
        game.step(1);
        EXPECT_THAT(game.position("Actor"), IsWithin(wanted, 1e-3f)) << expression;
        EXPECT_THAT(game.problems(), IsEmpty()) << expression;
    }
}

TEST(CameraApi, ActionsMoveTheActiveCameraUnlessGivenOne) {
    for (const auto& [calls, halfway] : std::map<std::string, std::string>{
             {"Camera.moveTo({5, 2, 3}, 2) Camera.zoom(1, 2)", "3 1.5"},
             {"Camera.moveTo(Camera.current(), {5, 2, 3}, 2, 'InQuad') Camera.fov('Eye', 1, 2, 'InQuad')", "2 1.75"},
             {"Camera.transition('Eye', {5, 2, 3}, {0, 0, 0, 1}, 1, 2)", "3 1.5"},
             {"Game.setCurrentCamera('Plan') Camera.moveTo({5, 2, 3}, 2)", "1 2"}}) {
        Scripted game(calls, cameras);
        game.set("Eye", "fov", 2);
        game.step(1);
        EXPECT_EQ(game.field("Eye", "position.x") + ' ' + game.field("Eye", "fov"), halfway) << calls;
        EXPECT_THAT(game.problems(), IsEmpty()) << calls;
    }
    Scripted none("print(pcall(Camera.current)) print(pcall(Camera.zoom, 1, 1))");
    EXPECT_THAT(none.printed(), ElementsAre(HasSubstr("no active camera"), HasSubstr("no active camera")));
}

}  // namespace
}  // namespace osier::testing
