#include <sys/wait.h>

#include "languages/polyglot.hpp"

namespace osier::testing {
namespace {

using ::testing::StartsWith;

const std::string php_ticker = R"(<?php Timer::every(1, fn() => print("tick"));)";

/// Whether the process has been reaped.
bool is_reaped(const std::string& id) { return waitpid(std::stoi(id), nullptr, WNOHANG) < 0 && errno == ECHILD; }

TEST(Php, PlaysTheScenario) { expect_the_scenario_from("scenario.php"); }

TEST(Php, LivesAsEveryScriptDoes) {
    expect_the_life_of_a_script("a.php", R"(<?php
require_once __DIR__ . "/osier.php";
$count = 0;
function start() { global $count; echo "old\t", ++$count, "\n"; Timer::every(1, fn() => print("timer")); }
function update($dt) {
    BODY
}
osier_run(["on_start" => "start", "update" => update(...), "twice" => fn($x) => 2 * $x]);)",
                                "", "Tween::move(null, 5);", "break;");
}

TEST(Php, GivesEachAttachmentItsOwnCopyOfWhatItIncludes) {
    Polyglot game({"ui/a.php", "ui/a.php"}, {{"lib/counter.php", R"(<?php
class Counter { public static int $count = 0; }
function bump() { static $calls = 0; return ++$calls + ++Counter::$count + ++$GLOBALS["total"]; }
return "old";)"},
                                             {"ui/a.php", R"(<?php
use Random\Randomizer;
$total = 10;
echo require_once("../lib/counter.php"), " ", (require_once "lib/counter.php") === true ? bump() : 0;
try { Scene::create("Nonsense"); } catch (Exception $error) { echo " ", $error::class; }
echo " ", (new Randomizer())->getInt(1, 1), Locale::get(), Random::new(1)->integer(2, 2), count(new ArrayObject([1]));)"}});
    EXPECT_THAT(game.problems(), IsEmpty());
    EXPECT_THAT(game.printed(), ElementsAre("old 13 Osier\\EngineError 1en21", "old 13 Osier\\EngineError 1en21"));

    game.save("lib/counter.php", "<?php function bump() { return 0; } return 'new';");
    EXPECT_THAT(game.printed(), ElementsAre(StartsWith("new 0"), StartsWith("new 0")));
    game.save("lib/counter.php", "<?php\nfunction bump() {}\nfunction bump() {}");
    EXPECT_THAT(game.problems(), Contains(AllOf(StartsWith("lib/counter.php:3:"), HasSubstr("bump"))));
}

TEST(Php, GivesEachAttachmentItsOwnNames) {
    const std::string source = R"php(<?php
define("WHO", (string) Scene::self());
class Door { static function define() { echo WHO, " ", constant("WHO"), " ", constant("PHP_INT_SIZE"); } }
function own() {}
echo json_encode([defined("WHO"), defined("NOBODY"), function_exists("own"), \class_exists("Door")]);
Timer::after(1, ["Door", "define"]);)php";
    Polyglot game({"a.php", "a.php"}, {{"a.php", source}});
    game.save("a.php", source + "\n");
    EXPECT_THAT(game.printed(), AllOf(::testing::SizeIs(4), ::testing::Each("[true,false,true,true]")));
    game.step(1);
    EXPECT_THAT(game.problems(), IsEmpty());
    EXPECT_THAT(game.printed(), ElementsAre("A (Node3D) A (Node3D) 8", "B (Node3D) B (Node3D) 8"));
}

TEST(Php, CallsOtherScriptsAndIsCalledBack) {
    Polyglot game({"a.php", "b.lua", "c.php"},
                  {{"b.lua", R"(function apply(f, x) return f(x), { [5] = "five" } end)"},
                   {"c.php", R"(<?php rustic_run(["adder" => fn($n) => fn($x) => $x + $n]);)"},
                   {"a.php", R"(<?php rustic_run(["Start" => function () {
    fwrite(STDOUT, "not for the engine");
    echo json_encode(Scene::find("B")->call("apply", fn($x) => Scene::find("C")->call("adder", 1)($x), 2.5)), "\n";
    echo Scene::find("A") == Scene::self() ? strlen(JSON::decode(JSON::encode(str_repeat("ab", 400000)))) : "other";
}]);)"}});
    EXPECT_THAT(game.problems(), IsEmpty());
    EXPECT_THAT(game.printed(), ElementsAre(R"([3.5,{"5":"five"}])", "800000"));
}

TEST(Php, DisablesOnlyTheScriptAtFault) {
    for (const auto& [statement, said] :
         std::map<std::string, std::string>{{"$x = = 1;", "syntax error"},
                                            {"namespace Mine;", "cannot use `namespace`"},
                                            {"echo [][0];", "Undefined array key"},
                                            {"throw new LogicException('mine');", "LogicException: mine"},
                                            {"Tween::moov();", "Tween::moov()"},
                                            {"missing();", "undefined function missing()"},
                                            {"require 'nothing.php';", "nothing.php"},
                                            {"rustic_run(['update' => 5]);", "'update' is not a function"},
                                            {"$a = []; $a[] = &$a; JSON::encode($a);", "nests over 128 deep"}}) {
        Polyglot game({"a.php", "b.php"}, {{"a.php", "<?php\n\n" + statement}, {"b.php", php_ticker}});
        game.step(1);
        EXPECT_THAT(game.problems(), ElementsAre(AllOf(StartsWith("a.php:3:"), HasSubstr(said))));
        EXPECT_THAT(game.printed(), ElementsAre("tick")) << statement;
    }
}

TEST(Php, LosesItsProcessAndGoesOn) {
    ProjectSettings settings;
    settings.limits.script_seconds = 0.5;
    settings.limits.script_bytes = 32 << 20;
    for (const auto& [statement, said] :
         std::map<std::string, std::string>{{"exit(7);", "PHP ended with status 7"},
                                            {"while (true);", "ran for over 0.5 s"},
                                            {"while (true) Clock::state();", "ran for over 0.5 s"},
                                            {"str_repeat('x', 64 << 20);", "a.php:2:"},
                                            {R"(fwrite(fopen("php://fd/3", "w"), "\1\0\0\0\77");)", "no message"}}) {
        Polyglot game(
            {"a.php", "b.php", "c.lua"},
            {{"a.php", formatted("<?php echo getmypid();\nTimer::after(0.5, function () {{ {} }});", statement)},
             {"b.php", php_ticker},
             {"c.lua", R"(Timer.every(1, function() print("Lua") end))"}},
            "", settings);
        const std::string process = game.printed().at(0);
        game.step(0.5, 2);
        EXPECT_THAT(game.problems(), ElementsAre(HasSubstr(said), AllOf(StartsWith("b.php"), HasSubstr("disabled"))));
        EXPECT_THAT(game.printed(), ElementsAre("Lua")) << statement;
        EXPECT_TRUE(is_reaped(process)) << statement;

        game.save("a.php", "<?php echo 'mended';");
        EXPECT_THAT(game.printed(), ElementsAre("mended"));
    }
}

TEST(Php, HasAProcessForEachWorld) {
    const FileMap files{{"a.php", "<?php echo getmypid();"}};
    std::vector<std::string> first, second;
    {
        Polyglot one({"a.php", "a.php"}, files), other({"a.php"}, files);
        first = one.printed(), second = other.printed();
    }
    EXPECT_EQ(first.at(0), first.at(1));
    EXPECT_NE(first.at(0), second.at(0));
    EXPECT_TRUE(is_reaped(first.at(0)) && is_reaped(second.at(0)));
}

}  // namespace
}  // namespace osier::testing
