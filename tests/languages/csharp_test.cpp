#include "languages/polyglot.hpp"

namespace osier::testing {
namespace {

TEST(CSharp, PlaysTheScenario) { expect_the_scenario_from("scenario.cs"); }

TEST(CSharp, LivesAsEveryScriptDoes) {
    expect_the_life_of_a_script("a.cs", R"(using static Osier;
Expose("twice", (double x) => 2 * x);
Run((name, dt) => {
    if (name == "on_start") { print("old", ++State.count); Timer.every(1, () => print("timer")); }
    if (name != "update") return;
    BODY
});
static class State { public static int count; })",
                                "", "Tween.move(\"Nobody\", [1, 2, 3]);", "int x = = 1;");
}

TEST(CSharp, TakesEverySpellingOfAValue) {
    Polyglot game({"a.cs", "b.lua"}, {{"b.lua", R"(function two() return 1, "b" end
                                function echo(...) return ... end
                                function adder(n) return function(x) return x + n end end
                                function apply(f) return f(20, { 1, 2 }) end)"},
                                      {"a.cs", R"(using static Rustic;
Run(onStart: () => {
    Node me = Scene.self(), lua = "B";
    print(lua.call("two"), lua.call("echo").IsNull, lua.call("adder", 2).As<Function>().invoke(3));
    print(lua.call("apply", (int x, long[] more) => x + more.Sum()));
    print(lua.call("echo", new { list = new List<string> { "é" } })["list"][0], lua.call("echo", me).As<Node>() == me);
    print(Smooth.lerp(new Vector(0, 0), new Vector(2, 4), 0.5), Smooth.lerp([0, 0, 0], [2, 4, 6], 0.5), Color.fromHex("#ff0000"));
    me.position += new Vector(1, 2, 3) * 2;
    me.rotation = new Quaternion(0, 1, 0, 0);
    me.tags = ["x", "y"];
    print(me.getPosition(), me.rotation, Scene.query(new(tag: "y")).Single());
    Files.write("raw", new byte[] { 255, 0 });
    print((byte[])Files.read("raw"), Files.read("none").IsNull);
    Tween.rotate(null, new double[] { 0, 0, 0, 1 }, 1);
    Path.followSpeed(me, Path.create(new[] { new double[] { 0, 0, 0 }, new double[] { 4, 0, 0 } }), 8)
        .onFinished(() => print(me.position));
    var loop = new List<object>();
    loop.Add(loop);
    foreach (object bad in new object[] { loop, new object() })
        try { me.setVar("bad", bad); } catch (EngineException refusal) { print(refusal.Message); }
    try { Task.Run(() => print("elsewhere")).Wait(); } catch (AggregateException e) { print(e.InnerException!.GetType().Name); }
});)"}});
    game.step(1);
    EXPECT_THAT(game.problems(), IsEmpty());
    EXPECT_THAT(game.printed(),
                ElementsAre("[1, b]\ttrue\t5", "23", "é\ttrue", "(1, 2)\t[1, 2, 3]\t(1, 0, 0, 1)",
                            "[2, 4, 6]\t(0, 1, 0, 0)\tA (Node3D)", "[255, 0]\ttrue", HasSubstr("holds itself"),
                            HasSubstr("cannot be passed"), "InvalidOperationException", "(4, 0, 0)"));
}

TEST(CSharp, AwaitsOperationsAndReportsWhatFailsAfterwards) {
    Polyglot game({"a.cs"}, {{"a.cs", R"(using static Rustic;
print(await Timer.after(1, () => { }));
string? nothing = null;
print(nothing!.Length);)"}});
    EXPECT_THAT(game.printed(), IsEmpty());
    game.step(1, 2);
    EXPECT_THAT(game.printed(), ElementsAre("finished"));
    EXPECT_THAT(game.problems(), ElementsAre(AllOf(HasSubstr("a.cs:4:"), HasSubstr("NullReferenceException"))));
}

TEST(CSharp, FindsMistakesInIncludedFiles) {
    Polyglot game({"a.cs", "lost.cs", "lib/b.cs"},
                  {{"a.cs", "//include lib/b.cs\nRustic.Run(update: dt => Lib.Pick(3));"},
                   {"lib/b.cs", "static class Lib {\n  public static int Pick(int i) => new[] { 1 }[i];\n}"},
                   {"lost.cs", "\n//include lib/none.cs"}});
    game.step(1);
    EXPECT_THAT(game.problems(),
                UnorderedElementsAre(AllOf(HasSubstr("lib/b.cs:2:"), HasSubstr("IndexOutOfRange")),
                                     AllOf(HasSubstr("lost.cs:2:"), HasSubstr("none.cs")), HasSubstr("or a Main")));
}

TEST(CSharp, CompilesNothingForASecondStart) {
    const FileMap files{
        {"a.cs", "Rustic.print(System.IO.File.GetLastWriteTime(typeof(Program).Assembly.Location).Ticks);"}};
    const std::vector<std::string> first = Polyglot({"a.cs"}, files).printed();
    EXPECT_THAT(first, ::testing::SizeIs(1));
    EXPECT_EQ(Polyglot({"a.cs"}, files).printed(), first);
}

TEST(CSharp, SaysWhatToInstall) {
    const std::string before = os::variable("OSIER_DOTNET").value_or("");
    os::set_variable("OSIER_DOTNET", "/bin/sh");
    Polyglot game({"a.cs"}, {{"a.cs", ""}});
    os::set_variable("OSIER_DOTNET", before.c_str());
    EXPECT_THAT(game.problems(), ElementsAre(HasSubstr("install the .NET SDK")));
}

}  // namespace
}  // namespace osier::testing
