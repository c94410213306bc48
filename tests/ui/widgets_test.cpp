#include "ui/screen.hpp"

namespace osier::testing {
namespace {

TEST(UiButton, SignalsInOrderAndKeepsItsClickFromTheGame) {
    Screen screen(node("Go", "UiButton", "size_px = (200, 100) clicked_signals = start hover = { scale = (2, 2) }") +
                  node("Icon", "UiShape", "size_px = (50, 50)", "Go"));
    screen.listen({"Go_hover_enter", "Go_pressed", "Go_released", "Go_clicked", "start", "Go_hover_exit"});
    EXPECT_FALSE(screen.click(500, 250));
    EXPECT_THAT(screen.heard(), ElementsAre("Go_hover_enter", "Go_pressed", "Go_released", "Go_clicked", "start"));
    EXPECT_EQ(screen.world.system<Shell>().window.cursor, Cursor::pointer);
    EXPECT_EQ(screen.rect("Go")[2], 400);
    screen.hold("MouseLeft");
    screen.point(5, 5);
    screen.hold("MouseLeft", 0);
    EXPECT_THAT(screen.heard(), ElementsAre("Go_pressed", "Go_hover_exit", "Go_released"));
    EXPECT_TRUE(screen.click(5, 5));
    EXPECT_TRUE(screen.tap("Space"));
    screen.set("Go", "mouse_filter", "pass");
    EXPECT_TRUE(screen.click(500, 250));
    EXPECT_THAT(screen.heard(), Contains("start"));
}

TEST(UiButton, WhatIsDisabledOrSolidStillStopsClicks) {
    Screen screen(node("Back", "Button2D", "size = (1000, 500)") +
                  node("Front", "Button2D", "position = (0, 200) z_index = 1") +
                  node("Off", "UiButton", "anchor = left size_px = (100, 100) disabled = true") +
                  node("Panel", "UiPanel", "anchor = right size_px = (100, 100)") +
                  node("Label", "UiLabel", "size_ratio = (1, 1)"));
    screen.listen({"Back_clicked", "Front_clicked", "Off_clicked"});
    EXPECT_FALSE(screen.click(50, 250));
    EXPECT_FALSE(screen.click(950, 250));
    screen.click(500, 50);
    screen.click(500, 250);
    EXPECT_THAT(screen.heard(), ElementsAre("Front_clicked", "Back_clicked"));
}

TEST(UiButton, MayBeDestroyedByItsOwnHandler) {
    for (const char* type : {"UiDropdown", "UiSlider", "Button2D", "UiTextBox"}) {
        Screen screen(node("A", type, type[0] == 'U' ? "size_ratio = (1, 1)" : ""));
        for (const char* event : {"A_pressed", "A_focused"})
            screen.world.events().connect(event, [&] { screen.world.destroy(screen.world.find("A")); }).value();
        screen.click(500, 250);
        screen.type("x");
        EXPECT_EQ(screen.world.size(), 0) << type;
        EXPECT_TRUE(screen.click(501, 250)) << type;
    }
}

TEST(UiFocus, MovesByKeysAndPadsAndSkipsTheDisabled) {
    Screen screen(node("Menu", "UiVLayout", "size_ratio = (1, 1)") +
                  node("Tick", "UiCheckbox", "size_px = (50, 50)", "Menu") +
                  node("Off", "UiButton", "size_px = (200, 50) disabled = true", "Menu") +
                  node("Volume", "UiSlider", "size_px = (200, 20) max = 10 step = 2", "Menu"));
    EXPECT_TRUE(screen.tap("ArrowDown"));
    EXPECT_FALSE(screen.tap("Tab"));
    EXPECT_FALSE(screen.tap("Space"));
    EXPECT_EQ(screen.field("Tick", "checked"), "true");
    screen.tap("PadDown");
    screen.tap("ArrowRight");
    EXPECT_EQ(screen.field("Volume", "value"), "2");
    screen.tap("PadLeftY");
    screen.tap("PadSouth");
    EXPECT_EQ(screen.field("Tick", "checked"), "false");
    screen.tap_with("ShiftLeft", "Tab");
    EXPECT_EQ(screen.field("Volume", "focused"), "true");
    screen.set("Menu", "visible", false);
    EXPECT_TRUE(screen.tap("Space"));
}

TEST(UiSlider, FollowsADragAndASnapshotHoldsIt) {
    Screen screen(node("S", "UiSlider", "size_px = (220, 20)"));
    screen.point(450, 250);
    screen.hold("MouseLeft");
    EXPECT_EQ(screen.field("S", "value"), "0.25");
    const World::Snapshot held = screen.world.snapshot();
    const std::uint64_t hash = screen.world.hash();
    screen.hold("MouseLeft", 0);
    screen.world.restore(held).value();
    EXPECT_EQ(screen.world.hash(), hash);
    screen.point(900, 0);
    EXPECT_EQ(screen.field("S", "value"), "1");
}

TEST(UiTextBox, EditsByGraphemeWithAClipboardAndUndo) {
    Screen screen(node("Box", "UiTextBox", "size_px = (400, 40)"));
    screen.click(500, 250);
    EXPECT_TRUE(screen.world.system<Shell>().window.caret);
    EXPECT_FALSE(screen.tap("KeyW"));
    screen.type("one\te\u0301x");
    screen.tap("ArrowLeft");
    screen.tap("Backspace");
    EXPECT_EQ(screen.text("Box"), "one x");
    screen.tap_with("ShiftLeft", "Home");
    screen.tap_with("ControlLeft", "KeyX");
    EXPECT_EQ(screen.world.system<Shell>().window.copied, "one ");
    screen.tap("End");
    screen.tap_with("ControlLeft", "KeyV");
    EXPECT_EQ(screen.text("Box"), "xone ");
    screen.tap_with("ControlLeft", "KeyZ");
    screen.tap_with("ControlLeft", "KeyZ");
    EXPECT_EQ(screen.text("Box"), "one x");
    screen.tap_with("ControlLeft", "KeyY");
    screen.feed({.kind = InputEvent::Kind::compose, .text = "ni"});
    screen.tap("Delete");
    screen.type("\xFF");
    EXPECT_EQ(screen.text("Box"), "x");
    screen.tap("Escape");
    EXPECT_TRUE(screen.tap("KeyW"));
}

TEST(UiTextBox, TakesOnlyItsInputType) {
    Screen screen(node("Box", "UiTextBox", "size_px = (400, 40) input_type = float focused = true"));
    for (const char* typed : {"-", "1", "a", ".", ".", "-", "5"}) screen.type(typed);
    EXPECT_EQ(screen.text("Box"), "-1.5");
    screen.set("Box", "editable", false);
    screen.tap("Backspace");
    EXPECT_EQ(screen.text("Box"), "-1.5");
}

TEST(UiTextBlock, HasLines) {
    Screen screen(node("Box", "UiTextBlock", "size_px = (400, 200) text_size_px = 20 text = \"ab\" focused = true"));
    screen.tap("Enter");
    screen.type("a");
    screen.tap("ArrowUp");
    screen.type("!");
    EXPECT_EQ(screen.text("Box"), "a!b\na");
}

TEST(UiScrollContainer, MovesByWheelBarAndFocus) {
    Screen screen(node("View", "UiScroll", "size_px = (200, 100)") +
                  node("List", "UiNode", "size_ratio = (1, 3)", "View") +
                  node("First", "UiButton", "size_px = (100, 20) anchor = top", "List"));
    EXPECT_EQ(screen.rect("List")[1], 200);
    screen.point(450, 280);
    screen.feed({.kind = InputEvent::Kind::wheel, .vector = {0, -1}});
    EXPECT_EQ(screen.rect("List")[1], 120);
    EXPECT_EQ(screen.world.system<Input>().wheel(), Vec2{});
    EXPECT_TRUE(screen.click(500, 130));
    screen.click(593, 295);
    EXPECT_EQ(screen.field("View", "v_scroll"), "200");
    screen.tap("Tab");
    EXPECT_EQ(screen.field("View", "v_scroll"), "0");
}

TEST(UiFocus, AHeldPadRepeatsUntilItIsLetGo) {
    for (const char* control : {"PadRight", "PadLeftX"}) {
        Screen screen(node("S", "UiSlider", "size_px = (200, 20) max = 100 step = 1 focused = true"));
        screen.hold(control);
        screen.step(0.125, 3);
        EXPECT_EQ(screen.field("S", "value"), "1");
        screen.step(0.125, 3);
        EXPECT_EQ(screen.field("S", "value"), "4");
        screen.hold(control, 0);
        screen.step(0.125, 3);
        EXPECT_EQ(screen.field("S", "value"), "4");
    }
}

TEST(UiFocus, AClickOnNoWidgetLeavesOnlyATextBox) {
    for (const auto& [type, is_kept] : {std::pair("UiButton", "true"), std::pair("UiTextBox", "false")}) {
        Screen screen(node("A", type, "size_px = (200, 40) focused = true") +
                      node("B", "UiButton", "size_px = (100, 100) anchor = left"));
        screen.click(950, 450);
        EXPECT_EQ(screen.field("A", "focused"), is_kept) << type;
        screen.click(50, 250);
        EXPECT_EQ(screen.field("A", "focused"), "false") << type;
    }
}

TEST(UiFocus, TheGameSeesAStickComeNearlyToRest) {
    Screen screen(node("A", "UiButton", "size_px = (200, 20)"));
    screen.hold("PadLeftX");
    screen.set("A", "focused", true);
    screen.hold("PadLeftX", 0.05f);
    EXPECT_FALSE(screen.world.system<Input>().control(control_named("PadLeftX").value()).held);
}

TEST(UiFocus, FiltersChooseWhoseInputCounts) {
    Screen screen(
        node("One", "UiCheckbox", "size_px = (100, 100) anchor = left input_only_players = 0 block_gamepads = [0]") +
        node("Two", "UiCheckbox", "size_px = (100, 100) input_allow_gamepads = [1]") +
        node("Pads", "Button2D", "position = (400, 0) input_deny_kbm = true"));
    EXPECT_THAT(screen.problems(), IsEmpty());
    screen.listen({"One_clicked", "Two_clicked", "Pads_clicked"});
    EXPECT_TRUE(screen.tap("PadDown", 0));
    screen.tap("PadDown", 1);
    EXPECT_EQ(screen.field("Two", "focused"), "true");
    EXPECT_TRUE(screen.tap("PadSouth", 0));
    EXPECT_TRUE(screen.tap("Space"));
    EXPECT_FALSE(screen.click(500, 250));
    screen.click(900, 250);
    EXPECT_THAT(screen.heard(), IsEmpty());
    screen.tap("PadSouth", 1);
    screen.click(50, 250);
    EXPECT_THAT(screen.heard(), ElementsAre("Two_clicked", "One_clicked"));
}

TEST(UiTextBox, APasteIsUndoneAlone) {
    Screen screen(node("Box", "UiTextBox", R"(size_px = (400, 40) focused = true text = "a\nb")"));
    screen.type("c");
    screen.type("pasted");
    screen.tap_with("ControlLeft", "KeyZ");
    EXPECT_EQ(screen.text("Box"), "a bc");
}

}  // namespace
}  // namespace osier::testing
