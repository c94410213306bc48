#include "cli/project.hpp"
#include "osier/core/process.hpp"

namespace osier::testing {
namespace {

using Commands = SmallProject;

TEST_F(Commands, FmtChangesOnlySoundFilesAndOnlyWhenAsked) {
    write("res/a.pmat", "\xEF\xBB\xBFtype=\"unlit\"\r\n");
    const std::string broken = "[A]   [Nod3D/] [/A]";
    write("res/broken.scn", broken);
    write("res/user.scn", "[A]   root_of=\"broken.scn\" [/A]");
    EXPECT_THAT((Command{"fmt", project, "--check"}.out), HasSubstr("would change " + at("res/a.pmat")));
    EXPECT_THAT(read("res/a.pmat"), HasSubstr("\r"));

    const Command formatted{"fmt", project};
    EXPECT_EQ(formatted.status, cli::bad_files);
    EXPECT_THAT(formatted.err, AllOf(HasSubstr("broken.scn:1:8: error"), HasSubstr("stays as it is")));
    EXPECT_EQ(read("res/broken.scn"), broken);
    EXPECT_EQ(read("res/a.pmat"), "type = \"unlit\"\n");
    EXPECT_EQ((Command{"fmt", at("res/a.pmat"), at("res/main.scn"), "--check"}.status), cli::success);
    EXPECT_THAT((Command{"fmt", at("res/hero.lua")}.err), HasSubstr("no layout"));
}

TEST_F(Commands, TheApiReferenceInTheDocsIsCurrent) {
    EXPECT_EQ((Command{"sdk", at("sdk")}.status), cli::success);
    EXPECT_TRUE(os::read_file("docs/api.md") == read("sdk/api.md")) << "run `osier sdk` and copy its api.md";
}

TEST(Help, EveryCommandHasAnExampleAndIsCompleted) {
    const std::string bash = Command{"completion", "bash"}.out, fish = Command{"completion", "fish"}.out;
    for (const std::string name :
         {"new", "run", "check", "fmt", "test", "export", "view", "inspect", "sdk", "schema", "doctor", "notices"}) {
        EXPECT_THAT((Command{name, "--help"}.out), HasSubstr("Example: osier " + name));
        EXPECT_THAT(bash, HasSubstr(name + ") words="));
        EXPECT_THAT(fish, HasSubstr(" -a " + name));
    }
    const auto completed = os::run({{os::find_program("bash").value_or("bash"), "-c",
                                     bash + "COMP_WORDS=(osier test --ju) COMP_CWORD=2; _osier; echo $COMPREPLY"}});
    EXPECT_EQ(completed.value().output, "--junit\n");
}

}  // namespace
}  // namespace osier::testing
