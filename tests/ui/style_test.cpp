#include "osier/core/os.hpp"
#include "osier/engine/reports.hpp"
#include "ui/screen.hpp"

namespace osier::testing {
namespace {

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

TEST(UiStyle, AScenesStyleComesAfterItsKeysAndAScriptAfterBoth) {
    Screen screen(node("A", "UiPanel", "style = { stroke_width = 2 } stroke_width = 3 radius = 0.5"));
    EXPECT_EQ(screen.field("A", "stroke_width"), "2");
    EXPECT_EQ(screen.field("A", "radius"), "0.5");
    screen.set("A", "stroke_width", 4);
    EXPECT_EQ(screen.field("A", "stroke_width"), "4");
}

TEST(UiStyle, TheFirstVersionOfTheFileIsReadAndReloads) {
    Screen screen(node("A", "UiButton", R"(size_px = (100, 40) style = "a.uistyle" hover = { style = "a.uistyle" })"),
                  {{"a.uistyle", os::read_file("tests/samples/style_v1.uistyle").value()}});
    EXPECT_THAT(screen.problems(), IsEmpty());
    const Style style = style_of(screen.world, screen["A"]);
    EXPECT_EQ(style.is_linear, 1);
    EXPECT_EQ(style.radii, (Vec4{0.5f, 0.5f, 0.25f, 0}));
    EXPECT_EQ(style.outer_shadow.falloff, 12);
    EXPECT_EQ(style.inner_highlight.color.a, 0);

    screen.set("A", "stroke_width", 7);
    ASSERT_TRUE(screen.engine.assets().files().write("res://a.uistyle", "fill = (1, 0, 0) shadow = none"));
    for (int look = 0; look < 2; ++look) screen.engine.reload_changes();
    screen.step(0.1);
    EXPECT_THAT(screen.item(0).pieces.at(0).color, ElementsAre(255, 0, 0, 255));
    EXPECT_EQ(style_of(screen.world, screen["A"], StyleRole::hover).fill, (Color{1, 0, 0}));
    EXPECT_EQ(screen.field("A", "stroke_width"), "7");
}

TEST(UiStyle, TheReferenceFoldsKeysAndTheJsonHasThemAll) {
    Game game;
    EXPECT_THAT(schema_markdown(game.world), AllOf(HasSubstr("| `fill` and "), Not(HasSubstr("hover_stroke_width"))));
    EXPECT_THAT(schema_json(game.world), HasSubstr("hover_stroke_width"));
}

TEST(UiStyle, AGradientThatFadesOutHasOnlyTheShadowThatItIsGiven) {
    const auto pieces_with = [](std::string_view keys) {
        Screen screen(
            node("A", "UiPanel", formatted("size_px = (90, 40) stroke_width = 0 gradient_start = \"#000\" {}", keys)));
        screen.step(0.1);
        return screen.item(0).pieces.size();
    };
    EXPECT_EQ(pieces_with(R"(gradient_end = "#000")"), 3);
    EXPECT_EQ(pieces_with(R"(gradient_end = "#0000")"), 1);
    EXPECT_EQ(pieces_with(R"(gradient_end = "#0000" outer_shadow_color = "#0008")"), 2);
}

}  // namespace
}  // namespace osier::testing
