#include "support/lua.hpp"

namespace osier::testing {
namespace {

constexpr double tick = 1.0 / 60;

/// B is under A, and C beside it; each runs `s.lua`.
constexpr const char* trio = R"([A] script = "s.lua" [Node3D/] [/A] [B] parent = @A script = "s.lua" [Node3D/] [/B]
    [C] script = "s.lua" [Node3D/] [/C])";

TEST(Lifecycle, RunsEveryHookInEitherSpelling) {
    for (const std::string hooks :
         {"OnCreate OnEnable Start FixedUpdate Update LateUpdate OnDisable OnDestroy OnStop",
          "on_create on_enable on_start fixed_update update late_update on_disable on_destroy on_stop"}) {
        Scripted game(
            "", "",
            {{"main.lua", "local hooks = {} for hook in ('" + hooks +
                              "'):gmatch('%S+') do hooks[hook] = function() print(hook) end end return hooks"}});
        game.step(tick);
        game.engine.stop();
        game.step(tick);
        std::string ran = output(game);
        std::ranges::replace(ran, '|', ' ');
        EXPECT_EQ(ran, hooks);
    }
}

TEST(Lifecycle, TheCapitalisedHookWins) {
    Scripted game("", "", {{"main.lua", announcing("Start on_start")}});
    EXPECT_EQ(output(game), "Actor Start");
}

TEST(Lifecycle, AllScriptsPassEachStageBeforeTheNext) {
    Scripted game("", trio, {{"s.lua", announcing("OnCreate OnEnable Start Update LateUpdate")}});
    EXPECT_EQ(output(game),
              "A OnCreate|B OnCreate|C OnCreate|A OnEnable|B OnEnable|C OnEnable|A Start|B Start|C Start");
    game.step(tick);
    EXPECT_EQ(output(game), "A Update|B Update|C Update|A LateUpdate|B LateUpdate|C LateUpdate");
}

TEST(Lifecycle, UpdatesKeepTreeOrderAfterSpawnsAndReparents) {
    Scripted game(R"(Scene.create("Node", "A", { name = "D", script = "s.lua" })
        wait(1.5) Scene.find("A"):reparent("C"))",
                  trio, {{"s.lua", announcing("Update")}});
    game.step(1);
    EXPECT_EQ(output(game), "A Update|B Update|D Update|C Update");
    game.step(1);
    EXPECT_EQ(output(game), "C Update|A Update|B Update|D Update");
}

TEST(Lifecycle, ScriptsStartAndStopAsANodesListChanges) {
    Scripted game("Scene.find('A').script = { 'b.lua', 'a.lua' } wait(1.5) Scene.find('A').script = 'a.lua'",
                  "[A] [/A]", {{"a.lua", announcing("Start OnStop")}, {"b.lua", announcing("OnCreate OnDestroy")}});
    game.step(1);
    EXPECT_EQ(output(game), "A OnCreate|A Start");
    game.step(1);
    EXPECT_EQ(output(game), "A OnDestroy");
}

TEST(Lifecycle, AScriptCanTurnItselfOffForGood) {
    Scripted game("", "", {{"main.lua", announcing("Update OnDisable") + R"(
        function Start() Timer.after(0, print) rustic.set_enabled(false) Timer.after(0, print) end)"}});
    game.step(tick, 3);
    EXPECT_THAT(game.printed(), ElementsAre("Actor\tOnDisable"));
}

TEST(Lifecycle, EachScriptHasItsOwnGlobalsAndVariables) {
    Scripted game("print(count)", R"([A] script = "s.lua" script_vars = { step = 2, friend = @B } [/A]
        [B] script = "s.lua" script_vars = { step = 5, friend = @A } [/B])",
                  {{"s.lua", R"(function Update()
                      count = (count or 0) + rustic.get_property("step")
                      print(count, Scene.self():getVar("friend").name) end)"}});
    game.step(tick, 2);
    EXPECT_EQ(output(game), "nil|2 B|5 A|4 B|10 A");
}

TEST(Lifecycle, UpdateFollowsItsNodesClockAndTicksFollowTheScenes) {
    Scripted game("wait(0.15) Clock.timeScale(0.5) wait(0.01) Clock.pause()",
                  R"([Slow] script = "s.lua" [Node] time_scale = 0.5 [/Node] [/Slow]
           [Menu] script = "s.lua" [Node] ignore_pause = true [/Node] [/Menu])",
                  {{"s.lua", R"(local ticks = 0
            function FixedUpdate(dt) assert(dt == 1 / 60) ticks = ticks + 1 end
            function Update(dt) assert(osier.realDelta() > 0.09) print(ticks, dt > 0 and dt or 0) ticks = 0 end)"}});
    game.step(0.1);
    EXPECT_EQ(output(game), "6 0.05|6 0.1");
    game.step(0.1);
    EXPECT_THAT(output(game), ::testing::StartsWith("6 0.025|6 "));
    game.step(0.1);
    EXPECT_THAT(output(game), ::testing::StartsWith("3 0|3 0."));
    game.step(0.1);
    EXPECT_THAT(output(game), ::testing::StartsWith("0 0|0 0."));
    EXPECT_THAT(game.problems(), IsEmpty());
}

TEST(Lifecycle, ALongFrameHasAtMostEightTicks) {
    Scripted game("", "", {{"main.lua", announcing("FixedUpdate")}});
    game.step(10);
    EXPECT_EQ(game.printed().size(), 8);
}

TEST(Lifecycle, ASuspendedSubtreeStopsUntilItIsCleared) {
    Scripted game("", trio, {{"s.lua", announcing("Update") + R"(
        function Start() Timer.after(0.5, function() print(name, "timer") end) end)"}});
    game.set("A", "suspended", true);
    game.step(1);
    EXPECT_EQ(output(game), "C timer|C Update");
    game.set("A", "suspended", false);
    game.step(1);
    EXPECT_EQ(output(game), "A timer|B timer|A Update|B Update|C Update");
}

TEST(Destroying, AnyHookMayDestroyAnything) {
    for (const auto& [of_b, printed] : std::initializer_list<std::pair<std::string, const char*>>{
             {"function Update() me:destroy() print(me:isValid()) end", "A Update|B OnStop|false|C Update"},
             {"function Update() me:parent():destroy() end", "A Update|A OnStop|B OnStop|C Update"},
             {"function Update() Scene.find('C'):destroy() end", "A Update|C OnStop"},
             {"function OnCreate() me:parent():destroy() end", "A OnStop|B OnStop|C Update"},
             {"function Start() me:destroy() end function OnDestroy() me:destroy() end", "B OnStop|A Update|C Update"},
             {"function Start() me:destroy() end function OnDestroy() me:parent():destroy() end",
              "A OnStop|B OnStop|C Update"}}) {
        const std::string script = announcing("Update OnStop") + " local me = Scene.self() if name == 'B' then ";
        Scripted game("", trio, {{"s.lua", formatted("{}{} end", script, of_b)}});
        game.step(tick);
        EXPECT_EQ(output(game), printed) << of_b;
        EXPECT_THAT(game.problems(), IsEmpty());
    }
}

TEST(Destroying, ALastHookCanSaveANodeOrDoomOne) {
    Scripted game("Scene.find('A'):destroy()", trio, {{"s.lua", announcing("Update OnStop") + R"(
        if name == "A" then function OnDestroy() Scene.find("B"):reparent() Scene.find("C"):reparent("A") end end)"}});
    game.step(tick);
    EXPECT_EQ(output(game), "A OnStop|C OnStop|B Update");
}

TEST(Destroying, EndsEvenIfEachLastHookMakesAnother) {
    expect_passes(R"(local nest = Scene.create("Node", nil, { name = "Nest" })
        Scene.create("Node", nest, { script = "s.lua" })
        nest:destroy()
        same(Scene.query({ name = "Node" }), {}))",
                  "", {{"s.lua", "function OnDestroy() Scene.create('Node', 'Nest', { script = 's.lua' }) end"}});
}

TEST(Waiting, EndsOnADelayAnOperationAnEventOrASignal) {
    expect_passes(R"(
        wait(0.25) same(osier.frame(), 3)
        wait() same(osier.frame(), 4)
        local move = Tween.move(me, { 1, 0, 0 }, 0.2)
        same(wait(move), "finished") same(me.position, { 1, 0, 0 })
        same(wait(move), "finished")
        local long = Timer.after(99, print)
        Timer.after(0, function() long:cancel() end)
        same(wait(long), "cancelled")
        Timer.after(0, function() Events.emit("go", { 1, "a" }) end)
        same({ wait("go") }, { 1, "a" })
        Timer.after(0, function() Events.emit("hit", { 7 }, me) end)
        same(wait(me, "hit"), 7)
        for _, bad in ipairs({ -1, 0 / 0, math.huge, true }) do raises("wait: 'what'", wait, bad) end
        raises("wait: it cannot", string.gsub, "a", "a", function() wait() end))");
}

TEST(Waiting, WorksInCallbacksCoroutinesAndProtectedCalls) {
    expect_passes(R"(
        local log = {}
        Timer.after(0.1, function() wait(0.3) log[#log + 1] = "timer" end)
        coroutine.wrap(function() wait(0.2) log[#log + 1] = "coroutine" end)()
        local closed = coroutine.create(function() wait(0.1) log[#log + 1] = "closed" end)
        coroutine.resume(closed) coroutine.close(closed)
        assert(pcall(wait, 1))
        same(log, { "coroutine", "timer" }))");
}

TEST(Waiting, NeverEndsForAScriptThatHasStopped) {
    Scripted game("wait(0.5) Scene.find('A'):destroy()", trio,
                  {{"s.lua", on_start("local name = me.name wait(2) print(name)")}});
    game.step(1, 3);
    EXPECT_EQ(output(game), "C");
}

TEST(Modules, LoadOnceAndKeepTheirGlobals) {
    expect_passes(R"(
        local tools = require("lib.tools")
        assert(tools == require("lib/tools") and tools == require("res://lib/tools.lua") and secret == nil)
        same(require("empty"), true)
        raises("res://ring.lua requires itself", require, "ring")
        raises("res://absent.lua", require, "absent")
        for _ = 1, 2 do raises("res://fails.lua:2: no", require, "fails") end
        raises("under res://", require, "user://a.lua")
        raises("require", require, "../outside.lua")
        raises("'name' takes a string", require, 1))",
                  "",
                  {{"lib/tools.lua", "secret = 1 return {}"},
                   {"empty.lua", ""},
                   {"ring.lua", "return require('ring')"},
                   {"fails.lua", "\nerror('no')"}});
}

TEST(Clips, EventsReachScripts) {
    Scripted game("", R"([P] [AnimationPlayer] animation = "a.panim" playback = once bindings = { T = @Actor }
        [/AnimationPlayer] [/P])",
                  {{"a.panim", clip("T = Node3D", {{"1", R"(emit_signal = { name = "boom", params = [2] }
                        @T {
                            set_var = { name = "hp", value = 4 }
                            call_method = { name = "hit", params = [@T, "hard"] }
                        })"}})},
                   {"main.lua", R"(function Start() Events.on("boom", print) end
                        function hit(node, how) print(node.name, how, node:getVar("hp")) end)"}});
    game.step(1, 2);
    EXPECT_EQ(output(game), "2|Actor hard 4");
}

TEST(Snapshots, BringBackScriptsWithTheirTimersAndListeners) {
    Scripted game(R"(Timer.every(1, function() Events.emit("beat") end)
        Timer.after(2, function() Scene.find("A"):destroy() Scene.create("Node", nil, { script = "s.lua" }) end))",
                  trio, {{"s.lua", announcing("Update OnStop") + R"(
                      function Start() Events.on("beat", function() print(name, math.random(1000)) end) end)"}});
    game.step(1);
    const World::Snapshot snapshot = game.world.snapshot();
    const auto play = [&] {
        std::ignore = game.printed();
        game.step(1, 3);
        return std::pair(output(game), game.world.hash());
    };
    const auto first = play();
    EXPECT_THAT(first.first, AllOf(HasSubstr("B OnStop"), HasSubstr("Node Update")));
    ASSERT_TRUE(game.world.restore(snapshot));
    EXPECT_EQ(play(), first);
}

TEST(ClipEvents, AMethodSeesTheVariablesOfItsOwnMoment) {
    for (const int frames : {1, 8}) {
        Scripted game(
            "",
            R"([P] [AnimationPlayer] animation = "a.panim" playback = once bindings = { T = @Actor } [/AnimationPlayer] [/P])",
            {{"main.lua", "return { hit = function() print(Scene.self():getVar('hp')) end }"},
             {"a.panim",
              clip("T = Node3D",
                   {{"1", "@T {\nset_var = { name = \"hp\", value = 5 }\ncall_method = { name = \"hit\" }\n}"},
                    {"2", "@T { set_var = { name = \"hp\", value = 9 } }"}})}});
        game.step(0.4 / frames, frames);
        EXPECT_THAT(game.printed(), ElementsAre("5"));
    }
}

}  // namespace
}  // namespace osier::testing
