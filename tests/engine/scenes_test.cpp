#include <thread>

#include "support/gltf.hpp"
#include "support/lua.hpp"

namespace osier::testing {
namespace {

FileMap levels(FileMap more = {}) {
    more.emplace("next.scn", R"($root = @Next [Next] script = "next.lua" [/Next] [M] root_of = "m.glb" [/M])");
    more.emplace("next.lua", on_start("print(Scene.current(), Scene.root().name, JSON.encode(Scene.arguments()))"));
    more.emplace("m.glb", rigged_model());
    return more;
}

TEST(Scenes, ChangeAtTheEndOfTheFrameWithTheirArguments) {
    Scripted game("", "", levels({{"main.lua", announcing("LateUpdate OnStop") + R"(
        function Update() Clock.pause() Scene.create("Node") Scene.change("next.scn", { door = 2 }) end)"}}));
    game.step(1);
    EXPECT_EQ(output(game), R"(Actor LateUpdate|Actor OnStop|res://next.scn Next {"door":2})");
    EXPECT_FALSE(game.world.find("Actor") || game.world.find("Node"));
    EXPECT_FALSE(game.world.clock().paused);
}

TEST(Scenes, WhatTheOldOneMakesAsItEndsGoesWithIt) {
    Scripted game("", "", levels({{"main.lua", R"(function Start() Scene.change("next.scn", 1) end
        function OnDestroy() Scene.create("Node", nil, { name = "Debris" }) end)"}}));
    game.step(1);
    EXPECT_EQ(output(game), "res://next.scn Next 1");
    EXPECT_FALSE(game.world.find("Debris"));
}

TEST(Scenes, ReloadStartsAfreshWithTheSameArguments) {
    Scripted game(
        "print(me.position.x, Scene.arguments()) me:setPosition(5, 0, 0) Scene.reload(osier.frame() == 0 and 7 or "
        "nil)");
    game.step(1, 2);
    EXPECT_EQ(output(game), "0 nil|0 7|0 7");
}

TEST(Scenes, AChangeThatFailsKeepsTheOldOne) {
    ProjectSettings settings;
    settings.limits.nodes = 6;
    for (const char* scene : {"absent.scn", "bad.scn", "next.scn"}) {
        Scripted game(formatted("Scene.change('{}') wait(1.5) print(Scene.current())", scene), "",
                      levels({{"bad.scn", "[A] [Nod3D/] [/A]"}}), settings);
        game.step(1, 2);
        EXPECT_EQ(output(game), "res://main.scn") << scene;
        EXPECT_THAT(game.problems(), Contains(HasSubstr("error"))) << scene;
    }
}

TEST(Scenes, AutoloadsComeFirstAndOutlastThem) {
    ProjectSettings settings;
    settings.autoload = {"res://score.lua", "res://hud.scn"};
    Scripted game("print(Scene.find('score'):call('add')) Scene.reload()", "",
                  {{"score.lua", "local n function Start() n = 0 end function add() n = n + 1 return n end"},
                   {"hud.scn", R"($root = @Hud [Hud] script = "hud.lua" [/Hud])"},
                   {"hud.lua", announcing("Start OnStop")}},
                  settings);
    game.step(1, 2);
    game.engine.stop();
    EXPECT_EQ(output(game), "Hud Start|1|2|3|Hud OnStop");
}

TEST(Preloads, AreWaitedForByTheNextFrameEvenInAPause) {
    expect_passes(R"(Clock.pause()
        local loading = Scene.preload("next.scn")
        same(loading:state().progress, 0) same(wait(loading), "finished") same(osier.frame(), 1)
        same(loading:state().progress, 1))",
                  "", levels());
}

TEST(Preloads, OfAMissingSceneFail) {
    Scripted game("local loading = Scene.preload('absent.scn') print(wait(loading), loading:state().error)");
    game.step(1, 2);
    EXPECT_THAT(output(game), AllOf(HasSubstr("failed"), HasSubstr("absent.scn")));
}

TEST(Preloads, CanGetOnByEventsAlone) {
    Scripted game(R"(local loading = Scene.preload("next.scn"):onFinished(function() Scene.change("next.scn") end)
        while true do wait() print(loading:state().progress) end)",
                  "", levels());
    take_preloads_from_input(game.world);
    auto& input = game.world.system<Input>();
    game.step(1);
    input.feed({.kind = InputEvent::Kind::load, .value = 0.5f, .text = "res://next.scn"});
    game.step(1);
    EXPECT_EQ(output(game), "0|0.5");
    for (std::vector<InputEvent> events; events.empty() || events.back().value < 1; std::this_thread::yield()) {
        poll_preloads(game.world, events);
        if (!events.empty()) input.feed(events.back());
    }
    game.step(1);
    EXPECT_EQ(output(game), "1|res://next.scn Next null");
}

}  // namespace
}  // namespace osier::testing
