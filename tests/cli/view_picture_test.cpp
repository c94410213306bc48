#include "cli/viewing.hpp"

namespace osier::testing {
namespace {

bool is_red(const Pixel& pixel) { return pixel[0] > 100 && pixel[1] < 70; }
bool is_blue(const Pixel& pixel) { return pixel[2] > 120 && pixel[2] > pixel[0] + 40; }
bool is_yellow(const Pixel& pixel) { return pixel[0] > 150 && pixel[1] > 130 && pixel[2] + 40 < pixel[0]; }
bool is_amber(const Pixel& pixel) { return pixel[0] > 200 && pixel[1] > 160 && pixel[1] < 200 && pixel[2] < 80; }

/// Of such pixels, from -1 to 1 across the picture and down it.
Bounds box_of(const Image& image, bool (*is_wanted)(const Pixel&)) {
    const auto place = [](std::uint32_t pixel, std::uint32_t count) {
        return static_cast<float>(2 * pixel + 1) / static_cast<float>(count) - 1;
    };
    Bounds box;
    for (std::uint32_t y = 0; y < image.size.height; ++y)
        for (std::uint32_t x = 0; x < image.size.width; ++x)
            if (is_wanted(image.at(x, y))) box.include(Vec3{place(x, image.size.width), place(y, image.size.height)});
    return box;
}

/// How near the box comes to the picture's edge, which is at 1.
float extent_of(const Bounds& box) {
    return box.empty() ? 0 : std::max({-box.low.x, -box.low.y, box.high.x, box.high.y});
}

/// A lit red square, with a camera that looks away and a blinding green light. In a second it slides by three sides.
std::string square_model(float side, float x) {
    Gltf file;
    file.add(3, {0, 0, 0, side, 0, 0, side, side, 0, 0, side, 0});
    file.add<std::uint8_t>(1, {0, 1, 2, 0, 2, 3});
    file.add(1, {0, 1});
    file.add(3, {x, 0, 0, x + 3 * side, 0, 0});
    return file.glb(formatted(R"("nodes": [{{"mesh": 0, "translation": [{}, 0, 0]}},)", x) + R"(
                  {"camera": 0, "translation": [0, 0, -9], "extensions": {"KHR_lights_punctual": {"light": 0}}}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "directional", "intensity": 900, "color": [0, 1, 0]}]}},
        "materials": [{"doubleSided": true, "pbrMetallicRoughness": {"baseColorFactor": [1, 0.01, 0, 1], "metallicFactor": 0}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
        "animations": [{"samplers": [{"input": 2, "output": 3}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}])");
}

TEST_F(View, FramesAndLightsAModelOfAnySizeAnywhere) {
    for (const auto& [side, x, shape, yaw] : {std::tuple(1.0f, 0.0f, "160x90", "30"),
                                              {1e-4f, 0.0f, "60x160", "30"},
                                              {1e5f, -3e6f, "100x100", "-20"},
                                              {1.0f, 5000.0f, "160x40", "200"}}) {
        folder.write(file, square_model(side, x));
        size = shape;
        EXPECT_NEAR(extent_of(box_of(picture(0, {"--rest", "--yaw", yaw}), is_red)), 0.82f, 0.07f) << side;
    }
}

TEST_F(View, KeepsAllOfAClipInTheFrame) {
    folder.write(file, square_model(1, 0));
    size = "160x90";
    const Bounds first = box_of(picture(0, {"--time", "0", "--yaw", "0"}), is_red);
    const Bounds last = box_of(picture(0, {"--time", "1", "--yaw", "0"}), is_red);
    EXPECT_NEAR(first.low.x, -0.85f, 0.05f);
    EXPECT_NEAR(last.high.x, 0.85f, 0.05f);
}

TEST_F(View, DrawsTheSkeletonThroughTheMeshAndInItsPose) {
    Gltf wall;
    wall.add(3, {-2, -2, 1, 2, -2, 1, 2, 2, 1, -2, 2, 1});
    wall.add<std::uint8_t>(1, {0, 1, 2, 0, 2, 3});
    folder.write("wall.glb", wall.glb(R"("nodes": [{"mesh": 0}, {"children": [2]}, {"translation": [0, 1, 0]}],
        "skins": [{"joints": [1, 2]}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}])"));
    size = "200x200";
    const auto bones = [&](Words options, const std::string& input = "") {
        options.append_range(Words{"--bare", "--yaw", "0", "--pitch", "0"});
        return box_of(picture(1, options, input), is_blue);
    };
    EXPECT_NEAR(bones({"--skeleton", "--time", "0"}).half_size().x, 0, 0.1f);
    EXPECT_GT(bones({"--skeleton", "--time", "1"}).half_size().x, 0.2f);
    file = "wall.glb";
    EXPECT_TRUE(bones({}).empty());
    EXPECT_GT(bones({}, tap(1, "KeyK")).half_size().y, 0.1f);
    EXPECT_TRUE(bones({"--skeleton"}, tap(1, "KeyK")).empty());
}

TEST_F(View, ShowsTheJointsOfAModelWithNoMesh) {
    size = "200x200";
    folder.write(file = "a.gltf", R"({"asset": {"version": "2.0"},
        "nodes": [{"translation": [70, 0, 0], "children": [1]}, {"translation": [0, 30, 0]}]})");
    EXPECT_NEAR(extent_of(box_of(picture(0), is_yellow)), 0.85f, 0.05f);
    folder.write(file, R"({"asset": {"version": "2.0"}})");
    EXPECT_TRUE(box_of(picture(1, {}, tap(1, "BracketRight") + tap(1, "Period") + tap(1, "KeyB")), is_yellow).empty());
    EXPECT_EQ(title, "a.gltf - no clips");
}

TEST_F(View, DrawsTheGridAndTheTimelineUnlessBare) {
    size = "720x360";
    folder.write("модели/人.pmarkers", R"(version = 1
        [clip "Bend"]
        marker = { name = "step", time = 0.75 }
        [/clip])");
    const Image guided = picture(0, {"--time", "0.5"}), bare = picture(0, {"--time", "0.5", "--bare"});
    const Bounds played = box_of(guided, is_blue), event = box_of(guided, is_amber);
    EXPECT_NEAR(played.high.x, 0, 0.03f);
    EXPECT_GT(played.low.y, 0.9f);
    EXPECT_NEAR(event.centre().x, 0.5f, 0.03f);

    const auto marks_at_left = [](const Image& image) {
        return std::ranges::count_if(std::views::iota(0u, 330u),
                                     [&](std::uint32_t y) { return image.at(150, y) != image.at(0, 0); });
    };
    EXPECT_GT(marks_at_left(guided), 3);
    EXPECT_EQ(marks_at_left(bare), 0);
    EXPECT_TRUE(box_of(bare, is_blue).empty());
    EXPECT_TRUE(picture(1, {"--time", "0.5"}, tap(1, "KeyG")).pixels == bare.pixels);
}

TEST_F(View, ReadsAModelsFilesFromTheProjectAroundIt) {
    Gltf model;
    model.add(3, {0, 0, 0, 1, 0, 0, 0, 1, 0});
    folder.write("game/project.toml", "[project]\nname = 'T'\nautoload = ['res://missing.lua']");
    folder.write("game/res/data.bin", model.binary);
    folder.write(file = "game/res/art/m.gltf", model.json(R"("nodes": [{"name": "Sail", "mesh": 0}],
                     "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}])",
                                                          "../data.bin"));
    view(1);
    EXPECT_EQ(field("Sail", "mesh"), Value("res://art/m.gltf:mesh[0]"));
}

TEST_F(View, FramesParticlesAndPausesThem) {
    file = "jet.ppart";
    folder.write(file, "color_start = (1, 0, 0)\ncolor_end = (1, 0, 0)\nsize = 4\nx = 300 * t\ny = 200 * rand2\n");
    const float whole = extent_of(box_of(picture(0, {"--bare"}), is_red));
    EXPECT_THAT(whole, AllOf(::testing::Gt(0.5), ::testing::Lt(0.97)));
    const Image early = picture(0, {"--time", "0.1"});
    EXPECT_LT(box_of(early, is_red).high.x, 0);
    EXPECT_EQ(picture(3, {"--time", "0.1"}).pixels, early.pixels);
    EXPECT_EQ(osier({"view", folder / file, "--headless", "--skeleton"}), 1);
}

}  // namespace
}  // namespace osier::testing
