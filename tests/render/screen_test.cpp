#include "osier/scene/webcams.hpp"
#include "osier/visual/screens.hpp"
#include "render/sheet.hpp"
#include "support/scripted.hpp"

namespace osier::testing {
namespace {

std::string under(std::string_view parent, std::string text) {
    return text.insert(text.find(']') + 1, formatted(" parent = @{}", parent));
}

TEST(SubViews, AreIsolatedAndNest) {
    Stage stage(
        keyed("Outer", "SubView3D",
              "size = (4, 4) resolution = (32, 32) position = (3, 0, 0) projection = orthographic orthographic_size = "
              "4") +
        under("Outer", flat("Card", "#ff0000", "position = (-1, 1, 0)")) +
        under("Outer", keyed("Inner", "SubView2D",
                             "size = (8, 8) position = (8, -8) resolution = (8, 8) background = \"#0000ff\"")) +
        under("Inner", keyed("Dot", "Polygon2D", "points = [(0, -4), (4, -4), (4, 4), (0, 4)] color = \"#00ff00\"")) +
        flat("Behind", "#ffff00", "position = (4, 1, -1)"));
    EXPECT_EQ(stage.hue(2, 1), "r");
    EXPECT_EQ(stage.hue(-1, 1), "");
    EXPECT_EQ(stage.hue(4, 1), "rg");
    EXPECT_EQ(stage.hue(3.7f, -1), "b");
    EXPECT_EQ(stage.hue(4.3f, -1), "g");
    stage.set("Outer", "enabled", false);
    stage.draw();
    EXPECT_EQ(stage.hue(2, 1), "");
}

TEST(SubViews, UseTheirOwnCameraLightAndUi) {
    Stage stage(
        keyed("View", "SubView3D", "size = (8, 8) resolution = (64, 64)") + under("View", wall()) +
        under("View",
              keyed("Own", "Camera3D",
                    "active = true position = (0, 0, 4) post_processing = [{ type = filter color = (1, 1, 0) }]")) +
        under("View", keyed("Light", "AmbientLight3D", "color = (0, 1, 1) intensity = 0.5")) +
        under("View", keyed("Badge", "UiShape", "anchor = top_left size_px = (16, 16) color = \"#ff00ff\"")));
    EXPECT_EQ(active_camera(stage.world), stage["Eye"]);
    EXPECT_EQ(stage.hue(0, 0), "g");
    EXPECT_EQ(stage.hue(-3, 3), "r");
    EXPECT_EQ(stage.hue(-5.5f, 3.5f), "");
    EXPECT_TRUE(set_active_camera(stage.world, stage["Own"]));
    EXPECT_EQ(active_camera(stage.world), stage["Eye"]);
}

TEST(SubViews, InTheUiFollowTheirRect) {
    Sheet sheet({40, 20},
                keyed("Pane", "UiViewport", "anchor = left size_ratio = (0.5, 1) background = \"#00ff00\" radius = 1"));
    const Image picture = sheet.draw();
    EXPECT_EQ(draw_list(sheet.world).pictures.find(0)->size, (Size{20, 20}));
    EXPECT_EQ(std::tuple(picture.at(10, 10)[1], picture.at(1, 1)[1], picture.at(30, 10)[1]), std::tuple(255, 0, 0));
}

TEST(SubViews, HoldWhatIsInThemWhileHidden) {
    Game game(keyed("View", "SubView2D", "visible = false") + under("View", keyed("A", "Node", "")) +
              under("View", keyed("B", "Node", "")));
    game.step(0.1);
    EXPECT_EQ(game.world.rate(game["A"]), 0);
    EXPECT_EQ(game.world.rate(game["View"]), 1);
    EXPECT_EQ(game.field("A", "suspended"), "false");
    game.world.reparent(game["B"], World::root()).value();
    EXPECT_EQ(game.world.rate(game["B"]), 1);
    game.set("View", "suspend_when_hidden", false);
    game.step(0.1);
    EXPECT_EQ(game.world.rate(game["A"]), 1);
}

TEST(Streams, AreToneMappedOnceAndClearWhereNothingIs) {
    Stage stage(
        keyed("Sky", "Sky3D", "time_of_day = 0.5 render_layers = [2]") +
        flat("Paper", "#00ff00", "scale = (20, 20, 1) position = (0, 0, -1) render_layers = [1]") +
        mesh("Lamp", "__sphere__", "type = unlit color = (0, 0, 0) emissive_factor = (1.4, 0.7, 0.3)",
             "position = (-3, 0, 0) scale = (2, 2, 2) render_layers = [3]") +
        keyed("Spy", "Camera3D",
              "position = (-3, 0, 5) projection = orthographic orthographic_size = 4 render_mask = [1]") +
        keyed("Screen", "CameraStream3D", "camera = @Spy size = (4, 4) position = (3, 0, 0) resolution = (96, 96)"));
    for (std::size_t channel = 0; channel < 3; ++channel)
        EXPECT_NEAR(stage.at(3, 0)[channel], stage.at(-3, 0)[channel], 2);
    EXPECT_EQ(stage.hue(4.7f, 1.7f), "g");
    // Both colours have much green, so an edge with less would be a dark fringe.
    for (const Pixel& pixel : stage.picture.pixels) EXPECT_GE(pixel[1], stage.at(-3, 0)[1] - 2);
}

TEST(Streams, ThatSeeThemselvesShowTheFrameBefore) {
    Stage stage(
        flat("Card", "#ff0000", "position = (-3, 0, 0) scale = (2, 8, 1)") +
        keyed("Screen", "CameraStream3D", "camera = @Eye size = (4, 4) position = (2, 0, 0) resolution = (64, 64)"));
    EXPECT_EQ(stage.hue(0.5f, 0), "r");
    EXPECT_EQ(stage.hue(2.2f, 0), "");
    stage.draw();
    EXPECT_EQ(stage.hue(2.2f, 0), "r");
}

TEST(Streams, ThatNoViewSeesAreNotDrawn) {
    for (const char* type : {"CameraStream2D", "CameraStream3D"}) {
        Stage stage(keyed("Screen", type, "camera = @Eye resolution = (8, 8)"));
        const auto views_drawn = [&] {
            return std::ranges::find(stage.drawer.stats().passes, "tone map", &PassStats::name)->count;
        };
        EXPECT_EQ(views_drawn(), 2);
        stage.set("Screen", "position.x", 5000);
        stage.draw();
        EXPECT_EQ(views_drawn(), 1);
    }
}

/// Two devices, which give a frame whose left is red and whose right is blue.
struct TestCameras final : WebcamSource {
    struct Feed final : WebcamFeed {
        explicit Feed(TestCameras& of) : owner(of) {}
        ~Feed() override { owner.log += "close "; }
        Result<bool> read(Image& frame) override {
            if (owner.is_unplugged) return fail(ErrorCode::system, "unplugged");
            frame = decode_image(png_of({"rb"})).value();
            return true;
        }
        TestCameras& owner;
    };

    std::vector<std::string> devices() override { return {"Front", "Back"}; }
    Result<std::unique_ptr<WebcamFeed>> open(std::size_t device, Size size, int fps) override {
        log += formatted("open{}:{}@{} ", device, size.width, fps);
        return std::make_unique<Feed>(*this);
    }

    std::string log;
    bool is_unplugged = false;
};

TEST(Webcams, AreFramedAndFiltered) {
    Sheet sheet({4, 4}, keyed("Cam", "Webcam", "") + keyed("Screen", "CameraStream2D", "camera = @Cam scale = (4, 4)"));
    EXPECT_EQ(sheet.letters(), ".... .... .... ....");
    sheet.shell().webcams = std::make_shared<TestCameras>();
    sheet.set("Cam", "fps", 60);
    EXPECT_EQ(sheet.letters(), ".... rrbb rrbb ....");
    sheet.set("Screen", "scale", Vec2{4, 2});
    EXPECT_EQ(sheet.letters(), ".... rrbb rrbb ....");
    sheet.set("Screen", "scale", Vec2{4, 4});
    sheet.set("Cam", "mirror", true);
    sheet.set("Screen", "aspect_mode", "stretch");
    EXPECT_EQ(sheet.letters(), "bbrr bbrr bbrr bbrr");
    sheet.set("Screen", "post_processing", List{Map{{"type", "key"}, {"color", "#0000ff"}}});
    EXPECT_EQ(sheet.letters(), "..rr ..rr ..rr ..rr");
    EXPECT_THAT(sheet.problems(), IsEmpty());
}

TEST(Webcams, AreOpenOnlyWhileShown) {
    const auto cameras = std::make_shared<TestCameras>();
    Scripted game("",
                  keyed("Cam", "Webcam", "enabled = false device = \"Back\" width = 320 cpu_frames = true") +
                      keyed("Screen", "UiCameraStream", "camera = @Cam") +
                      keyed("Other", "CameraStream3D", "camera = @Cam"),
                  {{"main.lua", R"(return { Update = function()
                      local cam = Scene.find("Cam")
                      local frame = Webcam.frame(cam)
                      print(Webcam.devices()[2].name, Webcam.isOpen(cam), frame and #frame.pixels, Webcam.problem(cam)) end })"}});
    game.world.system<Shell>().webcams = cameras;
    const auto after = [&](const char* node, const char* field, const Value& value) {
        game.set(node, field, value);
        game.step(0.1, 2);
        return std::exchange(cameras->log, "");
    };
    EXPECT_EQ(after("Cam", "enabled", true), "open1:320@30 ");
    EXPECT_EQ(game.printed().back(), "Back\ttrue\t8\tnil");
    EXPECT_EQ(after("Cam", "visible", false), "close ");
    EXPECT_EQ(after("Cam", "visible", true), "open1:320@30 ");
    EXPECT_EQ(after("Cam", "slot", "0"), "close open0:320@30 ");
    EXPECT_EQ(after("Screen", "camera", Value{}), "");
    EXPECT_EQ(after("Other", "visible", false), "close ");
    cameras->is_unplugged = true;
    EXPECT_EQ(after("Other", "visible", true), "open0:320@30 close ");
    EXPECT_EQ(game.printed().back(), "Back\tfalse\tnil\tunplugged");
    EXPECT_EQ(after("Cam", "slot", "Bak"), "");
    EXPECT_THAT(game.problems(), ElementsAre(HasSubstr("unplugged"), HasSubstr("did you mean 'Back'")));
}

#ifdef OSIER_HAS_FFMPEG

/// Red, green, blue and white, for a second each. The top half of the last is black.
std::string film() {
    std::string bytes = "YUV4MPEG2 W4 H4 F1:1 Ip A1:1 C444\n";
    for (const auto& planes : {std::array{81, 90, 240}, {145, 54, 34}, {41, 240, 110}, {235, 128, 128}}) {
        bytes += "FRAME\n";
        for (const int value : planes) bytes.append(16, static_cast<char>(value));
    }
    return bytes.replace(bytes.size() - 48, 8, 8, '\x10');
}

TEST(Videos, PlayLoopSeekAndFinish) {
    Sheet sheet({1, 2}, keyed("Film", "VideoPlayer2D", "source = \"f.y4m\" size = (1, 2) speed = 2"),
                {{"f.y4m", film()}});
    int finishes = 0;
    sheet.world.events().connect("Film_finished", [&] { ++finishes; }, {}).value();
    for (const char* wanted : {"r r", "g g", "b b", ". w", "r r"}) {
        EXPECT_EQ(sheet.letters(), wanted);
        sheet.step(0.5);
    }
    sheet.set("Film", "time", 3.5);
    sheet.set("Film", "flip_y", true);
    sheet.set("Film", "paused", true);
    sheet.step(0.5);
    EXPECT_EQ(sheet.letters(), "w .");
    sheet.set("Film", "looping", false);
    sheet.set("Film", "playing", true);
    sheet.step(0.5, 3);
    EXPECT_EQ(sheet.letters(), "w .");
    EXPECT_EQ(std::pair(finishes, sheet.field("Film", "playing")), std::pair(1, std::string("false")));
    sheet.set("Film", "playing", true);
    EXPECT_EQ(sheet.letters(), "r r");
    sheet.set("Film", "time", 1e6);
    sheet.step(0.1);
    EXPECT_EQ(finishes, 2);
    EXPECT_THAT(sheet.problems(), IsEmpty());
}

TEST(Videos, ThatAreDamagedOrPlaylistsAreRefused) {
    for (const std::string& bytes :
         {std::string(), film().substr(0, 20), std::string("ffconcat version 1.0\nfile f.y4m\n")}) {
        Sheet sheet({1, 1}, node("UiVideoPlayer", "source = \"bad.mp4\" size_ratio = (1, 1)"),
                    {{"bad.mp4", bytes}, {"f.y4m", film()}});
        EXPECT_THAT(sheet.problems(), ElementsAre(HasSubstr("no video that can be played")));
        EXPECT_NE(sheet.letters(), ".");
    }
}

#else

TEST(Videos, WithoutThePlugInAreAWarning) {
    EXPECT_THAT(Game(node("VideoPlayer3D", "source = \"f.mp4\""), {{"f.mp4", ""}}).problems(),
                ElementsAre(HasSubstr("ffmpeg plug-in")));
}

#endif

}  // namespace
}  // namespace osier::testing
