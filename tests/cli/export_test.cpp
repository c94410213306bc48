#include "cli/project.hpp"
#include "osier/core/process.hpp"

namespace osier::testing {
namespace {

struct Export : SmallProject {
    /// By the real program, since an export is a copy of the one that makes it.
    [[nodiscard]] os::Outcome export_to(const std::string& out) const {
        return os::run({{OSIER_PROGRAM, "export", project, "--out", folder / out}}).value();
    }

    /// With no tools to be found, and nothing in its cache.
    [[nodiscard]] os::Outcome play(const std::string& out, std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), folder / (out + "/Моя игра"));
        std::vector<std::string> variables{"PATH=/nowhere", "HOME=" + folder / "home",
                                           "OSIER_SCRIPT_CACHE=" + folder / "cache"};
        for (const char* tool : {"CC", "CXX", "DOTNET", "JAVA", "PHP", "PYTHON"})
            variables.push_back(formatted("OSIER_{}=/nowhere", tool));
        return os::run({arguments, {}, variables}).value();
    }
};

TEST_F(Export, RunsAndPassesItsTestsWhenMovedWithItsSourcesGone) {
    write("locale.csv", "key,en\nhello,Hello\n");
    write("tests/a_test.lua",
          "Test.load() Test.tap('KeyD') Test.equal(Scene.find('Hero').position.x, 1) "
          "Test.equal(Locale.translate('hello'), "
          "'Hello')");
    const Command expected{"run", project, "--headless", "--frames", "3", "--dump", at("expected.json")};
    const os::Outcome exported = export_to("out");
    ASSERT_EQ(exported.status, 0) << exported.output;
    EXPECT_THAT(exported.output, HasSubstr("[5/5]"));
    std::filesystem::remove_all(at("res"));
    std::filesystem::rename(folder / "out", folder / "moved");

    EXPECT_EQ(play("moved", {"--headless", "--frames", "3", "--dump", at("actual.json")}).output, "");
    EXPECT_EQ(read("actual.json"), read("expected.json"));
    EXPECT_THAT(play("moved", {"--test", project}).output, HasSubstr("1 passed"));
    EXPECT_THAT(os::read_file(folder / "moved/NOTICES.txt").value(),
                AllOf(HasSubstr("libsndfile"), HasSubstr("Licence: LGPL"), HasSubstr("dejavu"),
                      HasSubstr("The FreeType Project LICENSE"), HasSubstr("GCC RUNTIME LIBRARY EXCEPTION")));
    EXPECT_THAT(folder_mount(folder / "moved")->list(), Each(Not(HasSubstr("libosier_"))));

    folder.write("moved/game.pack", "damaged");
    EXPECT_THAT(play("moved", {"--headless"}).output, HasSubstr("game.pack is damaged"));
}

TEST_F(Export, RefusesABrokenProjectAndAFolderThatIsNotItsOwn) {
    folder.write("mine/notes.txt", "mine");
    folder.write("mine/game.packs/list.txt", "mine");
    EXPECT_THAT(export_to("mine").output, HasSubstr("no earlier export"));
    EXPECT_THAT(export_to("a game/res/out").output, HasSubstr("inside the game's res"));
    write("res/hero.lua", "x = = 1");
    EXPECT_THAT(export_to("out").output, HasSubstr("hero.lua:1:"));
    EXPECT_FALSE(std::filesystem::exists(folder / "out"));
}

TEST_F(Export, RemovesWhatAKilledExportAndAnotherNameLeft) {
    folder.write("out/game.pack.7.tmp", "OSIER");
    ASSERT_EQ(export_to("out").status, 0);
    std::filesystem::rename(folder / "out/Моя игра", folder / "out/Old name");
    folder.write("out/Моя игра.7.tmp", "");
    folder.write("out/README", "mine");
    ASSERT_EQ(export_to("out").status, 0);
    std::vector<std::string> files = folder_mount(folder / "out")->list();
    std::erase_if(files, [](const std::string& file) { return file.starts_with("lib/"); });
    EXPECT_THAT(files, ::testing::UnorderedElementsAre("Моя игра", "game.pack", "NOTICES.txt", "README"));
}

TEST_F(Export, ShipsEveryLanguageThatItUsesAndLaterOnlyThose) {
    const std::map<std::string, std::string> scripts{
        {"a.c", "#include \"osier.h\"\nint main(void) { print(\"c\"); }"},
        {"a.cpp", "#include \"osier.hpp\"\nint main() { print(\"cpp\"); }"},
        {"a.php", "<?php echo \"php\\n\";"},
        {"a.cs", "Osier.print(\"cs\");"},
        {"a.java", "class A extends Osier { public static void main(String[] args) { print(\"java\"); } }"},
        {"a.js", "print('js')"},
        {"a.py", "import json, zlib\nprint(json.loads('\"py\"'))"},
    };
    std::string scene, expected;
    for (const auto& [file, source] : scripts) {
        write("res/" + file, source);
        scene += formatted("[{0}] script = \"{1}\" [/{0}]\n", extension_of(file).substr(1), file);
        expected += extension_of(file).substr(1) + '\n';
    }
    write("res/main.scn", scene);
    const os::Outcome exported = export_to("out");
    ASSERT_EQ(exported.status, 0) << exported.output;
    std::filesystem::rename(folder / "out", folder / "moved");
    EXPECT_EQ(play("moved", {"--headless", "--frames", "1"}).output, expected);
    // This makes a world for each file, and none of them may look for a compiler.
    const os::Command checking{{OSIER_PROGRAM, "check", folder / "moved/game.pack"}, {}, {"OSIER_CC=/nowhere"}};
    EXPECT_EQ(os::run(checking).value().output, "0 errors, 0 warnings\n");

    for (const std::string& file : std::views::keys(scripts)) std::filesystem::remove(at("res/" + file));
    write("res/main.scn", "[A] [/A]");
    ASSERT_EQ(export_to("moved").status, 0);
    EXPECT_THAT(folder_mount(folder / "moved")->list(),
                Each(Not(AnyOf(HasSubstr("libosier_"), HasSubstr("runtimes/"), HasSubstr("scripts/")))));
}

}  // namespace
}  // namespace osier::testing
