#include "languages/polyglot.hpp"
#include "osier/core/process.hpp"
#include "osier/script/sdk.hpp"

namespace osier::testing {
namespace {

using ::testing::StartsWith;

/// Its third line is `statements`, which run at the start.
std::string c_script(std::string_view statements, std::string_view second_line = "") {
    return formatted(
        "#include \"osier.h\"\n{}\nstatic void start(void) {{ {} }}\n"
        "int main(void) {{ return osier_run((OsierBehavior){{.on_start = start}}); }}\n",
        second_line, statements);
}

TEST(C, PlaysTheScenario) { expect_the_scenario_from("scenario.c"); }

TEST(C, LivesAsEveryScriptDoes) {
    expect_the_life_of_a_script("a.c", R"(#include "rustic.h"
static int count;
static void timer(void) { print("timer"); }
static void start(void) { print(osier_format("old\t%d", ++count)); Timer.every(1, timer, 0); }
static RusticValue twice(const RusticValue* arguments, size_t size) { return osier_number(2 * arguments[0].number); }
static void update(double dt) {
    BODY
}
int main(void) {
    osier_expose("twice", twice);
    return rustic_run((RusticBehavior){.on_start = start, .update = update});
})",
                                "", "Tween.move(NULL, (RusticVector3){NAN}, 1, NULL, NULL);", "int x = = 1;");
}

TEST(C, HasAFormForEveryKindOfArgument) {
    Polyglot game({"a.c", "b.lua"}, {{"b.lua", R"(function apply(f, x) return f(x), { word = "second" } end)"},
                                     {"beep.wav", wav_file(tone(440, 4800))},
                                     {"a.c", R"(#include "rustic.h"
static RusticGenerator dice;
static RusticValue triple(const RusticValue* given, size_t count) { return osier_number(3 * given[0].number); }
static void done(void) {
    print(osier_format("%g %g %d", Node.getScale(Scene.self()).x, rustic.get_translation().y, (int)Generator.integer(dice, 4, 4)));
    Generator.destroy(&dice);
    Generator.integer(dice, 4, 4);
}
static void start(void) {
    const RusticValue results = Node.call("B", "apply", (RusticValue[]){osier_function(triple), osier_number(5)}, 2);
    print(osier_format("%g %s", results.items[0].number, osier_get(results.items[1], "word").string));
    const RusticVoice voice = Audio.playOptions("beep.wav", &(RusticSoundOptions){.volume = RUSTIC_ZERO, .loop = true});
    print(osier_format("%g %g %d", Voice.volume(voice), Voice.pitch(voice), Node.worldPosition(Scene.create("Node2D", NULL, NULL)).is_2d));
    print(osier_format("%zu %g", Scene.query(&(RusticQuery){.type = "Node3D"}).count, Quaternion.toEuler(osier_quaternion(0, 0, 0, 1)).y + 0));

    const RusticKey keys[] = {{0, osier_vector3(0, 0, 0)}, {1, osier_vector3(0, 7, 0)}};
    Animation.registerClip(NULL, (RusticClip){"rise", 1, .tracks = {&(RusticTrack){"Position", {keys, 2}}, 1}});
    RusticSequence all = Sequence.create(), branches[] = {Sequence.create(), Timeline.create()};
    Sequence.animation(&branches[0], NULL, "rise", NULL);
    Sequence.toOptions(&branches[1], NULL, "Scale", osier_vector3(2, 1, 1), (RusticMotionOptions){.speed = 2});
    Sequence.parallel(&all, branches, 2);
    Sequence.play(&all, done);
    dice = Random.create(1);
}
int main(void) { return rustic_run((RusticBehavior){.on_start = start}); })"}});
    game.step(0.5, 3);
    EXPECT_THAT(game.printed(), ElementsAre("15 second", "0 1 1", "2 0", "2 7 4"));
    EXPECT_THAT(game.problems(), ElementsAre(AllOf(StartsWith("a.c:7:"), HasSubstr("Generator.integer"))));
}

TEST(C, FollowsItsHeaders) {
    Polyglot game({"props/door.c"},
                  {{"props/door.c", c_script("greet();", "#include \"greet.h\"")},
                   {"props/greet.h", "#include \"lib/word.h\"\nstatic void greet(void) { print(WORD); }"},
                   {"lib/word.h", "#define WORD \"old\""}});
    game.save("lib/word.h", "#define WORD \"new\"");
    EXPECT_THAT(game.printed(), ElementsAre("old", "new"));
    EXPECT_THAT(game.problems(), IsEmpty());

    game.save("props/greet.h", "static void greet(void) {\n    Node.destroy(\"Nobody\");\n}");
    EXPECT_THAT(game.problems(), Contains(AllOf(StartsWith("props/greet.h:2:"), HasSubstr("Nobody"))));
}

TEST(C, ExplainsWhatCannotBeLinkedOrStarted) {
    Polyglot game({"lacks.c", "bare.c", "mainless.c", "quits.c"},
                  {{"lacks.c", c_script("missing();", "void missing(void);")},
                   {"bare.c", "int main(void) { return 0; }"},
                   {"mainless.c", "#include \"rustic.h\""},
                   {"quits.c", "#include \"rustic.h\"\nint main(void) { return 3; }"}});
    EXPECT_THAT(game.problems(), ElementsAre(AllOf(StartsWith("lacks.c:"), HasSubstr("error"), HasSubstr("missing")),
                                             HasSubstr("must include rustic.h"), HasSubstr("needs a `main`"),
                                             HasSubstr("`main` returned 3")));
}

TEST(C, CompilesOnceAndNamesAMissingCompiler) {
    // It hands its work on to the real compiler, and leaves a mark.
    const std::filesystem::path folder =
        os::make_unique_folder(std::filesystem::temp_directory_path() / "osier-cc-").value();
    const std::string cache = os::variable("OSIER_SCRIPT_CACHE").value_or(""),
                      compiler = os::variable("OSIER_CC").value_or("");
    const std::vector<LanguageReport> reports = report_languages();
    const std::string real = std::ranges::find(reports, "C", &LanguageReport::name)->found.value();
    os::write_file(folder / "cc", formatted("#!/bin/sh\necho ran >>\"$0.log\"\nexec '{}' \"$@\"\n", real)).value();
    std::filesystem::permissions(folder / "cc", std::filesystem::perms::owner_all);
    os::set_variable("OSIER_SCRIPT_CACHE", folder.c_str());
    os::set_variable("OSIER_CC", (folder / "cc").c_str());
    const FileMap files{{"a.c", c_script("print(\"hello\");", "#warning mind")}};
    for (int start = 0; start < 2; ++start) {
        Polyglot game({"a.c"}, files);
        EXPECT_THAT(game.printed(), ElementsAre("hello"));
        EXPECT_THAT(game.problems(), ElementsAre(AllOf(StartsWith("a.c:2:2: warning"), HasSubstr("mind"))));
    }
    EXPECT_EQ(os::read_file(folder / "cc.log").value_or(""), "ran\n");

    std::filesystem::remove_all(folder);
    EXPECT_THAT(Polyglot({"a.c"}, files).problems(), ElementsAre(HasSubstr("install clang or gcc")));
    os::set_variable("OSIER_SCRIPT_CACHE", cache.c_str());
    os::set_variable("OSIER_CC", compiler.c_str());
}

}  // namespace
}  // namespace osier::testing
