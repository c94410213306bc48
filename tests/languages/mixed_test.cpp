#include "languages/polyglot.hpp"
#include "osier/scene/api.hpp"
#include "osier/script/sdk.hpp"

namespace osier::testing {
namespace {

/// Each prints what a function of the host's gives for the number of the event before its own, and emits that.
FileMap relay() {
    const std::string script = R"(Events.on("FROM", (n) => { print(n); Events.emit("TO", [Host.next(n)]); });)";
    const std::string lua = R"(Events.on("FROM", function(n) print(n) Events.emit("TO", { Host.next(n) }) end))";
    FileMap files{
        {"a.lua", lua},
        {"a.js", script},
        {"a.html", "<script>" + script + "</script>"},
        {"a.py", R"(from osier import Events, Host
Events.on("FROM", lambda n: (print(int(n)), Events.emit("TO", [Host.next(n)])))
)"},
        {"a.c", R"(#include "osier.h"
static void hear(const RusticValue* given, size_t count) {
    const RusticValue next = osier_number(Host.next(given[0].number));
    print(osier_format("%g", given[0].number));
    Events.emit("TO", &next, 1, NULL);
}
int main(void) { Events.on("FROM", hear); })"},
        {"a.cpp", R"(#include "osier.hpp"
int main() { Events::on("FROM", [](const auto& given) { print(given[0]); Events::emit("TO", {Host::next(given[0])}); }); })"},
        {"a.cs", R"(using static Osier;
Events.on("FROM", given => { print(given[0]); Events.emit("TO", [Host.next(given[0])]); });)"},
        {"a.java", R"(class A extends Osier { public static void main(String[] args) {
    Events.on("FROM", given -> { print(Math.round((double) given[0])); Events.emit("TO", new Object[] {Host.next((double) given[0])}); });
} })"},
        {"a.php",
         R"(<?php Events::on("FROM", function ($n) { echo $n, "\n"; Events::emit("TO", [Host::next($n)]); });)"}};
    for (const LanguageReport& language : report_languages())
        if (language.name == "Luau" && language.found) files.emplace("a.luau", lua);
    for (int place = 0; std::string& text : std::views::values(files)) {
        text = replaced(replaced(text, "FROM", formatted("leg{}", place)), "TO", formatted("leg{}", place + 1));
        ++place;
    }
    return files;
}

TEST(Languages, EveryPackagedOneIsInstalled) {
    for (const LanguageReport& language : report_languages())
        if (language.name != "Luau") EXPECT_EQ(error_of(language.found), "") << language.name;
}

TEST(Languages, AllPassAnEventAlongInOneSceneAndCallAFunctionThatTheHostAdds) {
    FileMap files = relay();
    std::vector<std::string> expected, printed;
    std::string scripts;
    for (const std::string& file : std::views::keys(files)) {
        scripts += formatted("\"{}\", ", file);
        expected.push_back(std::to_string(expected.size()));
    }
    const auto extend = [](Registry& registry) {
        registry.api().module("Host", "Of this test.").add("next(number)", "Adds 1.", [](double number) {
            return number + 1;
        });
    };
    Game game("", std::move(files), {.threads = 1, .extend = extend});
    game.world.system<Shell>().on_print = [&](std::string_view line) { printed.emplace_back(line); };
    game.engine.assets().files().write("main.scn", formatted("[All] script = [{}] [/All]", scripts)).value();
    ASSERT_TRUE(game.engine.load("main.scn"));
    game.world.events().emit("leg0", std::array{Value(0)}).value();
    game.step(1, 12);
    EXPECT_THAT(game.problems(), IsEmpty());
    EXPECT_EQ(printed, expected);
}

}  // namespace
}  // namespace osier::testing
