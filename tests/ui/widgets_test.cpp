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

TEST(UiDropdown, ChoosesByMouseAndKeys) {
    Screen screen(
        node("D", "UiDropdown", R"(size_px = (200, 40) options = ["Low", { label = "High", value = 9 }, 3])"));
    screen.listen({"D_selected"});
    screen.click(500, 250);
    screen.click(500, 320);
    EXPECT_EQ(screen.field("D", "selected_index"), "1");
    for (const char* key : {"Tab", "Enter", "ArrowDown", "Enter"}) screen.tap(key);
    EXPECT_EQ(screen.field("D", "selected_index"), "2");
    screen.click(500, 250);
    EXPECT_FALSE(screen.click(5, 5));
    EXPECT_EQ(screen.field("D", "open"), "false");
    EXPECT_THAT(screen.heard(), ElementsAre("D_selected", "D_selected"));
}

TEST(UiTreeList, FoldsAndSelects) {
    Screen screen(node(
        "T", "UiTreeList",
        R"(size_ratio = (1, 1) items = [a, b, { label = c parent = 0 }, { label = d parent = 9 selectable = false }])"));
    screen.listen({"T_selected", "T_toggled"});
    screen.click(100, 36);
    EXPECT_EQ(screen.field("T", "selected_index"), "2");
    screen.click(10, 12);
    screen.click(100, 36);
    screen.click(100, 60);
    EXPECT_EQ(screen.field("T", "selected_index"), "1");
    EXPECT_THAT(screen.heard(), ElementsAre("T_selected", "T_toggled", "T_selected"));
    for (const char* key : {"Tab", "ArrowUp", "ArrowRight", "ArrowDown"}) screen.tap(key);
    EXPECT_EQ(screen.field("T", "selected_index"), "2");
}

TEST(UiColorPicker, PicksFromItsWheelAndKeepsTheOpacity) {
    Screen screen(
        node("P", "UiColorPicker", "size_px = (100, 40) anchor = top color = (0, 0, 1, 0.5) picker_mode = block"));
    screen.listen({"P_color_changed"});
    screen.click(500, 20);
    screen.click(580, 144);
    EXPECT_EQ(screen.world.get<UiColorPicker>(screen["P"])->color, (Color{1, 0, 0, 0.5f}));
    EXPECT_THAT(screen.heard(), ElementsAre("P_color_changed"));
    EXPECT_EQ(screen.field("P", "popup_open"), "true");
    screen.tap("ArrowDown");
    EXPECT_NEAR(screen.world.get<UiColorPicker>(screen["P"])->color.r, 0.9f, 1e-5f);
    EXPECT_FALSE(screen.tap("Escape"));
    EXPECT_EQ(screen.field("P", "popup_open"), "false");
}

}  // namespace
}  // namespace osier::testing
