#include "languages/polyglot.hpp"

#include <thread>

namespace osier::testing {
namespace {

TEST(Python, PlaysTheScenario) { expect_the_scenario_from("scenario.py"); }

TEST(Python, LivesAsEveryScriptDoes) {
    expect_the_life_of_a_script("a.py", R"(from osier import Timer, Tween, run
count = 0
def start():
    global count
    count += 1
    print("old", count, sep="\t")
    Timer.every(1, lambda: print("timer"))
def update(dt):
    BODY
run({"on_start": start, "update": update, "twice": lambda x: 2 * x})
)",
                                "pass", "Tween.move(None, 5)", "x = = 1");
}

TEST(Python, AwaitsAndImports) {
    Polyglot game({"a.py"}, {{"lib/util.py", "import fractions\ndef half(x): return float(fractions.Fraction(x) / 2)"},
                             {"a.py", R"(from rustic import Movement, Scene, Vector3, wait
from lib import util
async def on_start():
    await wait(1)
    status = await wait(Movement.move(None, Vector3(1, 2, 3) * 2 - [0, 1, 0], 1))
    print(status, util.half(Scene.self().position.y))
    raise ValueError("late")
)"}});
    game.step(1, 2);
    EXPECT_THAT(game.printed(), ElementsAre("finished 1.5"));
    EXPECT_THAT(game.problems(), ElementsAre(AllOf(HasSubstr("a.py:7:"), HasSubstr("ValueError: late"))));
}

TEST(Python, ExplainsWhatItCannotDo) {
    for (const auto& [line, said] : {std::pair("a = []; a.append(a); Events.emit('x', a)", "deep"),
                                     {"Tween.mov()", "did you mean 'move'"},
                                     {"Scene.self().positon = [1, 2, 3]", "did you mean 'position'"},
                                     {"Events.emit('x', [object()])", "object"},
                                     {"raise SystemExit(3)", "SystemExit"},
                                     {"import nothing", "nothing"}}) {
        Polyglot game({"a.py"}, {{"a.py", std::string("from rustic import Events, Scene, Tween\n") + line}});
        EXPECT_THAT(game.problems(), ElementsAre(AllOf(HasSubstr("a.py:2:"), HasSubstr(said))));
    }
}

TEST(Python, RunsInTwoWorldsOnTwoThreads) {
    const auto play = [] {
        Polyglot game({"a.py"},
                      {{"a.py", "from rustic import Scene\ndef update(dt): Scene.self().position += [1, 0, 0]"}});
        game.step(1, 200);
        EXPECT_EQ(game.world.world_position(game["A"]).x, 200);
    };
    const std::jthread other(play);
    play();
}

}  // namespace
}  // namespace osier::testing
