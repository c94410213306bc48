#include "languages/polyglot.hpp"

namespace osier::testing {
namespace {

const std::string javascript_life = R"(let count = 0;
globalThis.behavior = {
  Start() { print("old", ++count); Timer.every(1, () => print("timer")); },
  twice: (x) => 2 * x,
  Update() {
    BODY
  },
};)";

std::string page_of(const std::string& script) {
    return "<!doctype html>\n<html><body>\n<script>\n" + script + "\n</script></body></html>\n";
}

TEST(JavaScript, PlaysTheScenario) { expect_the_scenario_from("scenario.js"); }
TEST(Html, PlaysTheScenario) { expect_the_scenario_from("scenario.html"); }

TEST(JavaScript, LivesAsEveryScriptDoes) {
    expect_the_life_of_a_script("a.js", javascript_life, "", "Tween.move(null, 5);", "let = = 1;");
}

TEST(Html, LivesAsEveryScriptDoes) {
    expect_the_life_of_a_script("a.html", page_of(javascript_life), "", "missing();", "let = = 1;");
}

TEST(JavaScript, IsStoppedAtItsLimits) {
    expect_to_be_stopped(
        "a.js", "function Update() { for (;;) try { for (;;); } catch {} }",
        "function Update() { const all = []; for (;;) try { all.push(new Array(1e5).fill(1)); } catch {} }");
}

TEST(JavaScript, ReportsEndlessRecursionAndEndlessPromises) {
    ProjectSettings settings;
    settings.limits.script_seconds = 0.2;
    Polyglot game(
        {"a.js", "b.js"},
        {{"a.js", "function Start() { Start(); }"}, {"b.js", "function Start() { Promise.resolve().then(Start); }"}},
        "", settings);
    EXPECT_THAT(game.problems(), ElementsAre(HasSubstr("stack overflow"), HasSubstr("max_script_seconds")));
}

TEST(JavaScript, AwaitsAndRequires) {
    Polyglot game({"a.js"}, {{"lib/util.js", "exports.half = require('./inner').half;"},
                             {"lib/inner.js", "module.exports = { half: (x) => x / 2 };"},
                             {"a.js", R"(const util = require("lib/util");
        async function Start() {
          await wait(1);
          const status = await wait(Movement.move(null, Vector3(1, 2, 3).mul(2).sub([0, 1, 0]), 1));
          console.log(status, util.half(Scene.self().position.y), { a: [1] });
          throw new RangeError("late");
        })"}});
    game.step(1, 2);
    EXPECT_THAT(game.printed(), ElementsAre("finished\t1.5\t{\"a\":[1]}"));
    EXPECT_THAT(game.problems(), ElementsAre(AllOf(HasSubstr("a.js:6:"), HasSubstr("RangeError: late"))));
}

TEST(JavaScript, MultipliesRotationsAsRotations) {
    Polyglot game({"a.js"}, {{"a.js", R"(const half = Quaternion(0, 1, 0, 0);
        print(half.mul(half).w, half.mul([1, 0, 0]).x, half.mul(2).y);)"}});
    EXPECT_THAT(game.printed(), ElementsAre("-1\t-1\t2"));
}

TEST(JavaScript, ExplainsWhatItCannotDo) {
    for (const auto& [source, said] : {std::pair("const a = []; a.push(a); Events.emit('x', a);", "deep"),
                                       {"Tween.mov();", "did you mean 'move'"},
                                       {"Scene.self().positon = [1, 2, 3];", "did you mean 'position'"},
                                       {"require('nothing');", "nothing.js"}}) {
        Polyglot game({"a.js"}, {{"a.js", source}});
        EXPECT_THAT(game.problems(), ElementsAre(AllOf(HasSubstr("a.js:1:"), HasSubstr(said))));
    }
}

TEST(Html, RunsItsScriptsInOrderAndNothingElse) {
    Polyglot game({"ui/a.html"}, {{"ui/b.js", "print('b', first);"}, {"ui/a.html", R"(<!DOCTYPE html>
        <!-- <script>print("comment")</script> -->
        <SCRIPT>var first = "<b>"; print("a");</SCRIPT>
        <script type="application/json">{ not: code </script>
        <script src='b.js'></script>)"}});
    EXPECT_THAT(game.problems(), IsEmpty());
    EXPECT_THAT(game.printed(), ElementsAre("a", "b\t<b>"));
    game.save("ui/b.js", "print('new');");
    EXPECT_THAT(game.printed(), ElementsAre("a", "new"));
}

}  // namespace
}  // namespace osier::testing
