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

TEST(Python, MultipliesRotationsAsRotations) {
    Polyglot game({"a.py"}, {{"a.py", R"(from osier import Quaternion
half = Quaternion(0, 1, 0, 0)
whole = half
whole *= half
print(whole.w, (half * [1, 0, 0]).x, (half * 2).y))"}});
    EXPECT_THAT(game.printed(), ElementsAre("-1.0 -1.0 2.0"));
}

TEST(Python, WorksWithTheStandardLibrary) {
    const std::string stats = R"(from __future__ import annotations
from dataclasses import asdict, dataclass
from typing import ClassVar
@dataclass
class Stats:
    most: ClassVar[int] = 9
    owner: object = None
)";
    Polyglot game({"a.py"}, {{"stats.py", stats}, {"a.py", stats + R"(import stats, sys
from osier import Scene
me = Scene.self()
print(asdict(Stats(me)), asdict(stats.Stats()), "stats" in sys.modules)
print(hasattr(me, "position"), hasattr(me, "intensity"), getattr(me, "intensity", 2))
gone = Scene.create("Node3D")
gone.destroy()
hasattr(gone, "position"))"}});
    EXPECT_THAT(game.printed(), ElementsAre("{'owner': A (Node3D)} {'owner': None} False", "True False 2"));
    EXPECT_THAT(game.problems(), ElementsAre(AllOf(HasSubstr("a.py:15:"), HasSubstr("destroyed"))));
}

TEST(Python, PlacesAFunctionThatTakesOtherArguments) {
    for (const char* line : {"def update(): pass", "Timer.after(0, lambda x: x)"}) {
        Polyglot game({"a.py"}, {{"a.py", std::string("from rustic import Timer\n\n") + line}});
        game.step(1);
        EXPECT_THAT(game.problems(), ElementsAre(AllOf(HasSubstr("a.py:3:"), HasSubstr("positional argument"))));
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

TEST(Python, TellsWhatAValueIs) {
    Polyglot game({"a.py"}, {{"a.py", R"(from osier import *
kinds = [Node, NodeObject, Operation, OperationObject, Vector2, Vector3, VectorObject, Color]
for value in (Scene.self(), Timer.after(1, print), Vector3(1, 2, 3), Color(1, 1, 1), [1, 2, 3], None):
    print("".join("x" if isinstance(value, kind) else "." for kind in kinds))
)"}});
    EXPECT_THAT(game.printed(), ElementsAre("xx......", "..xx....", ".....xx.", ".......x", "........", "........"));
}

}  // namespace
}  // namespace osier::testing
