#include "languages/polyglot.hpp"

namespace osier::testing {
namespace {

using ::testing::StartsWith;

TEST(Cpp, PlaysTheScenario) { expect_the_scenario_from("scenario.cpp"); }

TEST(Cpp, LivesAsEveryScriptDoes) {
    expect_the_life_of_a_script("a.cpp", R"(#include "osier.hpp"
inline int& count() { static int own = 0; return own; }
void start() { print("old", ++count()); Timer::every(1, [] { print("timer"); }); }
void update(double dt) {
    BODY
}
int main() {
    osier_expose("twice", [](double x) { return 2 * x; });
    return osier_run({.on_start = start, .update = update});
})",
                                "", "print(std::vector<int>().at(3));", "int x = = 1;");
}

TEST(Cpp, CatchesErrorsAndPassesFunctions) {
    Polyglot game({"a.cpp", "b.lua"}, {{"b.lua", R"(function apply(f, x) return f(x), "second" end
                                                   function adder() return function(x) return x + 1 end end)"},
                                       {"a.cpp", R"(#include "rustic.hpp"
void start() {
    try {
        Scene::create("Nonsense");
    } catch (const Osier::Error& error) {
        print("caught", std::string(error.what()).starts_with("Scene.create"));
    }
    const Node other = "B";
    print(other.call("apply", Osier::Listener([](const Osier::List& given) { return 3 * given[0].number(); }), 5));
    print(other.call("adder").invoke({1}), other == Scene::find("B"), Scene::self() == other, Scene::self());
    const Node flat = Scene::create("Node2D");
    flat.set_position({1, 2});
    print(flat.worldPosition() * 2, game.rustic.lerp(0, 4, 0.5));
    Path::followSpeed(nullptr, Path::create({{{0, 0, 0}, Ease::Linear}, {8, 0, 0}}), 2);
    Timer::after(1, [] { print(rustic.get_translation().x); });
    Timer::after(2, [] {
        Tween::move("Nobody", {1, 2, 3});
    });
}
int main() { return rustic_run({.on_start = start}); })"}});
    game.step(1, 2);
    EXPECT_THAT(game.printed(), ElementsAre("caught\ttrue", "{15, second}", "2\ttrue\tfalse\tA", "(2, 4)\t2", "2"));
    EXPECT_THAT(game.problems(), ElementsAre(AllOf(StartsWith("a.cpp:17:"), HasSubstr("Nobody"))));
}

TEST(Cpp, PutsMistakesInTheScript) {
    Polyglot game({"template.cpp", "early.cpp"},
                  {{"template.cpp", "#include \"rustic.hpp\"\nstruct Own {};\nint main() { print(Own{}); }"},
                   {"early.cpp", "#include \"rustic.hpp\"\nNode me = Scene::self();\nint main() {}"}});
    EXPECT_THAT(game.problems(), AllOf(Contains(StartsWith("template.cpp:3:")), Contains(HasSubstr("before `main`"))));
}

TEST(Cpp, TakesAnIdForItsVoice) {
    Polyglot game({"a.cpp"}, {{"a.wav", wav_file(std::vector<float>(96'000))}, {"a.cpp", R"(#include "rustic.hpp"
void start() {
    const Voice voice = Audio::play("a.wav");
    const std::string id = voice.id();
    const Voice again = id;
    Audio::volume(id, 0.5);
    print(again.volume(), again == voice, voice == Audio::play("a.wav"));
    Tween::to(id, "Volume", 0.25, 0);
    Tween::to(voice, "Pitch", 2, 0);
    const auto step = Sequence::create().to("A", "position.x", 3, 0);
    Sequence::create().append(step).call([=] { print(voice.volume(), voice.pitch(), rustic.get_translation().x); }).play();
}
int main() { return rustic_run({.on_start = start}); })"}});
    game.step(0.1);
    EXPECT_THAT(game.problems(), IsEmpty());
    EXPECT_THAT(game.printed(), ElementsAre("0.5\ttrue\tfalse", "0.25\t2\t3"));
}

}  // namespace
}  // namespace osier::testing
