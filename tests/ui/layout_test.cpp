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

TEST(UiStyle, AFileReplacesAnObjectPatchesAndStatesInherit) {
    Screen screen(
        node("A", "UiButton",
             R"(hover_stroke_width = 4 stroke_width = 9 style = "a.uistyle" pressed = { style = { radius = pill } })") +
            node("B", "UiPanel",
                 "stroke_width = 3 style = { gradient = { from = \"#F00\" to = \"#00F\" } shadow = { blur = 7 } strok "
                 "= 1 }"),
        {{"a.uistyle", "fill = (1, 0, 0)"}});
    EXPECT_THAT(screen.problems(), ElementsAre(HasSubstr("did you mean 'stroke'")));
    EXPECT_EQ(screen.field("A", "stroke_width"), "1");
    EXPECT_EQ(screen.field("A", "hover_stroke_width"), "4");
    EXPECT_EQ(screen.field("A", "pressed_radius_bl"), "1");
    EXPECT_EQ(style_of(screen.world, screen["A"], StyleRole::hover).fill, (Color{1, 0, 0}));
    const Style style = style_of(screen.world, screen["B"]);
    EXPECT_EQ(style.stroke_width, 3);
    EXPECT_EQ(style.is_linear, 1);
    EXPECT_EQ(style.outer_shadow.falloff, 7);
}

TEST(UiStyle, KeysCanBeKeyedOverAStyle) {
    Screen screen(node("A", "UiPanel", "style = { stroke_width = 1 }") +
                      node("Play", "AnimationPlayer", "animation = \"a.panim\" bindings = { A = @A }"),
                  {{"a.panim", clip("A = UiPanel", {{"0", "@A { stroke_width = 0 size_px = (0, 10) }"},
                                                    {"10", "@A { stroke_width = 8 size_px = (200, 10) }"}})}});
    EXPECT_THAT(screen.problems(), IsEmpty());
    EXPECT_EQ(screen.field("A", "stroke_width"), "4");
    EXPECT_EQ(screen.rect("A")[2], 100);
}

}  // namespace
}  // namespace osier::testing
