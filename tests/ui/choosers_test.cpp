#include "support/lua.hpp"
#include "ui/screen.hpp"

namespace osier::testing {
namespace {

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
        node("P", "UiColorPicker",
             "size_px = (100, 40) anchor = top color = (0, 0, 1, 0.5) picker_mode = block popup_size = (0, 0)"));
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

TEST(UiDropdown, GrowsOutOfItsButtonInRealTime) {
    Screen screen(node("D", "UiDropdown",
                       "size_px = (200, 40) options = [a, b] open_animation = extend open_animation_duration = 2"));
    screen.world.clock().paused = true;
    screen.click(500, 250);
    EXPECT_EQ(screen.item(2).clip, (Rect{{-100, -40}, {100, -24}}));
    screen.step(0.5, 3);
    EXPECT_FALSE(screen.item(2).clip);
    screen.tap("MouseLeft");
    screen.tap("MouseLeft");
    EXPECT_TRUE(screen.item(2).clip);
}

TEST(UiChoosers, SignalsPassTheIndexAndTheValue) {
    Scripted game(
        "for _, name in ipairs{'D_selected', 'T_selected', 'T_toggled'} do "
        "Events.on(name, function(node, ...) print(node.name, ...) end) end",
        node("D", "UiDropdown", "size_px = (200, 40) options = [a, { label = b value = 9 }] focused = true") +
            node("T", "UiTreeList", "size_px = (200, 40) items = [top, { label = under parent = 0 }]"));
    for (const char* key : {"Enter", "ArrowDown", "Enter", "Tab", "ArrowDown", "ArrowLeft"}) {
        for (const float value : {1.0f, 0.0f})
            game.world.system<Input>().feed({.control = control_named(key).value(), .value = value});
        game.step(0.1);
    }
    EXPECT_EQ(output(game), "D 1 9|T 0 top|T 0 false top");
}

TEST(UiTreeList, ShowsIconsWhileTheirRowsShow) {
    Screen screen(node("T", "UiTreeList",
                       R"(size_ratio = (1, 1) icon_size = 20 items = [a, { label = b parent = 0 icon = "a.png" }])"),
                  {{"a.png", encode_png(placeholder_image()).value()}});
    EXPECT_THAT(screen.problems(), IsEmpty());
    const auto& corners = screen.item(2).pieces.at(0).corners;
    EXPECT_EQ(corners[3] - corners[0], (Vec2{20, -20}));
    screen.click(10, 12);
    EXPECT_EQ(draw_list(screen.world).canvas.items.size(), 2);
}

TEST(UiColorPicker, TakesTypedChannelsHslAndHex) {
    Screen screen(node("P", "UiColorPicker", "size_px = (100, 40) anchor = top color = (0, 0, 1, 0.5) open = true"));
    const auto enter = [&](const char* text, const char* key) {
        screen.type(text);
        screen.tap(key);
        return draw::packed(screen.world.get<UiColorPicker>(screen["P"])->color);
    };
    screen.tap("Tab");
    EXPECT_TRUE(screen.world.system<Shell>().window.caret);
    EXPECT_THAT(enter("7", "Tab"), ElementsAre(255, 0, 255, 128));
    for (int i = 0; i < 3; ++i) screen.tap("Tab");
    EXPECT_THAT(enter("120", "Tab"), ElementsAre(0, 255, 0, 128));
    screen.tap("Tab");
    EXPECT_THAT(enter("0,25", "Tab"), ElementsAre(0, 128, 0, 128));
    EXPECT_THAT(enter("#f80", "Enter"), ElementsAre(255, 136, 0, 128));
    EXPECT_FALSE(screen.world.system<Shell>().window.caret);
    for (const auto& [text, key] : {std::pair("12345", "Enter"), {"#000", "Escape"}, {"#1#2", "Enter"}}) {
        screen.click(500, 378);
        EXPECT_THAT(enter(text, key), ElementsAre(255, 136, 0, 128)) << text;
    }
    screen.set("P", "show_rgba", false);
    screen.set("P", "show_hsl", false);
    screen.tap("Tab");
    EXPECT_THAT(enter("01020304", "Enter"), ElementsAre(1, 2, 3, 4));
}

}  // namespace
}  // namespace osier::testing
