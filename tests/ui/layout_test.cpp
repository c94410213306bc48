#include "support/allocations.hpp"
#include "ui/screen.hpp"

namespace osier::testing {
namespace {

TEST(UiLayout, AnchorsRatiosAndPixelsAddUp) {
    Screen screen(
        node("Corner", "UiPanel", "anchor = tr size_ratio = (0.2, 0.2) size_px = (10, 0) margin = 5") +
        node("Moved", "UiNode", "size_percent = (50, 40) translation_ratio = (0.1, 0.1) padding = 0.1") +
        node("Between", "Node", "", "Moved") +
        node("Inner", "UiNode", "h_size = fill v_size = fill max_size_px = (100, 0) anchor = left", "Between"));
    EXPECT_THAT(screen.problems(), IsEmpty());
    EXPECT_THAT(screen.rect("Corner"), ElementsAre(787, 5, 208, 98));
    EXPECT_THAT(screen.rect("Moved"), ElementsAre(350, 100, 500, 200));
    EXPECT_THAT(screen.rect("Inner"), ElementsAre(400, 120, 100, 160));
    screen.feed({.kind = InputEvent::Kind::resize, .vector = {2000, 1000}});
    EXPECT_THAT(screen.rect("Inner"), ElementsAre(800, 240, 200, 320));
    screen.world.reparent(screen["Between"], World::root()).value();
    EXPECT_THAT(screen.rect("Inner"), ElementsAre(0, 0, 200, 1000));
}

TEST(UiLayout, TakesTheFlatPartOfTheScaleThatActionsGive) {
    Screen screen(node("A", "UiNode", "size_px = (100, 50)"));
    screen.set("A", "scale", Vec3{2, 4, 1});
    screen.step(0.1);
    EXPECT_THAT(screen.rect("A"), ElementsAre(400, 150, 200, 200));
}

TEST(UiLayout, RowsSkipTheHiddenAndShareWhatIsLeft) {
    Screen screen(node("Row", "UiHLayout", "size_ratio = (1, 1) spacing = 0.1 v_align = top") +
                  node("A", "UiNode", "size_px = (200, 50)", "Row") +
                  node("B", "UiNode", "size_px = (100, 50) visible = false", "Row") +
                  node("C", "UiNode", "size_px = (100, 50) h_size = fill", "Row"));
    EXPECT_THAT(screen.rect("C"), ElementsAre(300, 0, 700, 50));
    screen.set("C", "h_size", "fixed");
    EXPECT_THAT(screen.rect("A"), ElementsAre(300, 0, 200, 50));
    screen.set("B", "visible", true);
    screen.set("Row", "spacing", "fill");
    EXPECT_THAT(screen.rect("B"), ElementsAre(500, 0, 100, 50));
}

TEST(UiLayout, AGridFitsItsCellsAndALabelItsText) {
    Screen screen(node("Grid", "UiGrid", "columns = 2 h_size = fit v_size = fit anchor = tl") +
                  node("A", "UiNode", "size_px = (100, 40)", "Grid") +
                  node("B", "UiNode", "size_px = (50, 20)", "Grid") +
                  node("C", "UiNode", "size_px = (100, 40)", "Grid") +
                  node("Label", "UiLabel", "text = \"Hello\" h_size = fit v_size = fit"));
    EXPECT_THAT(screen.rect("Grid"), ElementsAre(0, 0, 200, 80));
    EXPECT_THAT(screen.rect("B"), ElementsAre(125, 10, 50, 20));
    EXPECT_THAT(screen.rect("C"), ElementsAre(0, 40, 100, 40));
    const float width = screen.rect("Label")[2];
    EXPECT_GT(width, 30);
    screen.set("Label", "text", "HelloHello");
    EXPECT_NEAR(screen.rect("Label")[2], 2 * width, 4);
}

TEST(UiLayout, ItemsAreOrderedClippedAndModulated) {
    Screen screen(node("Frame", "UiPanel", "size_px = (100, 100) clip_children = true children_modulate = (1, 0, 0)") +
                  node("Large", "UiShape", "size_ratio = (2, 2)", "Frame"));
    EXPECT_EQ(screen.item(1).clip, Rect::around({}, {100, 100}));
    EXPECT_EQ(screen.item(1).color, (Color{1, 0, 0}));
    screen.set("Large", "z_index", -1);
    screen.step(0.1);
    EXPECT_TRUE(screen.item(0).clip);
    screen.world.destroy(screen["Frame"]);
    screen.step(0.1);
    EXPECT_EQ(draw_list(screen.world).canvas.items.size(), 0);
}

TEST(UiLayout, AnUnchangedUiCostsNothing) {
    Screen screen(
        node("Button", "UiButton", "size_ratio = (1, 1)") +
        node("Label", "UiLabel", "text = \"Go\" size_ratio = (1, 1)", "Button") +
        node("Box", "UiTextBox", "size_px = (300, 40) focused = true text = \"Longer than a short string is\""));
    screen.point(10, 10);
    screen.step(0.3, 20);
    const std::uint64_t layouts = layout_count(screen.world), shapings = typesetter(screen.world).shaped_count();
    EXPECT_EQ(allocations_during([&] { screen.step(0.3, 20); }), 0);
    EXPECT_EQ(layout_count(screen.world), layouts);
    EXPECT_EQ(typesetter(screen.world).shaped_count(), shapings);
}

TEST(UiLayout, OddSizesLeaveRectsFinite) {
    for (const char* fields :
         {"", "size_px = (-5, 1e30)", "size_px = (50, 50) scale = (0, 0)", "h_size = fit v_size = fit padding = 3"}) {
        for (const char* type : {"UiLabel", "UiSlider", "UiDropdown", "UiTextBlock", "UiScroll", "UiGrid",
                                 "UiNineSlice", "UiCheckbox", "UiTreeList", "UiColorPicker"}) {
            Screen screen(node("A", type, fields) + node("B", type, fields, "A"));
            screen.click(500, 250);
            for (const char* key : {"Tab", "Enter", "ArrowDown", "Enter"}) screen.tap(key);
            for (const float number : screen.rect("B")) EXPECT_TRUE(std::isfinite(number)) << type << ' ' << fields;
        }
    }
}

TEST(UiImage, FitsOrCoversItsRectAndAButtonIsTinted) {
    Screen screen(
        node(
            "A", "UiImageButton",
            R"(size_px = (200, 100) texture = "a.png" region = (0, 0, 2, 2) fit = fit h_align = end hover_tint = "#F00")"),
        {{"a.png", encode_png(placeholder_image()).value()}});
    EXPECT_THAT(screen.problems(), IsEmpty());
    EXPECT_EQ(screen.item(0).pieces.at(0).corners[0], (Vec2{0, 50}));
    screen.set("A", "scale_mode", "cover");
    screen.point(500, 250);
    EXPECT_EQ(screen.item(0).pieces.at(0).edges, (Vec4{0, 0.5f, 2, 1.5f}));
    EXPECT_THAT(screen.item(0).pieces.at(0).color, ElementsAre(255, 0, 0, 255));
}

TEST(UiPaint, TheFocusRingTakesItsColour) {
    for (const char* type : {"UiButton", "UiCheckbox", "UiSlider", "UiDropdown", "UiTreeList"}) {
        Screen screen(node("A", type, R"(size_px = (200, 100) focused = true focus_color = "#0F0")"));
        EXPECT_THAT(screen.problems(), IsEmpty());
        EXPECT_THAT(screen.item(0).pieces.back().color, ElementsAre(0, 255, 0, 255)) << type;
    }
}

TEST(UiLayout, RowsAndColumnsWrap) {
    for (const bool is_row : {true, false}) {
        std::string scene =
            node("Flow", is_row ? "UiHLayout" : "UiVLayout",
                 is_row ? "size_px = (250, 0) v_size = fit v_spacing = 0.02 wrap = true anchor = tl h_align = left"
                        : "size_px = (500, 250) h_spacing = 0.02 wrap = true anchor = tl h_align = left v_align = top");
        for (const char* name : {"A", "B", "C"}) scene += node(name, "UiNode", "size_px = (100, 100)", "Flow");
        const Screen screen(scene);
        EXPECT_THAT(screen.rect("B"), ElementsAre(is_row ? 100 : 0, is_row ? 0 : 100, 100, 100));
        EXPECT_THAT(screen.rect("C"), ElementsAre(is_row ? 0 : 110, is_row ? 110 : 0, 100, 100));
        EXPECT_EQ(screen.rect("Flow")[3], is_row ? 210 : 250);
    }
}

TEST(UiLayout, RatioLimitsAreOfTheFirstSizeInAWindow) {
    Screen screen(node("Row", "UiHLayout", "size_px = (400, 100)") +
                  node("A", "UiNode",
                       "h_size = fill size_ratio = (0, 1) min_size_ratio = (0.75, 1) max_size_ratio = (2, 1.5)",
                       "Row") +
                  node("B", "UiNode", "h_size = fill", "Row"));
    screen.set("Row", "z_index", 1);
    EXPECT_THAT(screen.rect("A"), ElementsAre(300, 200, 200, 100));
    const World::Snapshot first = screen.world.snapshot();
    screen.set("Row", "size_px", Vec2{1000, 400});
    EXPECT_THAT(screen.rect("A"), ElementsAre(50, 175, 400, 150));
    screen.world.restore(first).value();
    screen.set("Row", "size_px", Vec2{200, 50});
    EXPECT_THAT(screen.rect("A"), ElementsAre(400, 200, 150, 100));
    EXPECT_EQ(screen.rect("B")[0], 550);
    screen.feed({.kind = InputEvent::Kind::resize, .vector = {2000, 1000}});
    EXPECT_EQ(screen.rect("A")[2], 200);
}

TEST(UiLayout, RectsKeepFractionsWithNoSnapping) {
    Screen screen(node("A", "UiNode", "size_px = (10.5, 10) anchor = tl"));
    EXPECT_EQ(screen.rect("A")[2], 11);
    screen.world.system<Shell>().snaps_ui = false;
    EXPECT_EQ(screen.rect("A")[2], 10.5f);
}

TEST(UiLabel, WrapsBetweenWordsAndShrinksForOneThatIsTooLong) {
    Screen screen(node("A", "UiLabel", R"(size_px = (200, 100) text_size_px = 40 text = "mmmm mmmm")"));
    const auto glyph = [&](std::size_t index) { return screen.item(0).pieces.at(index).corners; };
    const float width = glyph(0)[1].x - glyph(0)[0].x;
    EXPECT_GT(glyph(0)[0].y, glyph(7)[0].y);
    screen.set("A", "text", "mmmmmmmm");
    screen.step(0.1);
    EXPECT_EQ(glyph(0)[0].y, glyph(7)[0].y);
    EXPECT_LT(glyph(0)[1].x - glyph(0)[0].x, width);
    EXPECT_NEAR(glyph(7)[1].x - glyph(0)[0].x, 192, 8);
}

}  // namespace
}  // namespace osier::testing
