#include "languages/polyglot.hpp"
#include "osier/script/sdk.hpp"

namespace osier::testing {
namespace {

bool has_luau() {
    return std::ranges::any_of(report_languages(),
                               [](const LanguageReport& own) { return own.name == "Luau" && own.found; });
}

struct Luau : ::testing::Test {
    void SetUp() override {
        if (!has_luau()) GTEST_SKIP() << "Luau is not installed";
    }
};

TEST(WithoutLuau, AScriptIsToldWhatToInstallAndIsNotRunAsLua) {
    if (has_luau()) GTEST_SKIP() << "Luau is installed";
    Polyglot game({"a.luau"}, {{"a.luau", "print('ran')"}});
    EXPECT_THAT(game.problems(), ElementsAre(HasSubstr("install Luau")));
    EXPECT_THAT(game.printed(), IsEmpty());
}

TEST_F(Luau, PlaysTheScenario) { expect_the_scenario_from("scenario.luau"); }

TEST_F(Luau, LivesAsEveryScriptDoes) {
    expect_the_life_of_a_script("a.luau", R"(local count: number = 0
function Start() count += 1 print("old", count) Timer.every(1, function() print("timer") end) end
function twice(x: number): number return 2 * x end
function Update()
  BODY
end)",
                                "", "Tween.move(nil, 5)", "x = = 1");
}

TEST_F(Luau, IsStoppedAtItsLimits) {
    expect_to_be_stopped("a.luau", "function Update() while true do pcall(function() while true do end end) end end",
                         "function Update() local t = {} while true do pcall(function() t[#t + 1] = string.rep('x', "
                         "1e6) .. #t end) end end");
}

TEST_F(Luau, WaitsAndRequires) {
    Polyglot game({"a.luau"}, {{"lib/util.luau", "return { half = function(x) return x / 2 end }"},
                               {"a.luau", R"(local util = require("lib.util")
        function Start()
          wait(1)
          print(wait(Movement.move(nil, Vector3(1, 2, 3) * 2 - { 0, 1, 0 }, 1)), util.half(Scene.self().position.y), os)
          error("late")
        end)"}});
    game.step(1, 2);
    EXPECT_THAT(game.printed(), ElementsAre("finished\t1.5\tnil"));
    EXPECT_THAT(game.problems(), ElementsAre(AllOf(HasSubstr("a.luau:5:"), HasSubstr("error: late"))));
}

TEST_F(Luau, RefusesATableThatHoldsItself) {
    Polyglot game({"a.luau"}, {{"a.luau", "local t = { print } t[2] = t\nEvents.emit('x', t)"}});
    EXPECT_THAT(game.problems(), ElementsAre(AllOf(HasSubstr("a.luau:2:"), HasSubstr("holds itself"))));
}

}  // namespace
}  // namespace osier::testing
