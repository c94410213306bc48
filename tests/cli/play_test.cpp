#include <sstream>

#include "osier/audio/mixer.hpp"
#include "osier/cli/cli.hpp"
#include "osier/engine/recording.hpp"
#include "support/matchers.hpp"
#include "support/scratch_folder.hpp"

namespace osier::testing {
namespace {

class Play : public ::testing::Test {
protected:
    Play() {
        folder.write("game/project.toml",
                     "[project]\nname = 'T'\nmain_scene = 'res://main.scn'\n[input]\nx = ['KeyD', 'PadLeftX']");
        folder.write("game/res/main.scn", R"([A] script = "a.lua" [Node3D/] [/A])");
    }

    int osier(const std::vector<std::string>& arguments) {
        std::ostringstream printed, complained;
        const cli::Status status = cli::main(arguments, {printed, complained});
        out = printed.str();
        err = complained.str();
        return status;
    }
    int run(std::string_view script, std::vector<std::string> options = {"--frames", "3"}) {
        folder.write("game/res/a.lua", script);
        options.insert(options.begin(), {"run", folder / "game", "--headless", "--user-dir", folder / "user"});
        return osier(options);
    }
    [[nodiscard]] std::string read(std::string_view name) const { return os::read_file(folder / name).value_or(""); }

    ScratchFolder folder;
    std::string out, err;
};

TEST_F(Play, PrintsOnlyWhatScriptsPrint) {
    EXPECT_EQ(run("print(1, 'é') warn('odd') function OnStop() print(osier.frame()) end"), 0);
    EXPECT_EQ(out, "1\té\n3\n");
    EXPECT_EQ(err, "[warn] odd\n");
}

TEST_F(Play, AGameLaunchesOnlyTheProjectsThatItLists) {
    const std::string head = "[project]\nname = 'T'\nmain_scene = 'res://main.scn'\n";
    folder.write("game/project.toml", head + "[launch]\nother = '../other'\nagain = '.'\nlost = 'lost'");
    folder.write("other/project.toml", head);
    folder.write("other/res/main.scn", R"([B] script = "b.lua" [/B])");
    folder.write("other/res/b.lua", "print('other') Files.write('mark', 'x') osier.quit(7)");
    EXPECT_EQ(run("osier.launch('other') function OnStop() print('stopped') end"), 7);
    EXPECT_EQ(out, "stopped\nother\n");
    EXPECT_EQ(read("user/other/mark"), "x");

    EXPECT_EQ(run("osier.launch('othr')"), 1);
    EXPECT_THAT(err, HasSubstr("did you mean 'other'"));
    EXPECT_EQ(run("osier.launch('lost')"), 1);
    EXPECT_THAT(err, HasSubstr("game/lost"));
    EXPECT_EQ(run("osier.launch('again')"), 1);
    EXPECT_THAT(err, HasSubstr("over 8 projects"));
    EXPECT_EQ(osier({"export", folder / "game", "--out", folder / "out"}), 1);
    EXPECT_THAT(err, HasSubstr("[launch]"));

    folder.write("game/project.toml", head + "[launch]\nother = 3");
    EXPECT_EQ(run(""), 1);
    EXPECT_THAT(err, HasSubstr("project.toml:5:9"));
}

TEST_F(Play, WritesAsMuchSoundAsTheFramesLasted) {
    std::string beep = audio::wav_header(2);
    audio::append_pcm(beep, std::array{0.5f, -0.25f, 0.0f, 0.0f});
    folder.write("game/res/beep.wav", beep);
    EXPECT_EQ(run("function Start() Audio.play('beep.wav', { delay = 0.01 }) end",
                  {"--frames", "7", "--dt", "0.0101", "--audio-out", folder / "out.wav"}),
              0);
    std::vector<float> samples(std::size_t{2} * 3394);
    constexpr std::size_t first = std::size_t{2} * (480 + 48);  // The limiter adds a millisecond.
    samples[first] = 0.5f;
    samples[first + 1] = -0.25f;
    std::string wanted = audio::wav_header(3394);
    audio::append_pcm(wanted, samples);
    EXPECT_TRUE(read("out.wav") == wanted);
    EXPECT_EQ(run("", {"--frames", "1", "--audio-out", folder / "game"}), 1);
    EXPECT_THAT(err, HasSubstr("cannot be written"));
}

TEST_F(Play, ExitsAsTheGameAsksUnlessAScriptFailed) {
    EXPECT_EQ(run("function Update() print(osier.frame()) osier.quit(7) end", {}), 7);
    EXPECT_EQ(out, "1\n");
    EXPECT_EQ(run("osier.quit()", {}), 0);
    EXPECT_EQ(run("osier.quit(0)\nerror('no')", {}), 1);
    EXPECT_THAT(err, HasSubstr("game/res/a.lua:2:1: error: no\n"));
    EXPECT_EQ(run("osier.quit(256)"), 1);
}

TEST_F(Play, KeepsSavesAndBindingsBetweenRuns) {
    const char* script = R"(print(Save.read("runs", 0), Input.bindings().x.positive[1])
        Save.write("runs", 1) Input.bind("x", { "KeyL" }) Input.saveBindings())";
    EXPECT_EQ(run(script), 0);
    EXPECT_EQ(out, "0\tKeyD\n");
    EXPECT_EQ(run(script), 0);
    EXPECT_EQ(out, "1\tKeyL\n");
}

TEST_F(Play, ARecordingReplaysToTheSameState) {
    const char* script = R"(local me = Scene.self() Scene.preload("main.scn")
        function FixedUpdate() me.position = me.position + { Input.axis("x"), math.random(), Window.size().x } end
        function Update() me.name = me.name .. Input.text() end)";
    folder.write("in.jsonl",
                 "{\"frame\": 2, \"key\": \"PadLeftX\", \"value\": 0.7123456789}\r\n\r\n"
                 "{\"frame\": 3, \"mouse\": [0.1, 360]}\r\n{\"frame\": 5, \"text\": \"é\"}");
    ASSERT_EQ(run(script, {"--input", folder / "in.jsonl", "--record", folder / "out.jsonl", "--frames", "9", "--seed",
                           "5", "--dt", "0.023", "--size", "30x20", "--dump", folder / "first.json"}),
              0)
        << err;
    ASSERT_EQ(run(script, {"--input", folder / "out.jsonl", "--threads", "3", "--dump", folder / "second.json"}), 0);
    EXPECT_THAT(read("first.json"), HasSubstr("Aé"));
    EXPECT_EQ(read("second.json"), read("first.json"));
}

TEST_F(Play, BadInputIsReportedByLineAndColumn) {
    for (const auto& [line, problem] : std::initializer_list<std::array<const char*, 2>>{
             {R"({"frame": 1, "text": "é" "x"})", ":2:26: error: "},
             {R"({"frame": 0})", ":2:1: error: 'frame' takes"},
             {R"({"key": "KeyW", "down": true})", "needs a 'frame'"},
             {R"({"frame": 1, "key": "W", "down": true})", "KeyW"},
             {R"({"frame": 1, "key": "KeyW"})", "needs 'down'"},
             {R"({"frame": 1, "down": true})", "needs a 'key'"},
             {R"({"frame": 1, "pad": 9, "connected": true})", "from 1 to 8"},
             {R"({"frame": 1, "dt": -1})", "'dt'"},
             {R"({"frame": 1, "size": [0, 1]})", "'size'"},
             {R"({"frame": 1, "mose": [0, 1]})", "mouse"},
             {R"({"osier_recording": 2})", "version 2"},
             {"[1]", ":2:1: error: "}}) {
        folder.write("in.jsonl", formatted("{{\"frame\": 1}}\n{}", line));
        EXPECT_EQ(run("print('ran')", {"--frames", "1", "--input", folder / "in.jsonl"}), 1) << line;
        EXPECT_THAT(err, AllOf(HasSubstr("in.jsonl:2:"), HasSubstr(problem)));
        EXPECT_EQ(out, "");
    }
}

TEST_F(Play, CheckCompilesScriptsAndRunsNone) {
    folder.write("game/res/a.lua", "error('ran')");
    EXPECT_EQ(osier({"check", folder / "game", "--strict"}), 0) << err;
    folder.write("game/res/unused.lua", "\nx = = 1");
    EXPECT_EQ(osier({"check", folder / "game"}), 1);
    EXPECT_THAT(err, HasSubstr("unused.lua:2:1: error: "));
}

TEST_F(Play, SdkWritesTheStubsAndTheReference) {
    EXPECT_EQ(osier({"sdk", "--out", folder / "sdk"}), 0);
    EXPECT_THAT(read("sdk/lua/osier.lua"), HasSubstr("---@meta"));
    EXPECT_THAT(read("sdk/api.md"), HasSubstr("## Tween"));
}

TEST(Recording, Version1StillOpensWithEveryKindOfEvent) {
    Diagnostics diagnostics;
    const std::string text = os::read_file("tests/samples/recording_v1.jsonl").value();
    Recording recording =
        parse_recording(diagnostics.add_source("sample", text).value(), diagnostics).value_or(Recording{});
    EXPECT_EQ(recording.frames[2].dt, 1.0 / 30);
    EXPECT_THAT(recording.frames[2].events,
                Contains(InputEvent{.control = Control::first_pad_axis, .pad = 1, .value = -0.3333333f}));
    recording.frames[1].events.push_back({.control = Control::none + 1, .value = 1});  // A key with no name.
    EXPECT_EQ(recording.text(), text);
}

}  // namespace
}  // namespace osier::testing
