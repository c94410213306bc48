#include "osier/render/renderer.hpp"
#include "support/font.hpp"
#include "support/game.hpp"

namespace osier::testing {
namespace {

/// White on black, with a pixel for each 2D unit.
Image picture_of(std::string_view scene) {
    static Renderer* const renderer = Renderer::create({.graphics = {.anti_alias = AntiAlias::off}}).value().release();
    Game game(scene, {{"a.ttf", square_font()}}, {.threads = 1},
              {.clear_color = {0, 0, 0, 1}, .canvas = {.size = {96, 96}}});
    EXPECT_THAT(game.problems(), IsEmpty());
    return renderer->capture(draw_list(game.world), {96, 96}).value();
}

/// In whole pixels.
double ink_of(const Image& picture) {
    double ink = 0;
    for (const Pixel& pixel : picture.pixels) ink += pixel[0] / 255.0;
    return ink;
}

TEST(TextPictures, EdgesAreOnePixelWideAtAnyScale) {
    for (const float scale : {0.01f, 1.0f, 100.0f}) {
        const Image picture = picture_of(formatted(R"([L] [Label2D] text = "A" font = "a.ttf" font_size = {0}
            size = (0, 0) scale = ({1}, {1}) [/Label2D] [/L])",
                                                   41 / scale, scale));
        EXPECT_EQ(picture.at(26, 48)[0], 0);
        EXPECT_NEAR(picture.at(27, 48)[0], 128, 3);
        EXPECT_EQ(picture.at(28, 48)[0], 255);
    }
}

TEST(TextPictures, InkGoesWithTheSquareOfTheSizeHoweverItIsTurned) {
    const auto ink = [](int size, int degrees) {
        const Image picture = picture_of(
            formatted(R"([L] [Label2D] text = "@" font_size = {} rotation_deg = {} [/Label2D] [/L])", size, degrees));
        return ink_of(picture) / (size * size);
    };
    const double large = ink(70, 0);
    EXPECT_GT(large, 0.1);
    EXPECT_NEAR(ink(8, 0), large, 0.01);
    EXPECT_NEAR(ink(30, 37), large, 0.01);
}

TEST(TextPictures, SignsFaceTheCameraOrAreCulledAndHidden) {
    const auto is_seen = [](std::string_view fields) {
        return picture_of(formatted(R"([Eye] [Camera3D] active = true position = (0, 0, 3) [/Camera3D] [/Eye]
            [Wall] [MeshInstance3D] mesh = "__quad__" position = (0, 0, -1) material = {{ type = unlit color = "#000" }}
            [/MeshInstance3D] [/Wall] [L] [Label3D] text = "A" font = "a.ttf" size = (1, 1) {} [/Label3D] [/L])",
                                    fields))
                   .at(48, 48)[0] > 128;
    };
    EXPECT_TRUE(is_seen("rotation_deg = (0, 180, 0)"));
    EXPECT_TRUE(is_seen("lock_orientation = true"));
    EXPECT_FALSE(is_seen("rotation_deg = (0, 180, 0) lock_orientation = true"));
    EXPECT_TRUE(is_seen("rotation_deg = (0, 180, 0) lock_orientation = true backface_cull = false"));
    EXPECT_TRUE(is_seen("scale = (-1, 1, 1) lock_orientation = true"));
    EXPECT_FALSE(is_seen("scale = (1, 1, -1) lock_orientation = true"));
    EXPECT_FALSE(is_seen("position = (0, 0, -2)"));
    EXPECT_TRUE(is_seen("position = (0, 0, -2) visible_through_objects = true"));
}

}  // namespace
}  // namespace osier::testing
