#include "languages/polyglot.hpp"

namespace osier::testing {
namespace {

TEST(Lua, PlaysTheScenario) { expect_the_scenario_from("scenario.lua"); }

TEST(Lua, LivesAsEveryScriptDoes) {
    expect_the_life_of_a_script("a.lua", R"(count = 0
function Start() count = count + 1 print("old", count) Timer.every(1, function() print("timer") end) end
function twice(x) return 2 * x end
function Update()
  BODY
end)",
                                "", "Tween.move(nil, 5)", "x = = 1");
}

}  // namespace
}  // namespace osier::testing
