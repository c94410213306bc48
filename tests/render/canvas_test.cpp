#include "osier/visual/nodes_2d.hpp"
#include "render/sheet.hpp"

namespace osier::testing {
namespace {

TEST(Canvas, SpritesAreFlippedTurnedCutAndRepeated) {
    for (const auto& [fields, picture] :
         std::map<std::string, std::string>{{"", ".rg. .by."},
                                            {"flip_x = true", ".gr. .yb."},
                                            {"flip_y = true offset = (1, 0)", "..by ..rg"},
                                            {"rotation_deg = 90", ".gy. .rb."},
                                            {"scale = (-2, 1)", "ggrr yybb"},
                                            {"region = (1, 0, 9, 2) repeat = (4, 1)", "gggg yyyy"},
                                            {"modulate = (0, 1, 1)", "..g. .bg."},
                                            {"visible = false", ".... ...."}})
        EXPECT_EQ(Sheet({4, 2}, node("Sprite2D", R"(texture = "four.png" )" + fields)).letters(), picture) << fields;
}

TEST(Canvas, ANineSliceKeepsItsCorners) {
    EXPECT_EQ(Sheet({6, 4}, node("NineSlice2D", R"(texture = "frame.png" size = (6, 4))")).letters(),
              "rggggr gbbbbg gbbbbg rggggr");
}

TEST(Canvas, AMissingTextureShowsAPlaceholderWithOneWarning) {
    Sheet sheet({2, 2}, node("Sprite2D", R"(texture = "lost.png")"));
    EXPECT_NE(sheet.letters(), ".. ..");
    EXPECT_THAT(sheet.problems(), ElementsAre(HasSubstr("lost.png")));
}

TEST(Canvas, BlendModesWorkOnWhatIsBehind) {
    for (const auto& [mode, pixel] : std::map<std::string, Pixel>{{"mix", {100, 50, 100, 255}},
                                                                  {"add", {200, 50, 150, 255}},
                                                                  {"subtract", {200, 0, 50, 255}},
                                                                  {"multiply", {100, 0, 70, 255}}}) {
        Sheet sheet({1, 1},
                    node("Sprite2D", R"(texture = "white.png" modulate = "#C80064")") +
                        node("Sprite2D", R"(texture = "white.png" modulate = "#00646480" blend_mode = )" + mode));
        const Image picture = sheet.draw();
        for (std::size_t channel = 0; channel < 4; ++channel)
            EXPECT_NEAR(picture.at(0, 0)[channel], pixel[channel], 1) << mode << channel;
    }
}

TEST(Canvas, ACameraHidesLayers) {
    Sheet sheet({2, 2}, node("Sprite2D", R"(texture = "four.png" render_layers = [2])") +
                            "[Eye] [Camera2D] active = true position = (1, 0) [/Camera2D] [/Eye]");
    EXPECT_EQ(sheet.letters(), "g. y.");
    sheet.set("Eye", "render_mask", List{2});
    EXPECT_EQ(sheet.letters(), ".. ..");
}

TEST(Canvas, ShapesCoverJustTheirArea) {
    EXPECT_EQ(Sheet({4, 4}, node("Polygon2D",
                                 "points = [(-2, 2), (-1, 2), (-1, -1), (1, -1), (1, 1), (2, 1), (2, -2), (-2, -2)]"))
                  .letters(),
              "w... w..w w..w wwww");
    for (const auto& [shape, area] : std::map<std::string, float>{
             {node("Polygon2D", "points = [(-9.3, -7), (11, -7), (2, 8)] rotation = 0.3"), 20.3f * 15 / 2},
             {node("Line2D", "points = [(-9, -6), (7, 6)] width = 3"), 60},
             {node("Line2D", "points = [(-9, -6), (7, 6)] width = 0.25"), 5},
             {node("Line2D", "points = [(-9, 0), (9, 0)] width = 6 round_ends = true"), 108 + 9 * pi},
             {node("Line2D", R"(points = [(-9, 0), (9, 0), (0, 0)] width = 6 round_ends = true color = "#FFFFFF80")"),
              (108 + 9 * pi) / 2},
             {node("Line2D", "points = [(-8, -8), (8, -8), (8, 8), (-8, 8)] width = 2 closed = true"), 128}}) {
        float covered = 0;
        for (const Pixel& pixel : Sheet({32, 32}, shape).draw().pixels) covered += static_cast<float>(pixel[0]) / 255;
        EXPECT_NEAR(covered, area, area * 0.04) << shape;
    }
}

TEST(Canvas, PixelArtGetsBarsWholeScalesAndWholePlaces) {
    Sheet sheet({4, 2}, node("Sprite2D", R"(texture = "white.png" scale = (99, 99) modulate = "#0FF")") +
                            node("Sprite2D", R"(texture = "four.png" position = (0.7, 0.3))"));
    sheet.shell().window.size = {10, 6};
    sheet.shell().canvas = {{4, 2}, true, true, true};
    EXPECT_EQ(sheet.letters(), ".......... .ccccrrgg. .ccccrrgg. .ccccbbyy. .ccccbbyy. ..........");
}

TEST(Canvas, ClearTexelsLeaveNoFringe) {
    for (const Pixel& pixel :
         Sheet({16, 16}, node("Sprite2D", R"(texture = "cut.png" scale = (8, 8))")).draw(false).pixels)
        ASSERT_EQ(pixel[0] + pixel[2], 0);
}

TEST(Canvas, TilesAreFlippedAndTransposed) {
    Sheet sheet({8, 2},
                node("TileMap2D", formatted(R"(tileset = "t.ptileset" position = (-3, 0) width = 4 height = 1
                                               tiles = [{}, {}, {}, {}])",
                                            1 << 28, 1 << 29, 1 << 30, 1 << 30 | 1 << 28)),
                {{"t.ptileset", R"(texture = "four.png" tile_size = (2, 2) tiles = [{ id = 0 atlas = (0, 0) }])"}});
    EXPECT_EQ(sheet.letters(), "grbyrbbr ybrggyyg");
}

TEST(Canvas, TilesShowNoSeamOrNeighbourAtAnyZoom) {
    std::string cells;
    for (int cell = 0; cell < 120 * 120; ++cell) cells += "0,";
    Sheet sheet(
        {32, 32},
        node("TileMap2D", formatted(R"(tileset = "t.ptileset" width = 120 height = 120 tiles = [{}])", cells)) +
            "[Eye] [Camera2D] active = true position = (254.3, -253.9) [/Camera2D] [/Eye]",
        {{"t.ptileset", R"(texture = "atlas.png" tile_size = (4, 4) margin = 1 tiles = [{ id = 0 atlas = (0, 0) }])"}});
    for (const double zoom : {0.13, 0.37, 1.0, 1.61, 7.3}) {
        sheet.set("Eye", "zoom", zoom);
        sheet.set("Eye", "rotation", zoom > 1 ? zoom : 0);
        for (const bool is_crisp : {false, true})
            EXPECT_THAT(sheet.draw(is_crisp).pixels, ::testing::Each(Pixel{0, 255, 0, 255})) << zoom;
    }
}

TEST(Canvas, ASprite3DIsHiddenByMeshesAndCanFaceTheCamera) {
    Sheet sheet(
        {4, 2},
        node("Camera3D", "active = true position = (0, 0, 5) projection = orthographic orthographic_size = 2") +
            node("MeshInstance3D", R"(mesh = "__quad__" position = (0.5, 0.5, 1)
                                              material = { type = unlit color = "#0FF" })") +
            R"([Card] [Sprite3D] texture = "four.png" size = (2, 2) rotation_deg = (0, 180, 0) [/Sprite3D] [/Card])");
    EXPECT_EQ(sheet.letters(), ".gc. .yb.");
    sheet.set("Card", "billboard", true);
    EXPECT_EQ(sheet.letters(), ".rc. .by.");
}

TEST(Canvas, AnAtlasTakesOneDrawCallAndAStillSceneNoUpload) {
    Sheet sheet({8, 8}, node("Node2D", ""));
    const Handle<Image> atlas = sheet.engine.assets().load<Image>("res://four.png").value();
    const RenderStats& stats = Sheet::drawer(true).stats();
    sheet.draw();
    const std::size_t calls_without = stats.draw_calls;
    std::vector<NodeId> sprites;
    sprites.reserve(3000);
    for (int i = 0; i < 3000; ++i) sprites.push_back(sheet.world.create<Sprite2D>(World::root(), {}, {atlas}).value());
    sheet.draw();
    EXPECT_EQ(stats.draw_calls, calls_without + 1);
    EXPECT_EQ(stats.pieces_drawn, 3000u);
    sheet.draw();
    EXPECT_LT(stats.bytes_uploaded, 512u);
    sheet.world.edit<Node2D>(sprites[7])->position.x = 3;
    EXPECT_THAT(sheet.letters(), HasSubstr("...rg.rg ...by.by"));
    EXPECT_LT(stats.bytes_uploaded, 1024u);
}

TEST(Canvas, AShadowFallsOnlyOutsideItsBox) {
    EXPECT_EQ(Sheet({6, 2}, node("UiPanel", R"(size_px = (4, 2) fill = "#0000" stroke_width = 0 radius = 0
        highlight = none shadow = { color = "#F00" distance = 1 vector = (1, 0) })"))
                  .letters(),
              ".....r .....r");
}

TEST(Canvas, AShrunkNineSliceIsSmooth) {
    const Image picture =
        Sheet({3, 3}, node("NineSlice2D", R"(texture = "lines.png" size = (8, 8) margins = 1 scale = (0.375, 0.375))"),
              {{"lines.png", png_of({"rgrgrgrg", "rgrgrgrg", "rgrgrgrg", "rgrgrgrg", "rgrgrgrg", "rgrgrgrg", "rgrgrgrg",
                                     "rgrgrgrg"})}})
            .draw(false);
    for (const Pixel& pixel : picture.pixels) EXPECT_NEAR(pixel[0], pixel[1], 8);
}

}  // namespace
}  // namespace osier::testing
