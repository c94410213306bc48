#include "osier/cli/cli.hpp"

#include <sstream>

#include "puppet/puppet_files.hpp"
#include "support/gltf.hpp"
#include "support/matchers.hpp"
#include "support/scratch_folder.hpp"

namespace osier::testing {
namespace {

struct Command {
    Command(std::initializer_list<std::string> arguments) {
        std::ostringstream printed, complained;
        status = cli::main(arguments, {printed, complained});
        out = printed.str();
        err = complained.str();
    }

    cli::Status status;
    std::string out, err;
};

class Cli : public ::testing::Test {
protected:
    Cli() {
        folder.write("игра/project.toml",
                     "\xEF\xBB\xBF[project]\r\nname = 'Trial'\r\nmain_scene = "
                     "'res://main.scn'\r\n[graphics]\r\nclear_color = '#102030'");
        folder.write(
            "игра/res/main.scn",
            "[Hall] [Node3D] position = (1.5, 0, 0) [/Node3D] [/Hall]\r\n[Door] parent = @Hall [Node3D/] [/Door]");
        folder.write("игра/res/rooms/odd.scn", "[Odd]\n[Node3D] positon = (1, 2, 3) [/Node3D] [/Odd]");
        folder.write("игра/res/m.glb", rigged_model());
    }
    std::string read(std::string_view name) const { return os::read_file(folder / name).value(); }

    ScratchFolder folder;
    std::string project = folder / "игра";
};

TEST_F(Cli, RunWritesADumpAndAPictureAndPrintsNothing) {
    const Command run{
        "run",    project,           "--headless",   "--frames",          "4", "--dt", "0.25", "--size", "20x10",
        "--dump", folder / "d.json", "--screenshot", folder / "out/p.png"};
    EXPECT_EQ(std::tuple(run.status, run.out, run.err), std::tuple(cli::success, "", ""));
    EXPECT_THAT(read("d.json"), AllOf(HasSubstr(R"({"frame":4,"time":1,"hash":")"),
                                      HasSubstr(R"("name":"Door","path":"Hall/Door","type":"Node3D")"),
                                      HasSubstr(R"("world":[1,0,0,0,0,1,0,0,0,0,1,0,1.5,0,0,1])")));
    const Image picture = decode_image(read("out/p.png")).value();
    EXPECT_EQ(std::pair(picture.size, picture.at(3, 3)), std::pair(Size{20, 10}, Pixel{0x10, 0x20, 0x30, 255}));
}

TEST_F(Cli, RunFindsTheProjectAroundASceneOrPlaysItAlone) {
    folder.write("игра/res/rooms/uses.scn", "[M] root_of = \"res://m.glb\" [/M]");
    folder.write("alone/a.scn", "[B] root_of = \"res://b.scn\" [/B]");
    folder.write("alone/b.scn", "$root = @B [B] [/B]");
    for (const char* scene : {"игра/res/rooms/uses.scn", "alone/a.scn"})
        EXPECT_EQ((Command{"run", folder / scene, "--headless", "--frames", "0"}.err), "");
    const Command odd{"run", project, "--scene", "res://rooms/odd.scn", "--headless", "--frames", "0"};
    EXPECT_EQ(odd.status, cli::success);
    EXPECT_THAT(odd.err, AllOf(HasSubstr("res/rooms/odd.scn:2:10: warning: "), HasSubstr("\n         ^\n")));
}

TEST_F(Cli, TheStatusTellsBadFilesFromABadCommandLine) {
    for (const Command& wrong :
         {Command{}, Command{"fly"}, Command{"run"}, Command{"run", project, "--size", "0x5"},
          Command{"run", project, "--frames", "-1"}, Command{"run", project, "--headless", "--dt", "nan"},
          Command{"inspect", "m.glb", "--time", "1"}})
        EXPECT_EQ(wrong.status, cli::bad_command_line) << wrong.err;
    for (const Command& broken :
         {Command{"run", folder / "gone"}, Command{"run", project, "--scene", "gone.scn"},
          Command{"check", folder / "gone"}, Command{"run", project, "--headless", "--frames", "0", "--dump", project},
          Command{"inspect", project + "/res/m.glb", "--clip", "9"}}) {
        EXPECT_EQ(broken.status, cli::bad_files);
        EXPECT_THAT(broken.err, HasSubstr(": error: "));
    }
}

TEST_F(Cli, ABrokenClipFailsARunThatStillGoesToItsEnd) {
    folder.write("игра/res/main.scn", "[P] [AnimationPlayer] animation = \"a.panim\" [/AnimationPlayer] [/P]");
    folder.write("игра/res/a.panim", "[Frame0]");
    EXPECT_EQ((Command{"run", project, "--headless", "--frames", "2", "--dump", folder / "d.json"}.status),
              cli::bad_files);
    EXPECT_THAT(read("d.json"), HasSubstr(R"("frame":2)"));
}

TEST_F(Cli, CheckFailsOnWarningsOnlyWhenStrict) {
    const Command check{"check", project, "--json"};
    EXPECT_EQ(check.status, cli::success);
    EXPECT_THAT(check.out, AllOf(HasSubstr(R"({"diagnostics":[{"severity":"warning")"),
                                 HasSubstr(R"(odd.scn","line":2,"column":10,)")));
    EXPECT_EQ((Command{"check", project + "/res/rooms", "--strict"}.status), cli::bad_files);
    EXPECT_EQ((Command{"check", project + "/res/main.scn", "--strict"}.out), "0 errors, 0 warnings\n");
}

TEST_F(Cli, CheckCompilesShaders) {
    folder.write("игра/res/good.wgsl", "fn shade_canvas(in: CanvasInput) -> vec4f { return in.color; }");
    folder.write("игра/res/bad.wgsl", "fn shade_material(in: FragmentInput) -> vec4f {\r\n    return nothing;\r\n}");
    EXPECT_EQ((Command{"check", project + "/res/good.wgsl", "--strict"}.status), cli::success);
    const Command check{"check", project};
    EXPECT_EQ(check.status, cli::bad_files);
    EXPECT_THAT(check.err, HasSubstr("bad.wgsl:2:12: error: "));
}

TEST_F(Cli, StatsNameSystemsAndPassesAndOtherSmoothingFallsBack) {
    folder.write("игра/project.toml", "[project]\nname = 'A'\nmain_scene = 'main.scn'\n[graphics]\nanti_alias = 'taa'");
    folder.write("игра/res/main.scn",
                 "[Eye] [Camera3D] active = true position = (0, 0, 5) [/Camera3D] [/Eye]\n"
                 "[Box] [MeshInstance3D] mesh = __cube__ [/MeshInstance3D] [/Box]");
    const Command run{"run",    project, "--headless", "--frames",     "2",
                      "--size", "16x16", "--stats",    "--screenshot", folder / "p.png"};
    EXPECT_THAT(run.err, HasSubstr(R"(project.toml:5:14: warning: "taa" is not available, so "fxaa" is used)"));
    EXPECT_THAT(run.out + run.err, AllOf(HasSubstr("Means of 2 frames"), HasSubstr("in all"), HasSubstr("opaque"),
                                         HasSubstr("fxaa  "), HasSubstr("12 triangles")));
}

TEST_F(Cli, InspectListsSelectorsAndPosesAModel) {
    const std::string model = project + "/res/m.glb";
    EXPECT_THAT((Command{"inspect", model}.out), AllOf(HasSubstr(":anim[1]"), HasSubstr("Swell")));
    EXPECT_THAT((Command{"inspect", model, "--json", "--clip", "Swell", "--time", "0.5"}.out),
                AllOf(HasSubstr(R"("duration":1)"), HasSubstr(R"("4":[1,0,0,0,0,1,0,0,0,0,1,0,50,0,0,1])"),
                      HasSubstr(R"("max":[2,2.75,0])")));
}

TEST_F(Cli, InspectListsAPuppet) {
    folder.write("a.inp", puppet_files::sample());
    EXPECT_THAT((Command{"inspect", folder / "a.inp"}.out),
                AllOf(HasSubstr("4000000001   Face: Part, vertices 3"), HasSubstr("Turn, from -1 to 1, default 0"),
                      HasSubstr("Nod, frames 20, duration 2"), HasSubstr("PNG, 1x1")));
    EXPECT_THAT((Command{"inspect", folder / "a.inp", "--json"}.out),
                HasSubstr(R"({"uuid":4000000001,"name":"Face","type":"Part","enabled":true,"parent":1,"vertices":3})"));
    folder.write("cut.inx", puppet_files::sample().substr(0, 99));
    const Command cut{"inspect", folder / "cut.inx"};
    EXPECT_EQ(cut.status, cli::bad_files);
    EXPECT_THAT(cut.err, HasSubstr("cut.inx: error: the JSON section"));
}

TEST_F(Cli, CheckTakesAPuppetsPathsInAClip) {
    folder.write("игра/res/a.panim",
                 "[Animation]\nfps = 10\n[/Animation]\n[Objects]\nD = Puppet2D\n[/Objects]\n[Frame0]\n"
                 "@D { param[Turn].x = 1\npart[Face].opacity = 1\nparm[Turn] = 1 }\n[/Frame0]\n");
    const Command check{"check", project};
    EXPECT_THAT(check.err, HasSubstr("a.panim:10:1: warning: Puppet2D has no field 'parm"));
    EXPECT_THAT(check.err, Not(::testing::ContainsRegex("a.panim:[89]:")));
}

TEST_F(Cli, CheckReadsTgaImages) {
    folder.write("игра/res/bad.tga", "text");
    EXPECT_THAT((Command{"check", project}.err), HasSubstr("bad.tga: error"));
}

TEST_F(Cli, MarkersAreInspectedAndSideFilesChecked) {
    const std::string model = project + "/res/m.glb";
    folder.write("игра/res/m.pmarkers", "[clip Bend] marker = { name = step, time = 0.5 } [/clip]");
    EXPECT_THAT((Command{"inspect", model}.out), HasSubstr("marker step at 0.5"));
    EXPECT_THAT((Command{"inspect", model, "--json"}.out), HasSubstr(R"("markers":[{"name":"step","time":0.5}])"));
    folder.write("игра/res/lone.pretarget", "sorce = A");
    folder.write("игра/res/lone.pmarkers", "version = 2");
    EXPECT_THAT((Command{"check", project}.err),
                AllOf(HasSubstr("lone.pretarget:1:1: error"), HasSubstr("lone.pmarkers:1:11: error")));
}

TEST_F(Cli, TheSchemaHasAliasesAndTheManualHasTheSchema) {
    EXPECT_THAT((Command{"schema", "--json"}.out), HasSubstr(R"("aliases":["flip_h","mirror_x"],"default":false)"));
    EXPECT_EQ(Command{"schema"}.out, os::read_file("docs/nodes.md").value_or(""))
        << "write it again with `osier schema > docs/nodes.md`";
}

}  // namespace
}  // namespace osier::testing
