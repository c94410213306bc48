#include "render/sheet.hpp"

namespace osier::testing {
namespace {

/// White paper, 128 units square, under lights.
struct Room : Sheet {
    explicit Room(std::string_view nodes, FileMap files = {})
        : Sheet({128, 128},
                node("Sprite2D", "texture = \"white.png\" scale = (128, 128) z_index = -1") + std::string(nodes),
                std::move(files)),
          picture(draw()) {
        EXPECT_THAT(problems(), IsEmpty());
    }
    const Pixel& at(int x, int y) const {
        return picture.at(static_cast<std::uint32_t>(64 + x), static_cast<std::uint32_t>(64 - y));
    }
    int red(int x, int y) const { return at(x, y)[0]; }

    Image picture;
};

std::string darkness() { return node("AmbientLight2D", "intensity = 0"); }

std::string rock(std::string_view place, std::string_view shape = "type = quad width = 8 height = 16") {
    return formatted(
        "[Rock] [StaticBody2D] position = {} [/StaticBody2D] [/Rock]\n"
        "[Shape] parent = @Rock [CollisionShape2D] shape = {{ {} }} [/CollisionShape2D] [/Shape]\n",
        place, shape);
}

TEST(Lights2D, MultiplyTheWorldByTheirSumAndSpareTheUi) {
    EXPECT_EQ(Room("").red(0, 0), 255);
    const Room room(node("AmbientLight2D", "intensity = 0.2") +
                    node("AmbientLight2D", "intensity = 0.2 color = (1, 0, 0)") +
                    node("RayLight2D", "intensity = 0.4 color = (0, 1, 0)") +
                    node("Sprite2D", "texture = \"white.png\" scale = (8, 8) position = (20, 0) lit = false") +
                    node("UiImage", "texture = \"white.png\" size_px = (8, 8)"));
    EXPECT_EQ(room.at(40, 40), (Pixel{102, 153, 51, 255}));
    EXPECT_EQ(std::pair(room.red(20, 0), room.red(0, 0)), std::pair(255, 255));
}

TEST(Lights2D, FadeToTheirRangeAndKeepToTheirCone) {
    const Room disc(darkness() + node("PointLight2D", "range = 40 position = (10, 0)"));
    EXPECT_GT(disc.red(10, 0), 230);
    EXPECT_NEAR(disc.red(30, 0), disc.red(10, 20), 8);
    EXPECT_GT(disc.red(30, 0), 40);
    EXPECT_EQ(disc.red(52, 0), 0);
    const Room cone(darkness() + node("SpotLight2D", "range = 90 rotation_deg = 90"));
    EXPECT_GT(cone.red(20, 0), 100);
    EXPECT_THAT((std::array{cone.red(20, 20), cone.red(-20, 0), cone.red(0, -20)}), ::testing::Each(0));
}

TEST(Lights2D, ShapesCastShadowsAsTheyMoveAndHide) {
    for (const char* shape :
         {"type = quad width = 8 height = 16", "type = circle radius = 8", "type = capsule radius = 4",
          "type = polygon points = [(0, -8), (-4, 0), (0, 8), (4, 0)]"}) {
        for (const std::string& light : {node("PointLight2D", "range = 400 cast_shadows = true"),
                                         node("SpotLight2D", "range = 400 rotation_deg = 90 cast_shadows = true"),
                                         node("RayLight2D", "rotation_deg = 90 cast_shadows = true")}) {
            Room room(darkness() + light + rock("(20, 0)", shape));
            EXPECT_EQ(room.red(50, 0), 0) << shape << light;
            EXPECT_GT(room.red(10, 0), 150);
            EXPECT_GT(room.red(20, 0), 150);
            room.set("Rock", "position", Vec2{20, 40});
            room.picture = room.draw();
            EXPECT_GT(room.red(50, 0), 150);
        }
    }
    Room room(darkness() + node("PointLight2D", "range = 400 cast_shadows = true") + rock("(20, 0)"));
    room.set("Rock", "visible", false);
    EXPECT_GT(room.draw().at(114, 64)[0], 150);
}

TEST(Lights2D, AShapeWithNoBodyOnlyCastsAShadow) {
    const Room room(darkness() + node("PointLight2D", "range = 400 cast_shadows = true") +
                    node("CollisionShape2D", "position = (20, 0) shape = { type = circle radius = 8 }"));
    EXPECT_EQ(room.red(50, 0), 0);
}

TEST(Lights2D, SoftShadowsWidenWithDistance) {
    const auto penumbra = [](std::string_view softness, int x) {
        const Room room(
            darkness() + rock("(-40, -50)", "type = quad width = 4 height = 100") +
            node("PointLight2D", formatted("position = (-300, 0) range = 1000 intensity = 2 cast_shadows = true "
                                           "shadow_softness = {}",
                                           softness)));
        return std::ranges::count_if(std::views::iota(-40, 40), [&](int y) {
            return room.red(x, y) > 10 && room.red(x, y) < room.red(x, 50) - 15;
        });
    };
    EXPECT_LE(penumbra("0", 60), 2);
    EXPECT_GT(penumbra("1", 60), 12);
    EXPECT_LT(2 * penumbra("1", -20), penumbra("1", 60));
}

TEST(Lights2D, SolidTilesCastShadows) {
    Room room(darkness() + node("RayLight2D", "cast_shadows = true") +
                  keyed("Map", "TileMap2D",
                        "tileset = \"t.ptileset\" width = 3 height = 1 tiles = [0, 1, 0] collision_enabled = true"),
              {{"t.ptileset", R"(texture = "white.png" tile_size = (1, 1)
                                 tiles = [{ id = 0 atlas = (0, 0) collision = true }, { id = 1 atlas = (0, 0) }])"}});
    room.set("Map", "scale", Vec2{16, 16});
    room.picture = room.draw();
    EXPECT_THAT((std::array{room.red(0, -40), room.red(16, -40), room.red(32, -40), room.red(0, 40)}),
                ElementsAre(0, 255, 0, 255));
}

TEST(Lights2D, TilesThatTouchDoNotShadeEachOther) {
    Room room(
        darkness() + node("RayLight2D", "cast_shadows = true rotation_deg = 90") +
            keyed("Map", "TileMap2D",
                  "tileset = \"t.ptileset\" width = 3 height = 1 tiles = [1, 1, 0] collision_enabled = true"),
        {{"t.ptileset", R"(texture = "white.png" tile_size = (1, 1) tiles = [{ id = 0 atlas = (0, 0) collision = true },
                  { id = 1 atlas = (0, 0) collision = true collision_shape = { rect = { size = (1, 0.5) } } }])"}});
    room.set("Map", "scale", Vec2{16, 16});
    room.picture = room.draw();
    EXPECT_THAT((std::array{room.red(0, 0), room.red(16, 0), room.red(32, 0), room.red(48, 0)}),
                ElementsAre(255, 255, 255, 0));
}

TEST(CanvasShaders, ShadeSpritesShapesAndWidgetsWithTheirOwnParameters) {
    const auto material = [](std::string_view color) {
        return formatted("material = {{ shader_path = \"s.wgsl\" params = {{ paint = {} }} }}", color);
    };
    Sheet sheet({6, 2},
                keyed("Four", "Sprite2D", "texture = \"four.png\" position = (-2, 0) " + material("(1, 0, 1, 1)")) +
                    node("Polygon2D", "points = [(1, -9), (9, -9), (9, 9), (1, 9)] " + material("(0, 1, 0, 1)")) +
                    node("UiImage", "texture = \"white.png\" size_px = (2, 2) " + material("(1, 1, 0, 1)")),
                {{"s.wgsl", "fn shade_canvas(in: CanvasInput) -> vec4f { return in.color * custom_param(in, 0u); }"}});
    EXPECT_EQ(sheet.letters(), "r.yygg bryygg");
    sheet.set("Four", "params.paint", Vec4{0, 1, 0, 1});
    EXPECT_EQ(sheet.letters(), ".gyygg .gyygg");
}

TEST(CanvasShaders, ABrokenOneIsReportedAndShown) {
    Sheet sheet({2, 2}, node("Sprite2D", "texture = \"four.png\" material = \"s.wgsl\""),
                {{"s.wgsl", "fn shade_canvas(in: CanvasInput) -> vec4f {\n  return in.colour;\n}"}});
    EXPECT_THAT(sheet.letters(), HasSubstr("m"));
    const std::vector<RenderProblem> problems = Sheet::drawer().take_problems();
    ASSERT_EQ(problems.size(), 1);
    EXPECT_EQ(sheet.engine.diagnostics().locate(problems[0].where).line, 2);
}

}  // namespace
}  // namespace osier::testing
