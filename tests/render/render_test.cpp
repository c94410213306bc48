#include "osier/anim/animation.hpp"
#include "render/stage.hpp"
#include "support/gltf.hpp"

namespace osier::testing {
namespace {

TEST(Render, SortsByDepthAndCullsBackFacesButNotMirrors) {
    const Stage stage(flat("Near", "#F00", "position = (-4, 2, 0.001)") +
                      flat("Far", "#0F0", "position = (-4, 2, 0) scale = (3, 3, 3)") +
                      flat("Mirror", "#F00", "position = (0, 2, 0) scale = (-1, 1, 1)") +
                      flat("Away", "#F00", "position = (2, 2, 0) rotation_deg = (0, 180, 0)") +
                      flat("Both", "#00F", "position = (4, 2, 0) rotation_deg = (0, 180, 0)", "double_sided = true") +
                      flat("Grey", "#808080", "") + flat("Nothing", "#F00", "position = (2, 0, 0) scale = (0, 0, 0)"));
    EXPECT_THAT((std::array{stage.hue(-4, 2), stage.hue(-5, 2), stage.hue(0, 2), stage.hue(2, 2), stage.hue(4, 2),
                            stage.hue(2, 0)}),
                ElementsAre("r", "g", "r", "", "b", ""));
    EXPECT_EQ(stage.at(0, 0), (Pixel{128, 128, 128, 255}));
}

TEST(Render, HonoursAlphaModesAndFadesOpaqueMeshes) {
    const Stage stage(flat("Glass", "#FF000080", "position = (-4, 0, 2)", "alpha_mode = BLEND") +
                      flat("Behind", "#0000FFFF", "position = (-4, 0, 1)", "alpha_mode = BLEND") +
                      flat("Cut", "#FF000040", "position = (-2, 0, 0)", "alpha_mode = MASK") +
                      flat("Kept", "#FF0000C0", "", "alpha_mode = MASK") +
                      flat("Solid", "#FF000000", "position = (2, 0, 0)") +
                      flat("Faded", "#F00", "position = (4, 0, 0) modulate = (1, 1, 1, 0.25)"));
    EXPECT_THAT((std::array{stage.hue(-4, 0), stage.hue(-2, 0)}), ElementsAre("rb", ""));
    EXPECT_EQ(stage.at(0, 0), stage.at(2, 0));
    EXPECT_NEAR(to_linear(stage.at(4, 0)[0] / 255.0f) / to_linear(stage.at(2, 0)[0] / 255.0f), 0.25, 0.01);
}

TEST(Render, AFadeShowsOnAnOpaqueMesh) {
    Stage stage(flat("Front", "#F00", "position = (0, 0, 1)") + flat("Back", "#00F", ""));
    play(stage.world, effects::fade(stage["Front"], 0, 1));
    for (const char* hue : {"r", "rb", "b"}) {
        EXPECT_EQ(stage.hue(0, 0), hue);
        stage.draw(0.5);
    }
}

TEST(Render, AFlashToWhiteShowsOnAnythingAndPasses) {
    Stage stage(mesh("Lit", "__cube__", "color = (1, 0, 0)", "position = (-4, 0, 0)") +
                    mesh("Black", "__cube__", "color = (0, 0, 0)", "position = (-2, 0, 0)") +
                    flat("Unlit", "#00F", "position = (4, 0, 0)") + "[M] root_of = \"m.glb\" [/M]",
                {{"m.glb", rigged_model()}});
    const auto shown = [&] {
        return std::array{stage.at(-4, 0), stage.at(-2, 0), stage.at(4, 0), stage.at(1, 1), stage.at(0.25f, 2.25f)};
    };
    const auto rest = shown();
    for (const char* node : {"Lit", "Black", "Unlit", "M"})
        play(stage.world, effects::flash(stage[node], {1, 1, 1, 1}, 1));
    stage.draw(1);
    for (const Pixel& pixel : shown()) EXPECT_THAT(pixel, ::testing::Each(::testing::Gt(230)));
    EXPECT_EQ(stage.hue(-4, 3), "");
    stage.draw(1);
    EXPECT_EQ(shown(), rest);
}

TEST(Render, AMeshOnItsOwnIsSkinnedByTheClipThatItPlays) {
    Stage stage("[Body] [MeshInstance3D] model = \"m.glb\" [/MeshInstance3D] [/Body]", {{"m.glb", rigged_model()}});
    play(stage.world, animation::clip(stage.world, stage["Body"], "Bend"));
    stage.draw(1);
    EXPECT_EQ(std::pair(stage.hue(0.3f, 1.7f), stage.hue(3.3f, 1.7f)), std::pair(std::string(), std::string("r")));
}

TEST(Render, LightsInGltfUnits) {
    const auto light = [&](std::string_view type, std::string_view fields, float x) {
        return Stage(wall() + keyed("L", type, fields)).light(x, 0);
    };
    EXPECT_NEAR(light("RayLight3D", "", 0), 1 / pi, 0.015);
    EXPECT_NEAR(light("AmbientLight3D", "intensity = 0.5", 0), 0.5, 0.015);
    EXPECT_NEAR(light("PointLight3D", "position = (0, 0, 2) intensity = 4 range = 100", 0), 1 / pi, 0.015);
    EXPECT_EQ(light("PointLight3D", "position = (0, 0, 2) intensity = 99 range = 3", 3), 0);
    EXPECT_NEAR(light("SpotLight3D", "position = (0, 0, 2) intensity = 4", 0), 1 / pi, 0.015);
    EXPECT_EQ(light("SpotLight3D", "position = (0, 0, 2) intensity = 99", 2), 0);
    EXPECT_EQ(light("RayLight3D", "active = false", 0), 0);
    EXPECT_GT(light("Node", "", 0), 0.3);  // The default light.
    EXPECT_GT(light("RayLight3D", "intensity = 30", 0), light("RayLight3D", "intensity = 4", 0));
}

TEST(Render, FlatFacesAndNormalMapsTurnToTheLight) {
    const auto brightness = [](std::string_view material, Pixel texel, std::string_view turn) {
        const Stage stage(mesh("M", "__quad__", formatted("roughness = 1 {}", material), "scale = (4, 4, 1)") +
                              formatted("[L] [RayLight3D] rotation_deg = {} [/RayLight3D] [/L]", turn),
                          {{"n.png", encode_png({{1, 1}, {texel}}).value()}});
        return stage.at(0, 0)[0];
    };
    const char *mapped = "normal_texture = \"n.png\"", *from_right = "(0, 60, 0)", *from_above = "(-60, 0, 0)";
    const int plain = brightness("", {}, from_right);
    EXPECT_NEAR(brightness("flat_shading = true", {}, from_right), plain, 1);
    EXPECT_GT(brightness(mapped, {218, 128, 218, 255}, from_right), plain + 20);
    EXPECT_GT(brightness(mapped, {128, 218, 218, 255}, from_above), plain + 20);
}

TEST(Render, MapsTexturesUprightAndMipsThem) {
    Image checker{{64, 64}};
    for (int i = 0; i < 64 * 64; ++i)
        checker.pixels.push_back((i + i / 64) % 2 == 0 ? Pixel{255, 255, 255, 255} : Pixel{0, 0, 0, 255});
    const Stage stage(
        flat("A", "#FFF", "position = (-4, 0, 0) scale = (4, 4, 1)", "base_color_texture = \"q.png\"") +
            flat("B", "#FFF", "position = (4, 0, 0) scale = (4, 4, 1)",
                 "base_color_texture = { path = \"q.png\", offset = (0.5, 0) }") +
            flat("C", "#FFF", "scale = (0.9, 0.9, 1)", "base_color_texture = \"c.png\""),
        {{"q.png",
          encode_png({{2, 2}, {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {0, 0, 0, 255}}}).value()},
         {"c.png", encode_png(checker).value()}});
    EXPECT_THAT((std::array{stage.hue(-5, 1), stage.hue(-3, 1), stage.hue(-5, -1), stage.hue(3, 1)}),
                ElementsAre("r", "g", "b", "g"));
    EXPECT_NEAR(stage.at(0, 0)[0], 188, 2);
}

TEST(Render, SkinsAndMorphsOnTheGpu) {
    Stage stage(
        R"([M] root_of = "m.glb" [/M] [P] parent = @M [AnimationPlayer] animation = "m.glb:anim[Bend]" playback = once [/AnimationPlayer] [/P]
        [Many] [MultiMeshInstance3D] mesh = "m.glb:mesh[Gem]" position = (-5, -3, 0)
          instances = [(0, 0, 0), { position = (2, 0, 0), blend_shape_weights = [1] }, { position = (7, 0, 0), scale = (-1, 1, 1) }] [/MultiMeshInstance3D] [/Many])",
        {{"m.glb", rigged_model()}});
    EXPECT_THAT((std::array{stage.hue(0.3f, 1.7f), stage.hue(3.3f, 1.7f), stage.hue(0.25f, 2.25f)}),
                ElementsAre("r", "", "g"));
    EXPECT_THAT(
        (std::array{stage.hue(-4.5f, -2.5f), stage.hue(-4.5f, -1.5f), stage.hue(-1.5f, -1.5f), stage.hue(1.5f, -2.5f)}),
        ElementsAre("g", "", "g", "g"));
    stage.set("Gem", "blend_shape_weights", List{1});
    stage.draw(1);
    EXPECT_THAT((std::array{stage.hue(0.3f, 1.7f), stage.hue(3.3f, 1.7f), stage.hue(2.75f, 2.75f)}),
                ElementsAre("", "r", "g"));

    stage.set("Skeleton", "bones", Map{{"Rig", Map{{"scale", Vec3{-2, 2, 2}}}}});
    stage.draw();
    EXPECT_EQ(stage.hue(-3.3f, 1.7f), "r");
}

TEST(Render, BatchesCullsAndUploadsNothingWhenStill) {
    std::string nodes;
    for (int i = 0; i < 40; ++i)
        nodes += flat(formatted("Q{}", i), "#F00", formatted("position = ({}, 0, 0)", i < 30 ? 0 : 100));
    Stage stage(nodes);
    EXPECT_EQ(std::pair(renderer().stats().surfaces_drawn, renderer().stats().draw_calls), std::pair(30uz, 2uz));
    stage.draw(1);
    EXPECT_EQ(renderer().stats().bytes_uploaded, 0);
    stage.set("Q3", "position", Vec3{3, 0, 0});
    stage.draw();
    EXPECT_LT(renderer().stats().bytes_uploaded, 200);
    EXPECT_EQ(stage.hue(3, 0), "r");
}

TEST(Render, HasThreeProjections) {
    const std::string marker = flat("M", "#F00", "position = (5, 0, 0) scale = (2, 2, 2)");
    EXPECT_EQ(Stage(marker, {}, "perspective_fov_y_degrees = 90").hue(2, 0), "r");
    EXPECT_EQ(Stage(marker, {}, "perspective_fov_y_degrees = 90 perspective_far = 9").hue(2, 0), "");
    EXPECT_EQ(Stage(marker, {}, "projection = frustum frustum_near = 1 frustum_left = 0 frustum_right = 1").hue(0, 0),
              "r");
    EXPECT_EQ(Stage(marker, {}, "projection = orthographic orthographic_size = 16").hue(2.5f, 0), "r");
}

TEST(Render, DrawsSeveralViewsAndRefusesImpossibleSizes) {
    Stage stage(flat("A", "#F00", "scale = (4, 4, 1) render_layers = [1]") +
                flat("B", "#0F0", "position = (0, 0, -1) scale = (4, 4, 1) render_layers = [2]"));
    std::vector<draw::View>& views = draw_list(stage.world).views;
    views[0].extent = {0.5f, 1};
    views.push_back({.camera = views[0].camera, .corner = {0.5f, 0}, .extent = {0.5f, 1}});
    views[1].camera.hidden_layers = BitMask::layer(1);
    views.push_back({.scope = 1, .camera = views[0].camera, .target = 1, .background = {0, 0, 1, 1}});
    stage.draw();
    EXPECT_THAT((std::array{stage.hue(-3, 0), stage.hue(3, 0)}), ElementsAre("r", "g"));
    EXPECT_EQ(renderer().capture(draw_list(stage.world), {9, 9}, 1).value().at(4, 4), (Pixel{0, 0, 255, 255}));
    EXPECT_FALSE(renderer().capture(draw_list(stage.world), {0, 9}));
    EXPECT_FALSE(renderer().capture(draw_list(stage.world), {1'000'000, 9}));
}

}  // namespace
}  // namespace osier::testing
