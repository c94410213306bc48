#include "support/lua.hpp"

namespace osier::testing {
namespace {

using Kind = InputEvent::Kind;
using InputEvents = std::initializer_list<InputEvent>;

InputEvent control(std::string_view name, float value, std::uint8_t pad = 0) {
    return {.control = control_named(name).value(), .pad = pad, .value = value};
}

/// `input` starts on line 5.
std::optional<ProjectSettings> project_with(std::string_view input, Diagnostics& diagnostics) {
    const std::string text = formatted("[project]\nname = 'T'\nmain_scene = 'res://main.scn'\n[input]\n{}", input);
    return parse_project(diagnostics.add_source("project.toml", text).value(), diagnostics);
}

ProjectSettings with_actions() {
    Diagnostics diagnostics;
    return project_with(R"(jump = ["Space", "PadSouth"]
        x = { positive = ["KeyD", "PadLeftX"], negative = "KeyA", dead_zone = 0.5 }
        up = ["KeyW", "PadLeftY-"])",
                        diagnostics)
        .value_or(ProjectSettings{});
}

/// `edges(state)` gives P, R and H for pressed, released and held.
struct Player : Scripted {
    explicit Player(std::string_view script)
        : Scripted("", "",
                   {{"main.lua", formatted("local function edges(s) return (s.pressed and 'P' or '-') .. (s.released "
                                           "and 'R' or '-') .. (s.held and 'H' or '-') end {}",
                                           script)}},
                   with_actions()) {}

    /// Returns what the frame printed.
    std::string frame(InputEvents events = {}, double dt = 1.0 / 60) {
        for (const InputEvent& event : events) world.system<Input>().feed(event);
        step(dt);
        EXPECT_THAT(problems(), IsEmpty());
        return output(*this);
    }
};

TEST(Input, KeysArePressedHeldAndReleased) {
    Player player(R"(function Update()
        print(edges(rustic.key("KeyW")), rustic.any_key_pressed(), #rustic.key_events(), Input.pressed()[1]) end)");
    InputEvent repeat = control("KeyW", 1);
    repeat.kind = Kind::repeat;
    EXPECT_EQ(player.frame({control("KeyW", 1)}), "P-H true 1 KeyW");
    EXPECT_EQ(player.frame({repeat}), "--H false 1 nil");
    EXPECT_EQ(player.frame({control("KeyW", 0)}), "-R- false 1 nil");
    EXPECT_EQ(player.frame({{.control = Control::none + 1, .value = 1}}), "--- false 0 nil");
}

TEST(Input, ATapIsSeenOnceByUpdateAndOnceByFixedUpdate) {
    Player player(R"(function Update() print("u", edges(Input.action("jump"))) end
        function FixedUpdate() print("f", edges(Input.action("jump"))) end)");
    const InputEvents tap{control("Space", 1), control("Space", 0)};
    EXPECT_EQ(player.frame(tap, 2.0 / 60), "f PR-|f ---|u PR-");
    EXPECT_EQ(player.frame(tap, 0.001), "u PR-");
    EXPECT_EQ(player.frame({}, 0.001), "u ---");
    EXPECT_EQ(player.frame(), "f PR-|u ---");
    player.world.clock().paused = true;
    EXPECT_EQ(player.frame(tap), "u PR-");
    player.world.clock().paused = false;
    EXPECT_EQ(player.frame(), "f ---|u ---");
}

TEST(Input, MotionTheWheelAndTextAddUpWithinAFrame) {
    Player player(R"(function Update() Input.captureMouse()
        print(Input.mousePosition(), Input.mouseMotion(), Input.wheel(), edges(Input.key("MouseLeft")), Input.text()) end)");
    EXPECT_EQ(player.frame({{.kind = Kind::mouse, .vector = {10, 20}}}), "(10, 20) (0, 0) (0, 0) --- ");
    EXPECT_EQ(player.frame({{.kind = Kind::mouse, .vector = {15, 20}},
                            {.kind = Kind::motion, .vector = {1, 1}},
                            {.kind = Kind::wheel, .vector = {0, 1}},
                            {.kind = Kind::wheel, .vector = {0, 2}},
                            {.kind = Kind::text, .text = "é"},
                            {.kind = Kind::text, .text = "a"},
                            control("MouseLeft", 1)}),
              "(15, 20) (6, 1) (0, 3) P-H éa");
    EXPECT_EQ(player.frame(), "(15, 20) (0, 0) (0, 0) --H ");
    const WindowSettings& window = player.world.system<Shell>().window;
    EXPECT_TRUE(window.captures_mouse && window.takes_text);
}

TEST(Input, AxesHaveDeadZonesAndHalves) {
    Player player(R"(function Update() print(Input.vector("x", "up")) end)");
    EXPECT_EQ(player.frame({control("PadLeftX", 0.4f), control("PadLeftY", 1)}), "(0, 0)");
    EXPECT_EQ(player.frame({control("PadLeftX", -0.75f)}), "(-0.5, 0)");
    EXPECT_EQ(player.frame({control("PadLeftX", 0), control("KeyA", 1), control("KeyD", 1)}), "(0, 0)");
    EXPECT_EQ(player.frame({control("KeyA", 0), control("PadLeftY", -1)}), "(0.7071068, 0.7071068)");
}

TEST(Input, PadsAreToldApartAndLetGoWhenUnplugged) {
    Player player(R"(function Start() Events.on("pad_disconnected", print) end
        function Update() print(table.concat(Input.pads(), ","),
            edges(Input.action("jump")), edges(Input.action("jump", 1)), edges(Input.key("PadSouth", 3))) end)");
    EXPECT_EQ(player.frame({{.kind = Kind::pad, .value = 1}, control("PadSouth", 1, 2)}), "1,3 P-H --- P-H");
    EXPECT_EQ(player.frame({{.kind = Kind::pad, .pad = 2}}), "3|1 -R- --- -R-");
}

TEST(Input, BindingsAreChangedSavedAndReset) {
    Player player(R"(function Update()
        if osier.frame() == 1 then Input.bind("jump", Input.pressed()) Input.saveBindings() end
        print(edges(Input.action("jump")), Input.bindings().jump.positive[1])
        if osier.frame() == 3 then Input.resetBindings() end end)");
    EXPECT_EQ(player.frame({control("KeyJ", 1)}), "--H KeyJ");
    EXPECT_EQ(player.frame({control("KeyJ", 0), control("Space", 1)}), "-R- KeyJ");
    EXPECT_EQ(player.frame({control("Space", 0), control("KeyJ", 1)}), "P-H KeyJ");
    EXPECT_EQ(player.frame(), "--- Space");
    auto& input = player.world.system<Input>();
    EXPECT_EQ(error_of(input.load_bindings()), "");
    EXPECT_EQ(player.frame(), "--H KeyJ");
    ASSERT_TRUE(player.engine.assets().files().write("user://input.json", R"({"osier_save": 1, "data": {"a": "No"}})"));
    EXPECT_THAT(error_of(input.load_bindings()), AllOf(HasSubstr("input.json"), HasSubstr("'No'")));
}

TEST(Input, BadBindingsAreReportedWhereTheyStand) {
    for (const auto& [line, problem] : std::initializer_list<std::array<const char*, 2>>{
             {"a = ['KeyW', 'Spcae']", "5:14: error: there is no key or button 'Spcae'"},
             {"a = ['KeyW+']", "5:6: error: 'a' takes + or - only after an axis"},
             {"a = [1]", "5:6: error: 'a' takes names"},
             {"a = { dead_zone = 1 }", "5:19: error: 'dead_zone' takes a number from 0 to below 1"},
             {"a = { postive = 'KeyW' }", "5:7: "}}) {
        Diagnostics diagnostics;
        std::ignore = project_with(line, diagnostics);
        ASSERT_EQ(diagnostics.all().size(), 1) << line;
        EXPECT_THAT(diagnostics.all()[0].text(), HasSubstr(problem));
    }
    EXPECT_THAT(Scripted("Input.action('jmup')", "", {}, with_actions()).problems(),
                ElementsAre(AllOf(HasSubstr("main.lua:1:1: warning"), HasSubstr("jump"))));
}

TEST(Window, LosingFocusLetsGoOfTheKeys) {
    Player player(R"(function Start() Events.on("focus_lost", function() print("lost") end) end
        function Update() print(Window.hasFocus(), edges(Input.action("jump"))) end)");
    EXPECT_EQ(player.frame({control("Space", 1)}), "true P-H");
    EXPECT_EQ(player.frame({{.kind = Kind::focus}}), "lost|false -R-");
}

TEST(Window, ARequestToCloseQuitsUnlessItIsKeptOpen) {
    Player player(R"(Window.keepOpen() Events.on("close_requested", function() Window.keepOpen(false) end))");
    player.frame({{.kind = Kind::close}});
    EXPECT_FALSE(player.world.system<Shell>().exit_status);
    player.frame({{.kind = Kind::close}});
    EXPECT_EQ(player.world.system<Shell>().exit_status, 0);
}

TEST(Window, SettingsReachTheShell) {
    Player player(R"(Window.setSize(320, 200) Window.title("Ива") Window.fullscreen(true)
        Graphics.vsync(true) Graphics.antiAlias("off") Graphics.ssao("high") Graphics.shadowQuality("medium")
        Graphics.renderScale(0.5) Graphics.textureFilter("nearest") Graphics.capFrameRate(30)
        print(Window.size(), Graphics.textureFilter(), (pcall(Window.setSize, 0, 1)))
        Events.on("window_resized", print))");
    const Shell& shell = player.world.system<Shell>();
    EXPECT_EQ(shell.window, (WindowSettings{"Ива", {320, 200}, true}));
    EXPECT_EQ(shell.graphics, (GraphicsSettings{true, AntiAlias::off, TextureFilter::nearest, OcclusionQuality::high,
                                                ShadowQuality::medium, 0.5f}));
    EXPECT_EQ(shell.frame_rate_cap, 30);
    EXPECT_EQ(player.frame({{.kind = Kind::resize, .vector = {64, 48}}}), "(320, 200) nearest false|(64, 48)");
}

}  // namespace
}  // namespace osier::testing
