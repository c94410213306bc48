#include "cli/project.hpp"
#include "osier/assets/image.hpp"

namespace osier::testing {
namespace {

using Testing = SmallProject;

TEST_F(Testing, PlaysTheGameWithInput) {
    write("res/menu.scn", "[Go] [UiButton] size_px = (100, 40) [/UiButton] [/Go]");
    write("tests/helpers.lua", "return { x = function() return Scene.find('Hero').position.x end }");
    write("tests/walk_test.lua", R"(local helpers = require("tests://helpers.lua")
        assert(not Save.read("once")) Save.write("once", {})
        Test.load() Test.hold("KeyD") Test.step(3) Test.release("KeyD") Test.step() Test.tap("KeyD")
        Test.equal(helpers.x(), 4) Test.equal(Scene.find("Hero").position, { 4, 0 }) Test.near(0.1 + 0.2, 0.3)
        Test.equal(osier.frame(), 6)
        Test.equal({ at = { Vector2(1, 0.1) } }, { at = { { 1, 0.1 } } })
        assert(not pcall(Test.equal, { at = Vector2(1, 2) }, { at = { 1, 3 } }))
        assert(not pcall(Test.equal, { a = 1 }, { a = 1, b = 2 }))
        Events.on("Go_clicked", function() print("clicked") osier.quit(3) end)
        Test.click(Test.load("menu.scn"))
        Test.equal({ Scene.find("Hero") == nil, Test.printed(), Test.status() }, { true, { "clicked" }, 3 }))");
    for (int run = 0; run < 2; ++run) {
        const Command tested{"test", project};
        EXPECT_EQ(tested.err, "");
        EXPECT_THAT(tested.out, HasSubstr("1 passed, 0 failed"));
    }
}

TEST_F(Testing, ReportsEachFailureWithItsLineAndAsJunit) {
    write("tests/a_test.lua", "Test.load()\nTest.equal({ 1 }, { 2 }, 'the <list> & \\1')");
    write("tests/b_test.lua", "\n\nwhile true do end");
    write("tests/c_test.lua", "Test.load() Scene.find('Hero').script = 'bad.lua' Test.step()");
    write("tests/d_test.lua", "wait(1)");
    write("tests/deeper/e_test.lua", "");
    write("tests/f_test.lua", "\nTest.step(1e15)");
    write("res/bad.lua", "error('in the game')");
    const Command tested{"test", project, "--junit", at("report.xml"), "--timeout", "1"};
    EXPECT_EQ(tested.status, cli::bad_files);
    EXPECT_THAT(tested.out, HasSubstr("1 passed, 5 failed"));
    EXPECT_THAT(tested.err, AllOf(HasSubstr("a_test.lua:2:1: error"), HasSubstr("is [1], and should be [2]"),
                                  HasSubstr("b_test.lua:3:"), HasSubstr("bad.lua:1:"), HasSubstr("Test.step"),
                                  HasSubstr("f_test.lua:2:"), Not(HasSubstr("max_script_seconds"))));
    EXPECT_THAT(read("report.xml"),
                AllOf(HasSubstr(R"(tests="6" failures="5")"), HasSubstr("the &#60;list&#62; &#38; \uFFFD is")));
    EXPECT_EQ((Command{"test", at("tests/deeper/e_test.lua")}.status), cli::success);
}

TEST_F(Testing, ComparesPicturesAndShowsTheDifference) {
    const auto paint = [&](std::string_view color) {
        write("res/main.scn",
              formatted("[A] [UiPanel] size_ratio = (0.5, 0.5) modulate = \"{}\" [/UiPanel] [/A]", color));
    };
    write("tests/look_test.lua", "Test.resize(64, 36) Test.load() Test.picture('start')");
    paint("#F00");
    EXPECT_THAT((Command{"test", project}.err), HasSubstr("--update"));
    EXPECT_EQ((Command{"test", project, "--update"}.status), cli::success);
    EXPECT_EQ((Command{"test", project}.status), cli::success);
    EXPECT_EQ(read("tests/pictures/start.actual.png"), "(no file)");
    paint("#0000");
    EXPECT_THAT((Command{"test", project}.err), AllOf(HasSubstr("look_test.lua:1:"), HasSubstr("start.diff.png")));
    const Image difference = decode_image(read("tests/pictures/start.diff.png")).value();
    EXPECT_EQ(difference.at(32, 18), (Pixel{255, 0, 0, 255}));
    EXPECT_NE(difference.at(1, 1), (Pixel{255, 0, 0, 255}));
}

TEST_F(Testing, ReplaysARecordingToTheHashOfItsRun) {
    write("keys.jsonl", R"({"frame": 2, "key": "KeyD", "down": true})");
    const Command played{"run",
                         project,
                         "--headless",
                         "--frames",
                         "5",
                         "--dt",
                         "0.1",
                         "--seed",
                         "7",
                         "--input",
                         at("keys.jsonl"),
                         "--record",
                         at("tests/run.jsonl"),
                         "--dump",
                         at("dump.json")};
    write("tests/replay_test.lua", "Test.replay('run.jsonl') print(Test.hash())");
    EXPECT_THAT(read("dump.json"), HasSubstr(R"("hash":")" + Command{"test", project}.out.substr(0, 16)));
}

TEST_F(Testing, RecordsWhatATestPlays) {
    write("res/main.scn", "[Hero] script = \"steer.lua\" [Node2D/] [/Hero]");
    write("res/steer.lua", R"(local me = Scene.self()
        function Update(dt)
            me.position = me.position + Input.mouseMotion() + { Input.key("PadLeftX").axis + dt, Window.size().x * math.random() }
        end)");
    write("tests/record.lua", R"(Test.resize(64, 36) Test.load() Test.motion(7, 0) Test.step(1, 0.5)
        Test.near(Scene.find("Hero").position.x, 7.5)
        Test.hold("PadLeftX", 0.7) Test.step(3) Test.tap("KeyD") Test.step(9)
        print(Test.hash()) Test.hold("KeyA") Test.record("run.jsonl")
        Test.load() assert(not pcall(Test.record, "twice.jsonl")))");
    const Command recorded{"test", at("tests/record.lua")};
    ASSERT_EQ(recorded.status, cli::success) << recorded.err;
    const std::string hash = recorded.out.substr(0, 16);
    write("tests/replay_test.lua", "Test.replay('run.jsonl') print(Test.hash())");
    EXPECT_THAT((Command{"test", project}.out), AllOf(HasSubstr(hash), HasSubstr("1 passed")));
    const Command played{"run", project, "--headless", "--input", at("tests/run.jsonl"), "--dump", at("dump.json")};
    EXPECT_THAT(read("dump.json"), HasSubstr(R"("hash":")" + hash));
}

}  // namespace
}  // namespace osier::testing
