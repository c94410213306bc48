#include <thread>

#include "languages/polyglot.hpp"

namespace osier::testing {
namespace {

TEST(Java, PlaysTheScenario) { expect_the_scenario_from("scenario.java"); }

TEST(Java, LivesAsEveryScriptDoes) {
    expect_the_life_of_a_script("a.java", R"(class RusticBehavior extends Osier {
    static int count;
    public static void main(String[] args) {
        expose("twice", arguments -> 2 * (double) arguments[0]);
        run((name, dt) -> {
            if (name.equals("on_start")) { print("old", ++count); Timer.every(1, () -> print("timer")); }
            if (!name.equals("update")) return;
            BODY
        });
    }
})",
                                "", "Effects.fade(\"Nobody\", 0);", "int x = = 1;");
}

TEST(Java, TakesEverySpellingOfAValue) {
    Polyglot game({"a.java", "b.lua"}, {{"b.lua", R"(function two() return 1, "b" end
                                function echo(...) return ... end
                                function adder(n) return function(x) return x + n end end
                                function apply(f) return f(20) end)"},
                                        {"a.java", R"(import java.util.*;
class A extends Rustic {
  public static void main(String[] args) { run(new Hooks().onStart(A::start)); }
  static void start() throws Exception {
    Node me = Scene.self(), lua = Scene.find("B");
    print(lua.call("two"), lua.call("echo"), ((ScriptFunction) lua.call("adder", 2)).invoke(3));
    print(lua.call("apply", (Callback) arguments -> (double) arguments[0] + 3));
    print(lua.call("echo", Map.of("list", List.of("é"))), lua.call("echo", me).equals(me));
    print(Smooth.lerp(new double[] {0, 0}, new double[] {2, 4}, 0.5), Vector.length(new double[] {3, 4}), Color.fromHex("#ff0000"));
    me.position(new double[] {2, 4, 6});
    me.rotation(new double[] {0, 1, 0, 0});
    me.tags("x", "y");
    print(me.getPosition(), me.rotation(), Scene.query(new Query().tag("y")));
    Files.write("raw", new byte[] {-1, 0});
    print(Files.read("raw"), Files.read("none"));
    Events.once("news", arguments -> print(arguments));
    Events.emit("news", List.of(1, "b"));
    Path.followSpeed(me, Path.create(new double[][] {{0, 0, 0}, {4, 0, 0}}, "Linear"), 8).onFinished(() -> print(me.position()));
    var loop = new ArrayList<Object>();
    loop.add(loop);
    for (Object bad : new Object[] {loop, new Object()})
      try { me.setVar("bad", bad); } catch (EngineException refusal) { print(refusal.getMessage()); }
    var elsewhere = java.util.concurrent.CompletableFuture.runAsync(() -> print("elsewhere"), task -> new Thread(task).start());
    print(elsewhere.handle((_, thrown) -> thrown.getCause().getMessage()).get());
  }
})"}});
    game.step(1);
    EXPECT_THAT(game.problems(), IsEmpty());
    EXPECT_THAT(game.printed(),
                ElementsAre("[1.0, b]\tnull\t5", "23", "{list=[é]}\ttrue", "[1, 2]\t5\t[1, 0, 0, 1]",
                            "[2, 4, 6]\t[0, 1, 0, 0]\t[A (Node3D)]", "[-1, 0]\tnull", HasSubstr("holds itself"),
                            HasSubstr("cannot be passed"), HasSubstr("another thread"), "1\tb", "[4, 0, 0]"));
}

TEST(Java, FindsMistakesInIncludedFiles) {
    Polyglot game({"a.java", "lib/b.java"},
                  {{"a.java", R"(//include lib/b.java
class A extends Rustic { public static void main(String[] args) { run(new Hooks().update(dt -> Lib.fall(0))); } })"},
                   {"lib/b.java", "class Lib {\n  static int fall(int depth) { return fall(depth + 1) + 1; }\n}"}});
    game.step(1);
    EXPECT_THAT(game.problems(),
                UnorderedElementsAre(AllOf(HasSubstr("lib/b.java:2:"), HasSubstr("StackOverflowError")),
                                     HasSubstr("static main")));
}

// Each of the two runtimes turns a SIGSEGV into an exception, and must pass on those of the other.
TEST(Java, SharesAProcessWithDotNetOnAnyThread) {
    const FileMap files{{"a.java", R"(class A extends Rustic {
  static int length(String text) { return text.length(); }
  public static void main(String[] args) { run(new Hooks().update(dt -> {
    try { length(null); } catch (NullPointerException expected) { print("Java"); }
  })); }
})"},
                        {"b.cs", R"(using static Rustic;
string? nothing = null;
Run(update: dt => { try { print(nothing!.Length); } catch (NullReferenceException) { print("C#"); } });)"}};
    Polyglot game({"a.java", "b.cs"}, files);
    std::thread([&] { game.step(1); }).join();
    game.step(1);
    EXPECT_THAT(game.problems(), IsEmpty());
    EXPECT_THAT(game.printed(), ElementsAre("Java", "C#", "Java", "C#"));
}

TEST(Java, PrintsTheVectorsOfARecord) {
    Polyglot game({"a.java"}, {{"a.java", R"(class A extends Rustic {
  public static void main(String[] args) { print(new Key(1, new double[] {1, 2.5, 3})); }
})"}});
    EXPECT_THAT(game.printed(), ElementsAre("{time=1, value=[1, 2.5, 3]}"));
}

TEST(Java, SaysWhatToInstall) {
    const std::string before = os::variable("OSIER_JAVA").value_or("");
    os::set_variable("OSIER_JAVA", "/bin/sh");
    Polyglot game({"a.java"}, {{"a.java", ""}});
    os::set_variable("OSIER_JAVA", before.c_str());
    EXPECT_THAT(game.problems(), ElementsAre(HasSubstr("install a Java Development Kit")));
}

}  // namespace
}  // namespace osier::testing
