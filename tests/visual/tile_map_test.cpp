#include "osier/visual/tile_map.hpp"

#include <fstream>

#include "osier/visual/nodes.hpp"
#include "support/images.hpp"
#include "support/scripted.hpp"

namespace osier::testing {
namespace {

std::string kept_sample() {
    std::ifstream file("tests/samples/tiles_v1.ptileset");
    return {std::istreambuf_iterator(file), {}};
}

FileMap with_tiles(std::string tile_set = kept_sample()) {
    return {{"t.ptileset", std::move(tile_set)},
            {"sheet.png", png_of({"kkkkkkkkkk", "krrkggkbbk", "krrkggkbbk", "kkkkkkkkkk"})}};
}

std::string map(std::string_view fields) {
    return formatted(R"([Map] [TileMap2D] tileset = "t.ptileset" {} [/TileMap2D] [/Map])", fields);
}

const draw::CanvasItem& item_of(const Game& game) {
    const draw::Canvas& canvas = draw_list(game.world).canvas;
    return *canvas.items.find(canvas.orders[draw::Canvas::plane].at(0));
}

TEST(TileSet, ReadsItsSampleHoweverItWasSaved) {
    std::string windows = "\xEF\xBB\xBF";
    for (const char letter : kept_sample()) windows += letter == '\n' ? "\r\n" : std::string(1, letter);
    for (const std::string& text : {kept_sample(), windows}) {
        Game game(map("width = 2 height = 1 tiles = [0, 7]"), with_tiles(text));
        ASSERT_THAT(game.problems(), IsEmpty());
        const auto& tiles = game.world.get<TileMap2D>(game["Map"])->tileset->tiles;
        EXPECT_THAT(tiles.at(0).frames, ElementsAre(Vec4{1, 1, 2, 2}));
        EXPECT_THAT(tiles.at(7).frames, ElementsAre(Vec4{4, 1, 2, 2}, Vec4{7, 1, 2, 2}));
    }
}

TEST(TileSet, SaysWhereItIsWrong) {
    for (const auto& [line, message] : std::map<std::string, std::string>{
             {"tile_size = (0, 2)", "above 0"},
             {"tile_size = (2, 2) tiles = [{ id = 1 }]", "'atlas'"},
             {"tile_size = (2, 2) tiles = [{ id = -4 atlas = (0, 0) }]", "id is from 0"},
             {"tile_size = (2, 2) tiles = [{ id = 1 atlas = (0, 0) }, { id = 1 atlas = (1, 0) }]", "already a tile 1"},
             {"tile_size = (2, 2) tiles = [{ id = 1 atlas = (5, 0) }]", "outside the texture"},
             {"tile_size = (2, 2) tile = []", "did you mean 'tiles'?"}}) {
        Game game(map("width = 1 height = 1 tiles = [1]"), with_tiles("texture = \"sheet.png\"\n" + line));
        game.step(0.1);
        EXPECT_THAT(game.problems(), Contains(AllOf(HasSubstr("t.ptileset:2:"), HasSubstr(message))));
    }
}

TEST(TileMap2D, ScriptsEditCellsAndReadThemByPosition) {
    Scripted game(R"(
        local map = Scene.find("Map")
        map:fillTiles(-5, 1, 7, 99, 0)
        map:setTile(1, 2, 7, { flipY = true })
        map:setTile(0, 0, nil)
        print(map:getTile(0, 0), map:getTile(1, 1), map:getTile(2, 1), map:getTile(-1, 0), map:getTileFlips(1, 2).flipY)
        local centre = map:cellPosition(1, 2)
        print(centre.x, centre.y, map:getTileData(map:cellAt({ 15.9, -6.1 })).kind, map:cellAt({ 7.9, 2.1 }))
        print(pcall(map.setTile, map, 3, 0, 0))
        print(pcall(me.getTile, me, 0, 0)))",
                  map("width = 3 height = 3 tiles = [0] position = (10, 0) scale = (2, 2)"), with_tiles());
    game.step(0.1);
    EXPECT_THAT(game.printed(), ElementsAre("nil\t0\tnil\tnil\ttrue", "14\t-8\tlava\t-1\t-1",
                                            HasSubstr("(3, 0) is outside the map"), HasSubstr("is no TileMap2D")));
    EXPECT_THAT(item_of(game).pieces, ::testing::SizeIs(4));
}

TEST(TileMap2D, AnimatesAndWarnsOnceOfAnUnknownTile) {
    Game game(map("width = 2 height = 1 tiles = [7, 3]"), with_tiles());
    for (const float left : {4.0f, 7.0f, 7.0f, 4.0f}) {
        game.step(0.125);
        ASSERT_THAT(item_of(game).pieces, ::testing::SizeIs(1));
        EXPECT_EQ(item_of(game).pieces[0].edges.x, left);
    }
    EXPECT_THAT(game.problems(), ElementsAre(HasSubstr("has no tile 3")));
}

TEST(TileMap2D, AHugeOnePaintsAllThatIsInViewAndLittleMore) {
    Scripted game("Scene.find('Map'):fillTiles(0, 0, 1000, 1000, 0)",
                  map("width = 1000 height = 1000") +
                      "[Eye] [Camera2D] active = true zoom = 30 smoothing = 0.2 [/Camera2D] [/Eye]",
                  with_tiles());
    game.step(0.1);
    game.set("Eye", "position", Vec2{1500, -900});
    for (int frame = 0; frame < 20; ++frame) {
        game.step(0.1);
        Bounds painted;
        for (const draw::Piece& piece : item_of(game).pieces)
            for (const Vec2 corner : piece.corners)
                painted.include(plane_to_screen(game.world).point({corner.x, corner.y, 0}));
        EXPECT_TRUE(painted.low.x <= -640 && painted.high.x >= 640 && painted.low.y <= -360 && painted.high.y >= 360)
            << frame;
        EXPECT_LE(item_of(game).pieces.size(), 64u * 48u);
    }
}

}  // namespace
}  // namespace osier::testing
