#include "osier/engine/inspector.hpp"

#include "osier/ui/ui.hpp"
#include "osier/ui/widgets.hpp"
#include "support/scripted.hpp"

namespace osier::testing {
namespace {

struct Inspecting : ::testing::Test {
    void frame(std::vector<InputEvent> events = {}) {
        const bool runs = inspector.begin_frame(events);
        for (InputEvent& event : events) game.world.system<Input>().feed(std::move(event));
        if (runs) game.step(0.25);
        inspector.end_frame(0.25, runs ? std::optional(0.001) : std::nullopt);
    }
    static InputEvent control(const char* name, float value) {
        return {.control = control_named(name).value(), .value = value};
    }
    void tap(const char* name) { frame({control(name, 1)}), frame({control(name, 0)}); }
    /// So many pixels from the top left of a node of the panel.
    void click(NodeId node, Vec2 offset) {
        const Vec4 rect = window_rect(ui(), node).value_or(Vec4{});
        frame({{.kind = InputEvent::Kind::mouse, .vector = Vec2{rect.x, rect.y} + offset}});
        tap("MouseLeft");
    }
    void type_position(std::string text) {
        click(ui().find("Value"), {5, 5});
        frame({control("ControlLeft", 1), control("KeyA", 1), control("KeyA", 0), control("ControlLeft", 0)});
        frame({{.kind = InputEvent::Kind::text, .text = std::move(text)}});
        tap("Enter");
    }
    World& ui() { return *inspector.overlay(); }
    std::string text_of(const char* node) { return *ui().get(ui().find(node), "text").value().text(); }

    static constexpr const char* body =
        "Timer.every(0.25, function() if rustic.any_key_pressed() then print('input') end end)";
    Scripted game{body, "[Child] parent = @Actor [Node2D/] [/Child]"};
    Inspector inspector{game.engine};
};

TEST_F(Inspecting, ShowsTheGameAndLeavesItsHashAlone) {
    Scripted alone(body, "[Child] parent = @Actor [Node2D/] [/Child]");
    EXPECT_EQ(inspector.overlay(), nullptr);
    frame({control("F12", 1)});
    alone.step(0.25);
    EXPECT_EQ(game.world.hash(), alone.world.hash());
    EXPECT_THAT(text_of("Actions"), HasSubstr("Every  ·  Actor  ·  main.lua:1"));
    EXPECT_THAT(text_of("Times"), HasSubstr("Frame 250.0 ms"));
    game.world.create("Camera3D", game["Actor"], "New").value();
    frame();
    EXPECT_EQ(ui().get<UiTreeList>(ui().find("Tree"))->items.back().label, "New  ·  Camera3D");
    EXPECT_THAT(game.problems(), IsEmpty());
}

TEST(Inspector, IsNotHeldToTheGamesLimits) {
    ProjectSettings settings;
    settings.limits.nodes = 2;
    Game game("[A] [/A]", {}, {.threads = 1}, settings);
    Inspector inspector(game.engine);
    inspector.set_open(true);
    EXPECT_TRUE(inspector.overlay()->find("Tree"));
}

TEST_F(Inspecting, PausesAndStepsAndKeepsInputForLater) {
    tap("F12");
    tap("F10");
    frame({control("KeyA", 1)});
    EXPECT_EQ(game.world.frame(), 2);
    tap("F11");
    EXPECT_EQ(game.world.frame(), 3);
    EXPECT_TRUE(game.world.system<Input>().control(control_named("KeyA").value()).pressed);
    click(ui().find("Step"), {5, 5});
    frame();
    EXPECT_EQ(game.world.frame(), 4);
    tap("F12");
    EXPECT_EQ(game.world.frame(), 6);
}

TEST_F(Inspecting, EditsAFieldWithoutTheGameSeeingTheKeys) {
    tap("F12");
    click(ui().find("Tree"), {100, 8});
    EXPECT_EQ(text_of("Heading"), "Actor");
    type_position("(1, 2, 3)");
    EXPECT_THAT(game.position("Actor"), IsAt(1, 2, 3));
    type_position("(4, 5");
    EXPECT_THAT(text_of("Heading"), HasSubstr("expected"));
    EXPECT_EQ(text_of("Value"), "(1, 2, 3)");
    EXPECT_THAT(game.printed(), IsEmpty());
    game.world.destroy(game["Actor"]);
    frame();
    EXPECT_FALSE(ui().find("Value"));
}

}  // namespace
}  // namespace osier::testing
