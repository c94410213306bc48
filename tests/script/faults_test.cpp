#include "support/lua.hpp"

namespace osier::testing {
namespace {

using ::testing::StartsWith;
using Cases = std::initializer_list<std::pair<const char*, const char*>>;

constexpr const char* bystander = R"([Other] script = "other.lua" [/Other])";

ProjectSettings with_limits(double seconds, std::size_t mebibytes) {
    ProjectSettings settings;
    settings.limits.script_seconds = seconds;
    settings.limits.script_bytes = mebibytes << 20;
    return settings;
}

TEST(Faults, GiveTheFileLineAndStackWhateverThePath) {
    for (const std::string& path : {std::string("a.lua"), std::string(49, 'n') + ".lua", std::string(50, 'n') + ".lua",
                                    std::string("очень/длинный/путь/к/сценарию/игрока/герой.lua")}) {
        const std::string node = formatted(R"([A] script = "{}" [/A])", path);
        Scripted game("", node,
                      {{path,
                        "\xEF\xBB\xBFlocal function inner()\r\n  error('no')\r\nend\r\nfunction Start()\r\n  "
                        "inner()\r\nend"}});
        ASSERT_THAT(game.problems(), ElementsAre(path + ":2:3: error: no"));
        EXPECT_THAT(game.engine.diagnostics().all()[0].text(),
                    AllOf(HasSubstr(path + ":2: in 'inner'"), HasSubstr(path + ":5:")));
        EXPECT_THAT(Scripted("", node, {{path, "\r\n\r\nx = = 1"}}).problems(),
                    ElementsAre(path + ":3:1: error: unexpected symbol near '='"));
    }
}

TEST(Faults, PointAtTheAuthorsLine) {
    for (const auto& [source, problem] :
         Cases{{"\nerror({ message = 'told' })", "main.lua:2:1: error: told"},
               {"\nerror()", "main.lua:2:1: error: the script raised a nil value"},
               {"#!/bin/lua\nTimer.after('soon', print)", "main.lua:2:1: error: Timer.after: 'delay'"},
               {"\nScene.self().positon = 1", "main.lua:2:1: error: "},
               {"\ntable.sort({ 1, 'a' })", "main.lua:2:1: error: attempt to compare"},
               {"\nsetmetatable(1, {})", "main.lua:2:1: error: bad argument #1 to 'setmetatable'"},
               {"\nnext(nil)", "main.lua:2:1: error: bad argument #1 to 'next'"},
               {"function Start() wait()\nerror('late') end", "main.lua:2:1: error: late"},
               {"coroutine.wrap(function()\nerror('inside') end)()", "main.lua:2:1: error: inside"},
               {"require('module')", "module.lua:3:1: error: deep"},
               {"local function f()\nreturn 1 + f() end f()", "main.lua:2:1: error: stack overflow"},
               {"wait(1)", "main.lua:1:1: error: a script cannot wait at its top level"},
               {"return 5", "main.lua:1:1: error: a script returns a table"}}) {
        Scripted game("", "", {{"main.lua", source}, {"module.lua", "\n\nerror('deep')"}});
        game.step(1, 2);
        EXPECT_THAT(game.problems(), ElementsAre(StartsWith(problem))) << source;
    }
}

TEST(Faults, AMissingFileIsAWarningAtItsNode) {
    EXPECT_THAT(Scripted("", R"([A] script = "absent.lua" [/A])").problems(),
                ElementsAre(AllOf(StartsWith("main.scn:2:"), HasSubstr("warning"), HasSubstr("absent.lua"))));
}

TEST(Faults, DisableOneScriptAndReleaseWhatItOwned) {
    Scripted game("", bystander,
                  {{"main.lua", announcing("Update OnDestroy") + R"(
                    function Start()
                        Tween.move("Actor", { 9, 0, 0 }, 1) Timer.every(0.1, print) Events.on("e", print)
                        Events.emit("e") error("no")
                    end)"},
                   {"other.lua", "function Update() print('on', Scene.find('Actor'):call('Start')) end"}});
    game.step(1, 2);
    game.engine.stop();
    EXPECT_EQ(output(game), "on|on");
    EXPECT_THAT(game.position("Actor"), IsAt(0, 0, 0));
    EXPECT_EQ(game.problems().size(), 1);
}

TEST(Faults, EndlessCallsBetweenScriptsAreAnError) {
    for (const char* body : {"me:call('Start')", "Scene.create('Node', me, { script = 'main.lua' })"})
        EXPECT_THAT(Scripted(body).problems(),
                    ElementsAre(AllOf(StartsWith("main.lua:1:"), HasSubstr("stack overflow"))));
}

/// Each calls `run`, and tries to outlast being stopped.
constexpr std::array shelters{
    "run()",
    "while true do pcall(run) end",
    "while true do xpcall(run, run) end",
    "while true do coroutine.resume(coroutine.create(run)) end",
    "while true do pcall(coroutine.wrap(function() local _ <close> = closing run() end)) end",
    "pcall(function() local _ <close> = closing run() end)",
    ("local c = coroutine.create(function() local _ <close> = closing coroutine.yield() end) "
     "coroutine.resume(c) coroutine.close(c)"),
    "pcall(table.sort, { 1, 2 }, run)",
    "pcall(string.gsub, 'a', 'a', run)",
    "pcall(print, setmetatable({}, { __tostring = run }))",
    "wait() run()",
    "Timer.after(0, run) wait(9)",
    "Scene.find('Other'):call('relay', run) wait(9)",
};

void expect_stopped(std::string_view runaway, const ProjectSettings& settings, const char* setting) {
    for (const char* shelter : shelters) {
        Scripted game(formatted("local function run() {} end local closing = setmetatable({{}}, {{ __close = run }}) "
                                "{} print('escaped')",
                                runaway, shelter),
                      bystander, {{"other.lua", R"(function relay(work) work() end
                          function LateUpdate() collectgarbage() print(collectgarbage("count") < 1024) end)"}},
                      settings);
        game.step(1, 2);
        EXPECT_EQ(output(game), "true|true") << shelter;
        EXPECT_THAT(game.problems(), ElementsAre(AllOf(StartsWith("main.lua:1:"), HasSubstr(setting)))) << shelter;
    }
}

TEST(Limits, StopAnEndlessLoop) { expect_stopped("while true do end", with_limits(0.2, 64), "max_script_seconds"); }

TEST(Limits, StopRunawayAllocationAndGetTheMemoryBack) {
    for (const char* runaway : {"hoard = {} while true do hoard = { hoard, ('x'):rep(999) } end",
                                "local text = 'x' while true do text = text .. text end"})
        expect_stopped(runaway, with_limits(60, 2), "max_script_heap_mib");
}

TEST(Limits, StopALoopThatKeepsCallingTheEngine) {
    Scripted slow("while true do me:setPosition(1, 2, 3) pcall(Scene.find, 'A') end", "", {}, with_limits(0.2, 64));
    EXPECT_THAT(slow.problems(), ElementsAre(HasSubstr("max_script_seconds")));
    Scripted big("local all = {} while true do all[#all + 1] = me:children() end", "", {}, with_limits(60, 2));
    EXPECT_THAT(big.problems(), ElementsAre(HasSubstr("max_script_heap_mib")));
}

TEST(Limits, StopAScriptThatStartsRunawaysWithoutEnd) {
    Scripted game("while true do Scene.create('Node', me, { script = 's.lua' }) end", "",
                  {{"s.lua", "while true do end"}}, with_limits(0.02, 64));
    EXPECT_THAT(game.problems(), Contains(AllOf(StartsWith("main.lua:1:"), HasSubstr("max_script_seconds"))));
}

TEST(Limits, DoNotCountGarbage) {
    expect_passes("for i = 1, 200 do local _ = ('x'):rep(100000 + i) end", "", {}, with_limits(60, 2));
}

TEST(Mistakes, ThatWouldPassForDefaultsAreReported) {
    for (const auto& [body, problem] : std::initializer_list<std::array<const char*, 2>>{
             {"Tween.move(me, {1, 0, 0}, 1, Ease.OutCubc)", "there is no Ease.OutCubc; did you mean 'OutCubic'?"},
             {"me.rotation = {0, 0, 0, 0}", "isn't zero"},
             {"me.rotation = Quaternion(0, 0, 0, 0)", "isn't zero"},
             {"me.position = {1, 2}", "not a list of 2"},
             {"instance.clone('Nobody')", "instance.clone: 'source' takes a node"},
             {"Animation.play(me, { name = 'A', duration = 1 }, { mask = {'Nope'} })", "the mask matches no track"},
             {R"(local keys = {{ time = 0, value = {0, 0, 0} }}
                 Animation.register(me, { name = 'A', duration = 1, tracks = {{ target = 'Position', keys = keys }, { target = 'position', keys = keys }} }))",
              "the same target"}})
        EXPECT_THAT(Scripted(body).problems(), ElementsAre(HasSubstr(problem))) << body;
}

}  // namespace
}  // namespace osier::testing
