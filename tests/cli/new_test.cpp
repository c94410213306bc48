#include "cli/project.hpp"
#include "osier/core/process.hpp"
#include "osier/script/sdk.hpp"

namespace osier::testing {
namespace {

struct New : ::testing::Test {
    /// Makes a project, and holds it to all that a template promises.
    void expect_to_work(const std::string& kind, const std::string& language) const {
        const std::string game = folder / kind;
        ASSERT_EQ((Command{"new", game, "--template", kind, "--lang", language}.status), cli::success);
        for (const Command& step :
             {Command{"check", game, "--strict"}, Command{"fmt", game, "--check"}, Command{"test", game}}) {
            EXPECT_EQ(step.status, cli::success) << kind << ": " << step.out;
            EXPECT_EQ(step.err, "") << kind;
        }
    }

    [[nodiscard]] std::vector<std::string> files_in(const std::string& name) const {
        std::vector<std::string> files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / name))
            if (!entry.is_directory()) files.push_back(entry.path().lexically_relative(folder / name).string());
        return files;
    }

    ScratchFolder folder;
};

struct NewLanguage {
    std::string name, extension, stub, settings;
};
void PrintTo(const NewLanguage& language, std::ostream* out) { *out << language.name; }

struct NewInLanguage : New, ::testing::WithParamInterface<NewLanguage> {};

TEST_P(NewInLanguage, EveryTemplatePassesItsTest) {
    for (const LanguageReport& report : report_languages())
        if (std::ranges::contains(report.extensions, GetParam().extension) && !report.found)
            GTEST_SKIP() << report.found.error().message;
    for (const char* kind : {"2d", "3d", "ui"}) expect_to_work(kind, GetParam().name);
}

TEST_P(NewInLanguage, HasItsOwnScriptsAndStubs) {
    const auto& [name, extension, stub, settings] = GetParam();
    ASSERT_EQ((Command{"new", folder / "game", "--lang", name}.status), cli::success);
    const std::vector<std::string> files = files_in("game");
    EXPECT_THAT(files, AllOf(Contains(".gitignore"), Contains("sdk/lua/osier.lua"), Contains(stub), Contains(settings),
                             Contains("res/level" + extension)));
    const auto is_level = [](const std::string& file) { return file.starts_with("res/level."); };
    EXPECT_EQ(std::ranges::count_if(files, is_level), name == "html" ? 2 : 1);
    EXPECT_THAT(os::read_file(folder / "game/res/main.scn").value(), HasSubstr("level" + extension + '"'));
}

INSTANTIATE_TEST_SUITE_P(All, NewInLanguage,
                         ::testing::Values(NewLanguage{"lua", ".lua", "sdk/lua/osier.lua", ".luarc.json"},
                                           NewLanguage{"luau", ".luau", "sdk/luau/osier.d.luau",
                                                       ".vscode/settings.json"},
                                           NewLanguage{"js", ".js", "sdk/javascript/osier.d.ts", "jsconfig.json"},
                                           NewLanguage{"html", ".html", "sdk/javascript/osier.d.ts", "jsconfig.json"},
                                           NewLanguage{"python", ".py", "sdk/python/osier.pyi", "pyrightconfig.json"},
                                           NewLanguage{"c", ".c", "sdk/c/osier.h", "compile_flags.txt"},
                                           NewLanguage{"cpp", ".cpp", "sdk/c/osier.hpp", "compile_flags.txt"},
                                           NewLanguage{"csharp", ".cs", "sdk/csharp/Osier.csproj", "Scripts.csproj"},
                                           NewLanguage{"java", ".java", "sdk/java/Osier.java", ".vscode/settings.json"},
                                           NewLanguage{"php", ".php", "sdk/php/osier.php", ".vscode/settings.json"}),
                         ::testing::PrintToStringParamName());

TEST_F(New, TakesOtherSpellingsAndRefusesWhatItDoesNotKnow) {
    for (const auto& [spelling, extension] :
         std::map<std::string, std::string>{{"C++", ".cpp"}, {"c#", ".cs"}, {"py", ".py"}, {"JavaScript", ".js"}}) {
        EXPECT_EQ((Command{"new", folder / spelling, "--lang", spelling, "--template", "UI"}.status), cli::success);
        EXPECT_THAT(files_in(spelling), Contains("res/menu" + extension));
    }
    const Command rust{"new", folder / "game", "--lang", "rust"};
    EXPECT_EQ(rust.status, cli::bad_command_line);
    EXPECT_THAT(rust.err, HasSubstr("'rust' is none of lua, luau, js"));
    EXPECT_EQ((Command{"new", folder / "game", "--template", "4d"}.status), cli::bad_command_line);
    EXPECT_THAT((Command{"new", folder / "\xFF"}.err), HasSubstr("UTF-8"));
    EXPECT_FALSE(std::filesystem::exists(folder / "game"));
}

TEST_F(New, KeepsAnyNameAsTextAndQuotesItForTheShell) {
    const std::string name = "Моя \"игра\" it's \\n\t$(x) [color=red]猫.lua";
    const Command made{"new", folder / (name + "/"), "--template", "ui"};
    folder.write(name + "/tests/name_test.lua",
                 formatted("Test.load() Test.equal(Scene.find('Title').text, [==[{}]==])", name));
    const std::string next = made.out.substr(made.out.find("osier test"));
    const os::Outcome tested =
        os::run({{os::find_program("bash").value_or("bash"), "-c",
                  "osier() { \"$0\" \"$@\"; }; " + next.substr(0, next.find('\n')), OSIER_PROGRAM}})
            .value();
    EXPECT_THAT(tested.output, HasSubstr("2 passed, 0 failed"));
}

TEST_F(New, WritesNothingIfAnythingIsInTheWayAndNamesIt) {
    folder.write("game/res/main.scn", "mine");
    folder.write("game/tests", "a file, where a folder would go");
    std::filesystem::create_symlink("nowhere", folder / "game/project.toml");
    const Command refused{"new", folder / "game"};
    EXPECT_EQ(refused.status, cli::bad_files);
    EXPECT_THAT(refused.err, AllOf(HasSubstr("res/main.scn:"), HasSubstr("game/tests:"), HasSubstr("project.toml:")));
    EXPECT_THAT(files_in("game"), ::testing::UnorderedElementsAre("res/main.scn", "tests", "project.toml"));
    EXPECT_EQ(os::read_file(folder / "game/res/main.scn").value(), "mine");

    folder.write("other/res/notes.txt", "mine");
    EXPECT_EQ((Command{"new", folder / "other"}.status), cli::success);
    EXPECT_EQ(os::read_file(folder / "other/res/notes.txt").value(), "mine");
}

TEST_F(New, SaysWhatToInstallForALanguageThatIsMissing) {
    const auto make = [&](const std::string& language) {
        return os::run({{OSIER_PROGRAM, "new", folder / language, "--lang", language}, {}, {"OSIER_PHP=/nowhere"}})
            .value();
    };
    const os::Outcome made = make("php");
    EXPECT_EQ(made.status, 0);
    EXPECT_THAT(made.output, AllOf(HasSubstr("PHP scripts cannot run yet"), HasSubstr("osier export")));
    EXPECT_THAT(make("lua").output, Not(HasSubstr("cannot run")));
}

}  // namespace
}  // namespace osier::testing
