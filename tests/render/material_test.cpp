#include "osier/actions/actions.hpp"
#include "osier/visual/material_params.hpp"
#include "render/stage.hpp"
#include "support/images.hpp"

namespace osier::testing {
namespace {

using ::testing::StartsWith;

Stage ball(std::string_view material, FileMap files = {}) {
    return Stage(mesh("Ball", "__sphere__", material, "scale = (7, 7, 7)") +
                     keyed("L", "RayLight3D", "rotation_deg = (0, 50, 0) intensity = 2 cast_shadows = false"),
                 std::move(files));
}

/// The levels of red that cover more than a fringe.
std::ptrdiff_t flat_tones(const Stage& stage) {
    return std::ranges::count_if(stage.levels(), [](const auto& level) { return level.second > 100; });
}

TEST(Styles, ToonHasFlatBandsARimARampAndAnOutline) {
    EXPECT_EQ(flat_tones(ball(matte)), 1);  // The background.
    EXPECT_EQ(flat_tones(ball("type = toon band_count = 2")), 2);
    EXPECT_EQ(flat_tones(ball("type = toon band_count = 4")), 4);
    EXPECT_GT(ball("type = toon color = (0.5, 0.5, 0.5) rim_strength = 1").at(3.4f, 0)[0],
              ball("type = toon color = (0.5, 0.5, 0.5)").at(3.4f, 0)[0] + 20);
    const Stage ramped = ball("type = toon ramp_texture = \"r.png\"", {{"r.png", png_of({"bbbbrrrr"})}});
    EXPECT_THAT((std::array{ramped.hue(2, 0), ramped.hue(-1.2f, 0)}), ElementsAre("r", "b"));

    const auto beside = [](std::string_view material) {
        return Stage(flat("Paper", "#F00", "position = (0, 0, -5) scale = (12, 8, 1)") +
                     mesh("Ball", "__sphere__", material, "scale = (4, 4, 4)"))
            .hue(2.25f, 0);
    };
    EXPECT_EQ(beside("type = toon"), "r");
    EXPECT_EQ(beside("type = toon outline_width = 0.5"), "");
}

TEST(Styles, HandDrawnHatchesOnlyWhatIsInShade) {
    const auto tones = [](std::string_view turn, std::string_view grain) {
        return Stage(mesh("M", "__quad__", formatted("type = hand_drawn hatch_scale = 6 grain_strength = {}", grain),
                          "scale = (12, 12, 1)") +
                     keyed("L", "RayLight3D", formatted("rotation_deg = {} intensity = 2", turn)))
            .levels()
            .size();
    };
    EXPECT_EQ(tones("(0, 0, 0)", "0"), 1);
    EXPECT_GT(tones("(0, 70, 0)", "0"), 2);
    EXPECT_GT(tones("(0, 0, 0)", "0.1"), 10);
}

TEST(Styles, PixelHasFewLevelsAndDithersBetweenThem) {
    EXPECT_LE(ball("type = pixel color_levels = 4 dither_strength = 0").levels().size(), 4);
    const auto tones = [](std::string_view dither) {
        return Stage(mesh("M", "__quad__", formatted("type = pixel color_levels = 3 dither_strength = {}", dither),
                          "scale = (12, 8, 1)") +
                     keyed("L", "AmbientLight3D", "intensity = 0.07"))
            .levels()
            .size();
    };
    EXPECT_EQ(std::pair(tones("0"), tones("0.4")), std::pair(1uz, 2uz));
}

/// A red post, from 2 below the origin to 2 above, and a unit wide and deep.
Stage post(std::string_view modifier) {
    return Stage(mesh("Post", "__cube__",
                      formatted("type = unlit color = (1, 0, 0) vertex_modifiers = [{{ {} }}]", modifier),
                      "scale = (1, 4, 1)"));
}

TEST(VertexModifiers, EachMovesWhatItsMaskLetsIt) {
    Stage wind = post("type = wind strength = 3 frequency = 0");
    EXPECT_EQ(wind.hue(0, 1.9f), "r");
    wind.draw(pi / 2);
    EXPECT_THAT((std::array{wind.hue(0, 1.9f), wind.hue(3, 1.9f), wind.hue(0, -1.8f)}), ElementsAre("", "r", "r"));

    const Stage wave = post("type = wave direction = (1, 0, 0) amplitude = 4 frequency = 0 phase = 1.5708");
    EXPECT_THAT((std::array{wave.hue(0, 0), wave.hue(4, 0)}), ElementsAre("", "r"));

    const Stage bend = post("type = bend angle_degrees = 45 start = -2 end = 2");
    EXPECT_THAT((std::array{bend.hue(0, 1.8f), bend.hue(-2.5f, 0.5f), bend.hue(0, -1.8f)}), ElementsAre("", "r", "r"));

    const Stage twist = post("type = twist angle_degrees = 45 start = -2 end = 2");
    EXPECT_THAT((std::array{twist.hue(0.55f, 1.9f), twist.hue(0.55f, -1.8f)}), ElementsAre("r", ""));

    const auto inflated = [](std::string_view amount) {
        return Stage(mesh("B", "__sphere__",
                          formatted("type = unlit vertex_modifiers = [{{ type = inflate amount = {} }}]", amount)))
            .hue(2.2f, 0);
    };
    EXPECT_THAT((std::array{inflated("0"), inflated("2")}), ElementsAre("", "rgb"));

    Stage jitter = post("type = jitter amount = 0.5 rate = 1");
    const Image first = jitter.picture;
    jitter.draw(0.5);
    EXPECT_EQ(jitter.difference(first), 0);
    jitter.draw(1);
    EXPECT_GT(jitter.difference(first), 100);

    const Stage snapped = post("type = pixel_snap virtual_height = 4");
    EXPECT_EQ(snapped.hue(0.8f, 0), "r");
}

TEST(VertexModifiers, WhatTheyMoveIsNotCulledAndCastsItsShadowThere) {
    const std::string_view shifted =
        "roughness = 1 vertex_modifiers = [{ type = wave direction = (1, 0, 0) amplitude = 20 speed = 0 frequency = 0 "
        "phase = 1.5708 }]";
    const Stage stage(wall() + mesh("Cube", "__cube__", shifted, "position = (-20, 0, 2)") +
                      keyed("L", "RayLight3D", "rotation_deg = (0, -45, 0) intensity = 2"));
    EXPECT_LT(stage.light(2, 0), stage.light(2, 2) / 2);
    EXPECT_NE(stage.at(0, 0), stage.at(0, 2));
}

TEST(VertexModifiers, UnknownOnesAndTooManyAreWarnedOf) {
    std::string many;
    for (int i = 0; i < 17; ++i) many += "{ type = inflate }, ";
    Game game(mesh("A", "__cube__", "vertex_modifiers = [{ type = wnid }]") +
              mesh("B", "__cube__", formatted("vertex_modifiers = [{}]", many)));
    EXPECT_THAT(game.problems(), ElementsAre(HasSubstr("did you mean 'wind'"), HasSubstr("at most 16")));
}

constexpr std::string_view painted =
    R"(type = custom shader_path = "s.wgsl" output = final params = { paint = (0.6, 0, 0, 1) })";
constexpr const char* paint = "fn shade_material(in: FragmentInput) -> vec4f { return custom_f_param(in, 0u); }";

Stage shaded(std::string code, std::string_view material = painted) {
    return Stage(mesh("M", "__quad__", material, "scale = (2, 2, 1)"),
                 {{"s.wgsl", std::move(code)}, {"g.png", png_of({"g"})}});
}

TEST(Shaders, HaveParametersImagesTimeAndAVertexHook) {
    EXPECT_EQ(shaded(paint).hue(0, 0), "r");
    EXPECT_EQ(shaded("fn shade_material(in: FragmentInput) -> vec4f { return custom_image_sample(in, 0u, in.uv); }",
                     R"(type = custom shader_path = "s.wgsl" output = final images = ["g.png"])")
                  .hue(0, 0),
              "g");
    Stage moved = shaded(std::string(paint) + R"(
        fn shade_vertex(vertex: VertexOutput) -> VertexOutput {
            var out = vertex;
            out.world_pos.x += perro_time();
            return out;
        })");
    moved.draw(3);
    EXPECT_THAT((std::array{moved.hue(0, 0), moved.hue(3, 0)}), ElementsAre("", "r"));
}

TEST(Shaders, ASurfaceIsLitAndAFinalColourIsNot) {
    const auto in_the_dark = [](std::string_view output) {
        return Stage(mesh("M", "__quad__",
                          formatted(R"(type = custom shader_path = "s.wgsl" params = [(1, 0, 0, 1)] {})", output)) +
                         keyed("L", "AmbientLight3D", "intensity = 0.01"),
                     {{"s.wgsl", paint}})
            .hue(0, 0);
    };
    EXPECT_THAT((std::array{in_the_dark(""), in_the_dark("output = final")}), ElementsAre("", "r"));
}

TEST(Shaders, MayUseAnyNamesAndBeSavedAnyWay) {
    const Stage stage = shaded(
        "\xEF\xBB\xBF// fn shade_vertex\r\nconst view = 0.6;\r\nfn lit(x: f32) -> f32 { return x * view; }\r\n"
        "fn shade_material(in: FragmentInput) -> vec4f { return vec4f(0, 0, lit(1), 1); }\r\n");
    EXPECT_THAT(stage.faults, IsEmpty());
    EXPECT_EQ(stage.hue(0, 0), "b");
}

TEST(Shaders, AnErrorIsReportedOnceAtItsLineAndDrawsAPlaceholder) {
    constexpr std::string_view opening = "// é\nfn shade_material(in: FragmentInput) -> vec4f {\n";
    for (const auto& [code, line] : std::vector<std::pair<std::string, std::string>>{
             {formatted("{}  return missing;\n}}", opening), "3: "},
             {formatted("{}  let a = 1.0\n  return vec4f(a);\n}}", opening), "4: "},
             {formatted("{}  let a = 1.0;\n  return vec3f(a);\n}}", opening), "4: "},
             {formatted("{}  return vec4f(1);", opening), "3: "},
             {"\n\nfn shade_material(x: f32) -> f32 { return x; }", "3: "}}) {
        Stage stage = shaded(code);
        EXPECT_THAT(stage.faults, ElementsAre(StartsWith(line))) << code;
        EXPECT_THAT((std::array{stage.hue(0.3f, 0.3f), stage.hue(-0.3f, 0.3f), stage.hue(0.8f, 0.8f)}), Contains("rb"))
            << code;
        stage.draw();
        EXPECT_THAT(stage.faults, IsEmpty());
    }
}

TEST(Shaders, AreReloaded) {
    Stage stage = shaded(paint);
    stage.engine.watch();
    ASSERT_TRUE(stage.engine.assets().files().write(
        "res://s.wgsl", "fn shade_material(in: FragmentInput) -> vec4f { return vec4f(0, 0.6, 0, 1); }"));
    stage.engine.reload_changes();
    stage.engine.reload_changes();
    stage.draw();
    EXPECT_EQ(stage.hue(0, 0), "g");
}

TEST(Parameters, ANodeOverridesThemWithNoNewMaterialOrDrawCall) {
    const auto user = [](std::string_view key, std::string_view place) {
        return keyed(key, "MeshInstance3D", formatted(R"(mesh = "__quad__" material = "m.pmat" position = {})", place));
    };
    Stage stage(user("A", "(-2, 0, 0)") + user("B", "(2, 0, 0)"),
                {{"s.wgsl", paint}, {"m.pmat", std::string(painted)}});
    const std::size_t calls = stage.drawer.stats().draw_calls;
    const auto hues = [&] { return stage.draw(1), stage.hue(-2, 0) + stage.hue(2, 0); };
    const ShaderParameter blue{"paint", {0, 0, 0.6f, 1}}, green{"paint", {0, 0.6f, 0, 1}};
    EXPECT_TRUE(set_node_material_param(stage.world, stage["B"], blue).value());
    EXPECT_FALSE(set_node_material_param(stage.world, stage["B"], blue).value());
    EXPECT_EQ(hues(), "rb");
    EXPECT_EQ(stage.drawer.stats().draw_calls, calls);

    EXPECT_TRUE(set_material_param(stage.world, stage.engine.assets().load<Material>("m.pmat").value(), green).value());
    EXPECT_EQ(hues(), "gb");
    EXPECT_TRUE(clear_node_material_param(stage.world, stage["B"], "paint"));
    EXPECT_EQ(hues(), "gg");
    play(stage.world, tween::to(stage["A"], "params.paint", Vec4{0.6f, 0, 0, 1}, {1}));
    EXPECT_EQ(hues(), "rg");
    EXPECT_THAT(error_of(set_node_material_param(stage.world, stage["A"], {"piant"})),
                HasSubstr("did you mean 'paint'"));
    EXPECT_FALSE(set_node_material_param(stage.world, stage["A"], blue, 9));
}

TEST(MeshBlending, SoftensTheSeamWhereLayersAllow) {
    const auto mixed_pixels = [](std::string_view fields) {
        const Stage stage(flat("Ground", "#00C", "scale = (12, 8, 1)") +
                          mesh("Rock", "__sphere__", "type = unlit color = \"#C00\"",
                               formatted("scale = (5, 5, 1) blend_noise_factor = 0 {}", fields)));
        EXPECT_EQ(stage.hue(5, 0), "b");
        return std::ranges::count_if(stage.picture.pixels,
                                     [](const Pixel& pixel) { return pixel[0] > 30 && pixel[2] > 30; });
    };
    EXPECT_EQ(mixed_pixels(""), 0);
    EXPECT_GT(mixed_pixels("blend = true"), 100);
    EXPECT_GT(mixed_pixels("blend = { enabled = true screen_blending = false }"), 100);
    EXPECT_EQ(mixed_pixels("blend = true blend_mask = all"), 0);
}

TEST(DetailLevels, FollowDistanceWithinTheirClamps) {
    const auto triangles = [](float away, std::string_view fields = "") {
        return Stage(mesh("Ball", "__sphere__", matte, formatted("position = (0, 0, {}) {}", 10 - away, fields)), {},
                     "")
            .drawer.stats()
            .triangles_drawn;
    };
    const std::size_t full = triangles(3);
    EXPECT_EQ(triangles(15), full);
    EXPECT_LT(triangles(50), full);
    EXPECT_LT(triangles(200), triangles(50));
    EXPECT_GT(triangles(200), 8);
    EXPECT_EQ(triangles(200, "min_lod = 5"), full);
    EXPECT_EQ(triangles(3, "max_lod = 0"), triangles(200));
    EXPECT_EQ(triangles(200, "scale = (40, 40, 40)"), full);
}

TEST(Styles, AnOutlineSurroundsHardEdgesAndLastsThroughAFade) {
    for (const char* fields : {"", "modulate = (1, 1, 1, 0.98)"}) {
        const Stage stage(
            flat("Paper", "#F00", "position = (0, 0, -5) scale = (12, 8, 1)") +
            mesh("Box", "__cube__", "type = toon outline_width = 0.9", formatted("scale = (2, 2, 2) {}", fields)));
        EXPECT_THAT((std::array{stage.hue(1.25f, 0), stage.hue(-1.25f, 1.25f), stage.hue(2, 0)}),
                    ElementsAre("", "", "r"))
            << fields;
    }
}

TEST(Shaders, MayHaveDirectivesAndReplaceBuiltInFunctions) {
    const Stage stage(
        mesh("Card", "__quad__", "type = custom shader_path = \"s.wgsl\" output = final"),
        {{"s.wgsl",
          "// First\ndiagnostic(off, derivative_uniformity);\nfn saturate(v: vec3f) -> vec4f { return vec4f(v, 1); }\n"
          "fn shade_material(in: FragmentInput) -> vec4f { return saturate(vec3f(0, 1, 0)); }"}});
    EXPECT_THAT(stage.faults, IsEmpty());
    EXPECT_EQ(stage.hue(0, 0), "g");
}

TEST(Shaders, AShaderOfAnotherKindIsWarnedOfWithNoGpu) {
    Game game(mesh("Card", "__quad__", "type = custom shader_path = \"s.wgsl\"") +
                  keyed("Dot", "Sprite2D", "material = \"s.wgsl\"") + keyed("Sky", "Sky3D", "shaders = [\"s.wgsl\"]") +
                  keyed("Eye", "Camera3D", "post_processing = [{ type = custom shader = \"s.wgsl\" }]"),
              {{"s.wgsl", "fn shade() {}"}});
    EXPECT_THAT(game.problems(),
                ::testing::UnorderedElementsAre(HasSubstr("'shade_material'"), HasSubstr("'shade_canvas'"),
                                                HasSubstr("'sky_shader'"), HasSubstr("'post_process'")));
}

}  // namespace
}  // namespace osier::testing
