#include <random>

#include "osier/scene/shell.hpp"
#include "osier/visual/nodes_2d.hpp"
#include "support/images.hpp"
#include "support/scripted.hpp"

namespace osier::testing {
namespace {

std::string node(std::string_view key, std::string_view type, std::string_view fields, std::string_view parent = "") {
    return formatted("[{0}] {3}{4} [{1}] {2} [/{1}] [/{0}]\n", key, type, fields, parent.empty() ? "" : "parent = @",
                     parent);
}

std::string order_of(Game& game) {
    std::string names;
    for (const NodeId id : drawing_order(game.world)) names += game.world.name(id);
    return names;
}

/// The point of the 2D world that is in the middle of the view.
Vec3 centre_of(const Game& game) { return inverse(plane_to_screen(game.world)).origin(); }

TEST(DrawingOrder, GoesByZThenHeightThenTheTree) {
    Game game(node("A", "Sprite2D", "z_index = 1") + node("B", "Sprite2D", "z_index = -1", "A") +
              node("Sorted", "Node2D", "y_sort = true") + node("C", "Sprite2D", "position = (0, -5)", "Sorted") +
              node("D", "Sprite2D", "position = (0, 50)", "C") + node("E", "Sprite2D", "", "Sorted") +
              node("F", "Sprite2D", "position = (0, 99)"));
    EXPECT_EQ(order_of(game), "BECDFA") << "a child stays with its parent";
    game.set("C", "position", Vec2{0, 5});
    EXPECT_EQ(order_of(game), "BCDEFA");
    game.set("Sorted", "z_index", 2);
    EXPECT_EQ(order_of(game), "BFACDE");
    game.world.destroy(game["C"]);
    ASSERT_TRUE(game.world.reparent(game["F"], game["Sorted"]));
    EXPECT_EQ(order_of(game), "BAFE");
}

TEST(DrawingOrder, AfterAnyEditsIsWhatSortingAfreshGives) {
    Game game;
    World& world = game.world;
    std::mt19937 dice(5);  // NOLINT(bugprone-random-generator-seed)
    std::vector ids{World::root()};
    for (int round = 0; round < 60; ++round) {
        for (int edit = 0; edit < 8; ++edit) {
            std::erase_if(ids, [&](NodeId id) { return !world.valid(id); });
            const NodeId id = ids[dice() % ids.size()], other = ids[dice() % ids.size()];
            const int number = static_cast<int>(dice() % 3) - 1;
            switch (id == World::root() ? 0 : dice() % 16) {
                case 1: world.destroy(id); break;
                case 2: std::ignore = world.reparent(id, other); break;
                case 3: ASSERT_TRUE(world.set(id, "z_index", number)); break;
                case 4:
                case 5: ASSERT_TRUE(world.set(id, "y_sort", number >= 0)); break;
                case 6:
                case 7:
                case 8: ASSERT_TRUE(world.set(id, "position", Vec2{0, static_cast<float>(number)})); break;
                default: ids.push_back(world.create<Sprite2D>(id).value());
            }
        }
        const std::vector kept(std::from_range, drawing_order(world));
        ASSERT_TRUE(world.restore(world.snapshot()));
        ASSERT_EQ(std::vector(std::from_range, drawing_order(world)), kept) << round;
    }
}

TEST(Camera2D, FollowsWithADeadZoneAndSmoothingHoweverTimeIsCut) {
    for (const int frames : {1, 7}) {
        Game game(node("Hero", "Node2D", "position = (10, 0)") +
                  node("Eye", "Camera2D",
                       "active = true target = @Hero offset = (0, 5) dead_zone = (40, 0) smoothing = 0.5"));
        game.step(0.1);
        game.set("Hero", "position", Vec2{30, 0});
        game.step(1);
        EXPECT_THAT(centre_of(game), IsAt(10, 5, 0));
        game.set("Hero", "position", Vec2{130, 0});
        game.step(0.5 / frames, frames);
        EXPECT_THAT(centre_of(game), IsAt(110 - 100 / std::numbers::e_v<float>, 5, 0));
        snap_camera_2d(game.world);
        EXPECT_THAT(centre_of(game), IsAt(130, 5, 0));
    }
}

TEST(Camera2D, KeepsWithinItsLimitsAndShakesThereToo) {
    Scripted game("Timer.after(1, function() Camera.shake('Eye', 10, 1) end)",
                  node("Eye", "Camera2D", "active = true zoom = 2 position = (-500, 80) limits = (0, 100, 5000, 0)"));
    game.step(1);
    EXPECT_THAT(centre_of(game), IsAt(480, 50, 0)) << "a room that is too low is shown in its middle";
    game.step(0.03, 2);
    EXPECT_GT(std::abs(centre_of(game).x - 480), 1);
    EXPECT_EQ(game.field("Eye", "position"), "(-500, 80)");
    game.step(1);
    EXPECT_THAT(centre_of(game), IsAt(480, 50, 0));
    EXPECT_THAT(game.problems(), IsEmpty());
}

TEST(Camera2D, ConvertsBetweenTheWorldAndTheWindow) {
    Scripted game(R"(
        local pixel = Camera.worldToScreen({ 100, 30 })
        local back = Camera.screenToWorld(pixel)
        print(("%.0f %.0f %.0f %.0f"):format(pixel.x, pixel.y, back.x, back.y)))",
                  node("Eye", "Camera2D", "active = true zoom = 3 position = (100, 0) rotation_deg = 90"));
    game.step(0.1);
    EXPECT_THAT(game.printed(), ElementsAre("700 360 100 30"));
}

TEST(Parallax2D, KeepsUpWithASmoothedCameraAndRepeats) {
    Game game(node("Eye", "Camera2D", "active = true smoothing = 0.3") +
              node("Sky", "Parallax2D", "scroll_scale = (0, 0)") + node("Hills", "Parallax2D", "position = (0, 7)") +
              node("Trees", "Parallax2D", "repeat_size = (100, 0)"));
    game.step(0.1);
    game.set("Eye", "position", Vec2{1000, 0});
    for (int frame = 0; frame < 5; ++frame) {
        game.step(0.1);
        const float x = centre_of(game).x;
        EXPECT_NEAR(game.position("Sky").x, x, 1e-2);
        EXPECT_THAT(game.position("Hills"), IsWithin(Vec3{x / 2, 7, 0}, 1e-2f));
        EXPECT_NEAR(game.position("Trees").x, x - std::remainder(x / 2, 100.0f), 1e-2);
    }
    EXPECT_EQ(game.field("Hills", "position"), "(0, 7)");
}

TEST(AnimatedSprite2D, PlaysLoopsAndEndsOnItsClock) {
    Scripted game(R"(
        for _, signal in ipairs { "clip_looped", "clip_ended" } do
            Events.connect("S", signal, function(name) print(signal, name) end)
        end)",
                  node("S", "AnimatedSprite2D", R"(texture = "sheet.png" frame = 1 animation = walk animations = [
                      { name = idle frame_count = 2 },
                      { name = walk start = (1, 0) frame_size = (1, 1) frame_count = 3 columns = 2 fps = 10 }])"),
                  {{"sheet.png", png_of({"krgk", "kbkk"})}});
    const auto region = [&] { return game.world.get<AnimatedSprite2D>(game["S"])->region(); };
    game.step(0.05, 2);
    EXPECT_EQ(region(), (Vec4{1, 1, 1, 1}));
    game.step(0.5);
    EXPECT_EQ(region(), (Vec4{2, 0, 1, 1}));
    EXPECT_THAT(game.printed(), ElementsAre("clip_looped\twalk", "clip_looped\twalk"));
    game.set("S", "fps_scale", -1);
    game.set("S", "time_scale", 0.5);
    game.step(0.2);
    EXPECT_EQ(game.field("S", "current_frame"), "0");

    game.set("S", "fps_scale", 1);
    game.set("S", "looping", false);
    game.set("S", "current_animation", "idle");
    game.step(1, 2);
    EXPECT_EQ(region(), (Vec4{2, 0, 2, 2}));
    EXPECT_EQ(game.field("S", "playing"), "false");
    EXPECT_THAT(game.printed(), ElementsAre("clip_ended\tidle"));
    game.set("S", "current_animation", "wlak");
    game.step(0.1);
    EXPECT_THAT(game.problems(), ElementsAre(HasSubstr("did you mean 'walk'?")));
}

TEST(Sprites, AnyRegionOfAMissingTextureShowsThePlaceholder) {
    Game game(node("A", "Sprite2D", R"(texture = "gone.png" region = (500, 60, 16, 24))"));
    EXPECT_THAT(game.problems(), ElementsAre(HasSubstr("cannot load")));
    const draw::Canvas& canvas = draw_list(game.world).canvas;
    const std::vector<draw::Piece>& pieces = canvas.items.find(canvas.orders[draw::Canvas::plane].at(0))->pieces;
    ASSERT_EQ(pieces.size(), 1);
    EXPECT_EQ(pieces[0].edges, (Vec4{0, 0, 16, 24}));
}

TEST(CanvasSettings, GoFromTheProjectFileToTheView) {
    const auto canvas_of = [](std::string_view keys) -> std::optional<CanvasSettings> {
        Diagnostics diagnostics;
        const std::string text = formatted("[project]\nname = 'T'\nmain_scene = 'm.scn'\n[graphics]\n{}", keys);
        const auto settings = parse_project(diagnostics.add_source("project.toml", text).value(), diagnostics);
        if (!settings) return std::nullopt;
        Game game(node("A", "Node2D", ""), {}, {.threads = 1}, *settings);
        return draw_list(game.world).views[0].canvas;
    };
    EXPECT_EQ(canvas_of("base_resolution = [320, 200]\naspect_ratio = '1:1'"), (CanvasSettings{.size = {320, 200}}));
    EXPECT_EQ(canvas_of("aspect_ratio = '1:2'"), (CanvasSettings{.size = {1080, 2160}}));
    EXPECT_EQ(canvas_of("letterbox = true"), CanvasSettings{.letterbox = true});
    EXPECT_EQ(canvas_of("integer_scale = true"), CanvasSettings{.integer_scale = true});
    EXPECT_EQ(canvas_of("pixel_snap = true"), CanvasSettings{.pixel_snap = true});
    EXPECT_EQ(canvas_of("base_resolution = [0, 200]"), std::nullopt);
}

TEST(Sprites, BadRegionsAndSizesAreWarnedOfOnceOrDrawNothing) {
    Game game(
        node("A", "Sprite2D", R"(texture = "dot.png" region = (5, 5, 2, 2))") +
            node("B", "NineSlice2D", R"(texture = "dot.png" size = (0, -3) margins = 99)") +
            node("C", "AnimatedSprite2D", R"(texture = "dot.png" animations = [{ frame_count = 0 fps = 1e30 }])") +
            node("D", "Line2D", "points = [(1, 1), (1, 1)]") + node("E", "Polygon2D", "points = [(1, 1)]") +
            node("Eye", "Camera2D", "active = true zoom = 0"),
        {{"dot.png", png_of({"r"})}});
    for (int frame = 0; frame < 3; ++frame) {
        game.set("A", "flip_x", frame % 2 == 0);
        game.step(0.1);
    }
    EXPECT_THAT(game.problems(), ElementsAre(AllOf(HasSubstr("main.scn:1:"), HasSubstr("outside its texture"))));
    draw_list(game.world).canvas.items.for_each([](draw::Slot, const draw::CanvasItem& item) {
        for (const draw::Piece& piece : item.pieces)
            for (const Vec2 corner : piece.corners) EXPECT_TRUE(std::isfinite(length(corner)));
    });
}

}  // namespace
}  // namespace osier::testing
