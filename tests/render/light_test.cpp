#include "osier/visual/environment.hpp"
#include "render/stage.hpp"
#include "support/images.hpp"

namespace osier::testing {
namespace {

using ::testing::Not;

std::string cube(std::string_view fields = "") {
    return mesh("Cube", "__cube__", matte, formatted("position = (0, 0, 2) {}", fields));
}

std::string slanted_sun(std::string_view fields = "") {
    return keyed("L", "RayLight3D", formatted("rotation_deg = (0, -45, 0) intensity = 2 {}", fields));
}

/// Each shines from the left at 45 degrees, through the cube.
std::array<std::string, 3> slanted_lights() {
    return {slanted_sun(),
            keyed("L", "SpotLight3D", "position = (-4, 0, 6) rotation_deg = (0, -45, 0) intensity = 100 range = 40"),
            keyed("L", "PointLight3D", "position = (-4, 0, 6) intensity = 100 range = 40")};
}

TEST(Shadows, EachLightCastsThemAtItsStrength) {
    for (const std::string& light : slanted_lights()) {
        Stage stage(wall() + cube() + light);
        stage.set("L", "cast_shadows", false);
        stage.draw();
        const float open = stage.light(2, 0), beside = stage.light(2, 2);
        EXPECT_THAT(stage.passes(), Not(Contains("shadows")));
        stage.set("L", "cast_shadows", true);
        stage.set("L", "shadow_strength", 0.75);
        stage.draw();
        EXPECT_NEAR(stage.light(2, 0) / open, 0.25, 0.02) << light;
        EXPECT_EQ(stage.light(2, 2), beside) << light;
    }
}

TEST(Shadows, NoSurfaceShadowsItselfAtAnyAngle) {
    for (const std::string& light : slanted_lights()) {
        for (const float degrees : {-45.0f, 0.0f, 35.0f}) {
            Stage stage(wall(formatted("rotation_deg = (10, {}, 0)", degrees)) + light, {}, "");
            stage.set("L", "cast_shadows", true);
            stage.draw();
            const Image shadowed = stage.picture;
            stage.set("L", "cast_shadows", false);
            stage.draw();
            EXPECT_LE(stage.difference(shadowed), 1) << light << degrees;
        }
    }
}

TEST(Shadows, EdgesStayWhereTheyAreAsTheCameraMoves) {
    Stage stage(wall() + cube("rotation_deg = (20, 30, 40)") + slanted_sun());
    const Image first = stage.picture;
    for (std::uint32_t pixels = 1; pixels < 4; ++pixels) {
        stage.set("Eye", "position", Vec3{static_cast<float>(pixels) / 8, 0, 10});
        stage.draw();
        int most = 0;
        for (std::uint32_t y = 0; y < 64; ++y)
            for (std::uint32_t x = 0; x < 90; ++x)
                most = std::max(most, std::abs(stage.picture.at(x, y)[0] - first.at(x + pixels, y)[0]));
        EXPECT_LE(most, 2) << pixels;
    }
}

TEST(Shadows, ReachFromNearTheCameraToFarAway) {
    const auto roof = [](float away) {
        return mesh("Roof", "__cube__", matte,
                    formatted("position = ({0}, 200, {1}) scale = ({2}, 1, {2})", away / 4, 10 - away, away / 3));
    };
    // Each strip of ground shows in the same place, and its right side is under a roof far overhead.
    const auto ground = [](float away) {
        return mesh("Ground", "__plane__", matte,
                    formatted("position = (0, {}, {}) scale = ({}, 1, {})", -away / 3, 10 - away, away, away / 3));
    };
    for (const float away : {2.0f, 20.0f, 100.0f}) {
        const Stage stage(mesh("Speck", "__cube__", matte, "position = (0, 0.3, 9) scale = (0.01, 0.01, 0.01)") +
                              ground(away) + roof(away) +
                              keyed("L", "RayLight3D", "rotation_deg = (-90, 0, 0) intensity = 2"),
                          {}, "");
        EXPECT_LT(stage.light(1.7f, -2.3f), stage.light(-1.7f, -2.3f) / 2) << away;
    }
}

TEST(Shadows, MeshesOptOutAndCutOutsLetLightThrough) {
    const float open = Stage(wall() + slanted_sun()).light(2, 0);
    EXPECT_EQ(Stage(wall() + cube("cast_shadows = false") + slanted_sun()).light(2, 0), open);
    EXPECT_EQ(Stage(wall("receive_shadows = false") + cube() + slanted_sun()).light(2, 0), open);

    const Stage leaf(wall() + slanted_sun() +
                         mesh("Leaf", "__quad__", "alpha_mode = MASK base_color_texture = \"half.png\"",
                              "position = (0, 0, 3) scale = (2, 4, 1)"),
                     {{"half.png", png_of({"w", "w", ".", "."})}});
    EXPECT_LT(leaf.light(3, 1), open / 2);
    EXPECT_EQ(leaf.light(3, -1), open);
}

TEST(Shadows, MapsAreDrawnAgainOnlyWhenSomethingChanges) {
    for (const std::string& light : slanted_lights()) {
        Stage stage(wall() + cube() + light);
        stage.set("L", "cast_shadows", true);
        stage.draw();
        stage.draw(1);
        EXPECT_THAT(stage.passes(), Not(Contains("shadows")));
        EXPECT_EQ(stage.drawer.stats().bytes_uploaded, 0);
        const float shaded = stage.light(2, 0);
        stage.set("Cube", "position", Vec3{0, 3, 2});
        stage.draw();
        EXPECT_GT(stage.light(2, 0), 2 * shaded) << light;
    }
}

TEST(Lights, HundredsEachLightTheirOwnSpot) {
    const auto place = [](int i) {
        return Vec2{static_cast<float>(i % 24) / 2 - 5.75f, std::floor(static_cast<float>(i) / 24) / 2 - 3.75f};
    };
    std::string nodes = wall();
    for (int i = 0; i < 24 * 16; ++i)
        nodes +=
            keyed(formatted("L{}", i), "PointLight3D",
                  formatted("position = ({}, {}, 0.2) range = 0.35 intensity = 0.15 cast_shadows = false color = {}",
                            place(i).x, place(i).y, i % 5 == 0 ? "(1, 0, 0)" : "(0, 0, 1)"));
    for (const std::string_view lens : {Stage::parallel, std::string_view("perspective_fov_y_degrees = 43.6")}) {
        const Stage stage(nodes, {}, lens);
        for (int i = 0; i < 24 * 16; ++i) ASSERT_EQ(stage.hue(place(i).x, place(i).y), i % 5 == 0 ? "r" : "b") << i;
    }
}

TEST(Lights, AmbientOcclusionDarkensCornersAndNothingElse) {
    const std::string nodes = wall() + keyed("A", "AmbientLight3D", "intensity = 0.5") +
                              mesh("Block", "__cube__", matte, "scale = (2, 6, 0.8)");
    const Stage plain(nodes), occluded(nodes, {}, Stage::parallel, {.anti_alias = AntiAlias::off});
    EXPECT_LT(occluded.light(1.05f, 0), plain.light(1.05f, 0) - 0.02);
    EXPECT_EQ(occluded.light(4, 0), plain.light(4, 0));
    EXPECT_EQ(occluded.light(0, 0), plain.light(0, 0));
}

TEST(Smoothing, FxaaAndMsaaSoftenEdgesOnly) {
    const std::string tilted = flat("Q", "#C00", "rotation_deg = (0, 0, 10) scale = (5, 5, 1)");
    const Stage rough(tilted);
    EXPECT_EQ(rough.levels().size(), 2);
    for (const AntiAlias method : {AntiAlias::fxaa, AntiAlias::msaa4}) {
        const Stage smooth(tilted, {}, Stage::parallel, {.anti_alias = method});
        EXPECT_GE(smooth.levels().size(), 5);
        EXPECT_EQ(std::pair(smooth.at(0, 0), smooth.at(5, 0)), std::pair(rough.at(0, 0), rough.at(5, 0)));
    }
}

TEST(Smoothing, ARenderScaleKeepsThingsInPlace) {
    const Stage stage(flat("Q", "#F00", "position = (3, 2, 0) scale = (2, 2, 1)"), {}, Stage::parallel,
                      {.anti_alias = AntiAlias::off, .render_scale = 0.25f});
    EXPECT_THAT((std::array{stage.hue(3, 2), stage.hue(1, 2), stage.hue(3, 0)}), ElementsAre("r", "", ""));
    EXPECT_GT(stage.levels().size(), 2);
}

TEST(Passes, APlainSceneTakesNoneThatItDoesNotUse) {
    EXPECT_THAT(Stage(cube()).passes(), Not(::testing::AnyOf(Contains("shadows"), Contains("depth"), Contains("sky"),
                                                             Contains("2D light"), Contains("translucent"))));
    EXPECT_THAT(Stage("", {}, "", {}).passes(), Not(Contains("opaque")));
}

std::string sky(std::string_view fields) {
    return keyed("Sky", "Sky3D",
                 formatted("day_colors = [(0, 0, 0.6)] night_colors = [(0.6, 0, 0)] evening_colors = [(0.6, 0.6, 0)] "
                           "horizon_colors = [(0, 0.6, 0)] {}",
                           fields));
}

TEST(Sky, GoesThroughItsDayAtItsOwnSpeed) {
    Stage stage(sky("time = { time_of_day = 0.5 scale = 395 }"), {}, "");
    EXPECT_EQ(stage.hue(0, -3.5f), "g");
    for (const char* hue : {"b", "rg", "r"}) {
        EXPECT_EQ(stage.hue(0, 3.5f), hue);
        stage.draw(1);
    }
    EXPECT_NEAR(stage.world.get<Sky3D>(stage["Sky"])->time_of_day, 0.25, 1e-9);
    EXPECT_EQ(stage.world.rate(stage["Sky"]), 1);
    stage.set("Sky", "time_paused", true);
    stage.draw(1);
    EXPECT_NEAR(stage.world.get<Sky3D>(stage["Sky"])->time_of_day, 0.25, 1e-9);
    stage.set("Sky", "active", false);
    stage.draw();
    EXPECT_EQ(stage.hue(0, 3.5f), "");
}

TEST(Sky, LightsFromAllSidesAndShowsInMetal) {
    const std::string noon = sky("time_of_day = 0.5 time_paused = true");
    for (const std::string_view material : {matte, std::string_view("color = (1, 1, 1) metallic = 1 roughness = 0")}) {
        const Stage stage(noon + mesh("Ball", "__sphere__", material, "scale = (6, 6, 6)"));
        EXPECT_GT(stage.at(0, 2.4f)[2], stage.at(0, 2.4f)[1] + 50) << material;
        EXPECT_GT(stage.at(0, -2.4f)[1], stage.at(0, -2.4f)[2] + 50) << material;
    }
    const auto even = [](std::string_view fields) {
        return Stage(wall() + keyed("Sky", "Sky3D",
                                    formatted("day_colors = [(0.4, 0.4, 0.4)] horizon_colors = [(0.4, 0.4, 0.4)] "
                                              "time_of_day = 0.5 time_paused = true {}",
                                              fields)))
            .light(0, 0);
    };
    EXPECT_NEAR(even(""), 0.4, 0.02);
    EXPECT_NEAR(even("intensity = 0.5"), 0.2, 0.02);
}

TEST(Sky, FogHidesWhatIsFarAndLow) {
    const auto fogged = [](std::string_view fields, std::string_view lens = Stage::parallel) {
        return Stage(flat("Sheet", "#000", "scale = (14, 10, 1)") +
                         keyed("Sky", "Sky3D",
                               formatted("day_colors = [(0.6, 0, 0)] horizon_colors = [(0.6, 0, 0)] intensity = 0 "
                                         "time_of_day = 0.5 time_paused = true {}",
                                         fields)),
                     {}, lens);
    };
    // The sheet is 10 from the eye.
    EXPECT_EQ(fogged("").light(0, 0), 0);
    EXPECT_NEAR(fogged("fog_density = 0.1").light(0, 0), 0.6 * (1 - std::exp(-1)), 0.02);
    EXPECT_NEAR(fogged("fog_density = 0.05", "").light(0, 0), 0.6 * (1 - std::exp(-0.5)), 0.02);
    const Stage layer = fogged("fog_density = 0.1 fog_height = -2 fog_falloff = 0.5");
    EXPECT_NEAR(layer.light(0, -2), 0.6 * (1 - std::exp(-1)), 0.02);
    EXPECT_NEAR(layer.light(0, 2), 0.6 * (1 - std::exp(-std::exp(-2))), 0.02);
    EXPECT_NEAR(fogged("fog_density = 1 fog_height = 1000 fog_falloff = 1000", "").light(0, 0), 0.6, 0.02);
}

/// Eight texels round and two high: red at a strength of 2 toward -x, and blue at 0.5 toward +x.
std::string radiance_file(bool is_packed) {
    using namespace std::string_literals;
    std::string row;
    for (int x = 0; x < 8; ++x) row += x < 4 ? "\x80\0\0\x82"s : "\0\0\x80\x80"s;
    if (is_packed) row = "\2\2\0\x08\x84\x80\x84\0\x88\0\x84\0\x84\x80\x84\x82\x04\x80\x80\x80\x80"s;
    return "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n" + row + row;
}

TEST(Sky, ReadsRadianceFilesAndRefusesDamagedOnes) {
    for (const bool is_packed : {false, true}) {
        const std::string file = radiance_file(is_packed);
        const Panorama panorama = decode_panorama(file).value();
        EXPECT_EQ(panorama.size, (Size{8, 2}));
        EXPECT_THAT(panorama.pixels.front(), IsAt(2, 0, 0));
        EXPECT_THAT(panorama.pixels.back(), IsAt(0, 0, 0.5f));
        for (std::size_t length = 0; length < file.size(); ++length)
            EXPECT_FALSE(decode_panorama(file.substr(0, length))) << length;
    }
    EXPECT_THAT(error_of(decode_panorama("#?RADIANCE\n\n-Y 99999 +X 99999\n")), HasSubstr("16,384"));
}

TEST(Sky, AnEnvironmentLightsTheWorldAndTurns) {
    Stage stage(sky("environment = \"around.hdr\"") + mesh("Ball", "__sphere__", matte, "scale = (6, 6, 6)"),
                {{"around.hdr", radiance_file(true)}});
    EXPECT_GT(stage.at(-2.7f, 0)[0], stage.at(2.7f, 0)[0] + 60);
    stage.set("Sky", "environment", Map{{"source", "around.hdr"}, {"rotation_degrees", 180}});
    stage.draw();
    EXPECT_GT(stage.at(2.7f, 0)[0], stage.at(-2.7f, 0)[0] + 60);
}

TEST(Sky, RunsItsShadersInOrderAndShowsABrokenOne) {
    const FileMap files{{"paint.wgsl", "fn sky_shader(in: SkyFragment) -> vec4f { return custom_param(in, 0u); }"},
                        {"swap.wgsl", "fn sky_shader(in: SkyFragment) -> vec4f { return in.color.grba; }"},
                        {"bad.wgsl", "fn sky_shader(in: SkyFragment) -> vec4f {\n  return in.colour;\n}"}};
    const Stage painted(sky(R"(shaders = [{ path = "paint.wgsl" params = [(0.6, 0, 0, 1)] }, "swap.wgsl"])"), files);
    EXPECT_EQ(painted.hue(0, 3), "g");
    const Stage broken(sky(R"(shaders = ["bad.wgsl"])"), files);
    EXPECT_EQ(broken.hue(0, 3), "rb");
    EXPECT_THAT(broken.faults, ElementsAre(AllOf(::testing::StartsWith("2: "), HasSubstr("colour"))));
}

std::string lit_wall() { return wall() + keyed("L", "RayLight3D", "intensity = 2"); }

TEST(Decals, PaintLitSurfacesInsideTheirBoxesByPriority) {
    const Stage stage(
        lit_wall() + flat("Sign", "#0F0", "position = (-5, 0, 0.1)") +
            keyed("Over", "Decal3D", "position = (-2, 0, 0) color = (0, 0, 1) sort_priority = 1") +
            keyed("Under", "Decal3D", "position = (-3, 0, 0) size = (6, 2, 1) color = (1, 0, 0)") +
            keyed("Short", "Decal3D", "position = (1, 0, 2) color = (1, 0, 0)") +
            keyed("Away", "Decal3D", "position = (1, 2, 0) rotation_deg = (0, 85, 0) color = (1, 0, 0)") +
            keyed("Gone", "Decal3D", "position = (1, -2, 0) color = (1, 0, 0) distance_fade_begin = 1") +
            keyed("Four", "Decal3D", "position = (4, 0, 0) size = (4, 4, 1) albedo_texture = \"four.png\""),
        {{"four.png", png_of({"rrgg", "rrgg", "bb..", "bb.."})}});
    EXPECT_THAT((std::array{stage.hue(-5, 0), stage.hue(-3.5f, 0), stage.hue(-2, 0), stage.hue(-3, 2)}),
                ElementsAre("g", "r", "b", "rgb"));
    EXPECT_THAT((std::array{stage.hue(1, 0), stage.hue(1, 2), stage.hue(1, -2)}), ::testing::Each("rgb"));
    EXPECT_THAT((std::array{stage.hue(3, 1), stage.hue(5, 1), stage.hue(3, -1), stage.hue(5, -1)}),
                ElementsAre("r", "g", "b", "rgb"));
}

TEST(Decals, GlowAndBump) {
    const FileMap files{{"g.png", png_of({"g"})}, {"n.png", encode_png({{1, 1}, {{218, 128, 218, 255}}}).value()}};
    const Stage dark(
        wall() + keyed("L", "RayLight3D", "active = false") + keyed("D", "Decal3D", "emission_texture = \"g.png\""),
        files);
    EXPECT_EQ(std::pair(dark.hue(0, 0), dark.hue(2, 0)), std::pair(std::string("g"), std::string()));
    const Stage bumped(wall() + keyed("L", "RayLight3D", "rotation_deg = (0, 60, 0)") +
                           keyed("D", "Decal3D", "normal_texture = \"n.png\" albedo_mix = 0"),
                       files);
    EXPECT_GT(bumped.at(0, 0)[0], bumped.at(2, 0)[0] + 20);
}

TEST(Sky, ItsLightFollowsItsShadersClockAndSurvivesNaN) {
    Stage stage(keyed("Sky", "Sky3D", "time_paused = true shaders = [\"s.wgsl\"]") + wall(),
                {{"s.wgsl",
                  "fn sky_shader(in: SkyFragment) -> vec4f {\n"
                  "  return vec4f(0.6 * step(in.time_seconds, 0.5), 0.6 * step(0.5, in.time_seconds), 0.01 * "
                  "sqrt(in.ray.y), 1);\n}"}});
    EXPECT_EQ(stage.hue(0, 0), "r");
    stage.draw(1);
    EXPECT_EQ(stage.hue(0, 0), "g");
}

TEST(Ambient, OfSeveralTheFirstCounts) {
    Stage stage(wall() + keyed("A", "AmbientLight3D", "intensity = 0.2") +
                keyed("B", "AmbientLight3D", "intensity = 0.5"));
    EXPECT_NEAR(stage.light(0, 0), 0.2, 0.015);
    stage.set("A", "active", false);
    stage.draw();
    EXPECT_NEAR(stage.light(0, 0), 0.5, 0.015);
}

}  // namespace
}  // namespace osier::testing
