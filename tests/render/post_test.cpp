#include "osier/visual/post_processing.hpp"
#include "render/sheet.hpp"
#include "support/scripted.hpp"

namespace osier::testing {
namespace {

auto Is(int red, int green, int blue) {
    const auto near = [](int wanted) { return AllOf(::testing::Ge(wanted - 3), ::testing::Le(wanted + 3)); };
    return ElementsAre(near(red), near(green), near(blue), 255);
}

std::string camera(std::string_view effects) {
    return keyed("Eye", "Camera2D", formatted("active = true post_processing = {}", effects));
}

/// The right half of a picture 32 pixels square is of that colour, and the left is black.
Image through(std::string_view effects, std::string_view color = "#ff8040", FileMap files = {}) {
    Sheet sheet(
        {32, 32},
        camera(effects) +
            node("Polygon2D", formatted("points = [(0, -20), (20, -20), (20, 20), (0, 20)] color = \"{}\"", color)),
        std::move(files));
    EXPECT_THAT(sheet.problems(), IsEmpty());
    return sheet.draw();
}

TEST(PostEffects, ChangeColoursAsTheySay) {
    for (const auto& [effect, red, green, blue] :
         {std::tuple("type = color_grade", 255, 128, 64),
          {"type = saturate amount = 1", 255, 128, 64},
          {"type = bw", 164, 164, 164},
          {"type = filter color = (0, 1, 1)", 0, 128, 64},
          {"type = reverse color = (0, 0, 1)", 164, 164, 164},
          {"type = reverse color = \"#ff8040\"", 255, 128, 64},
          {"type = key color = \"#ff8040\"", 0, 0, 0},
          {"type = key", 255, 128, 64},
          {"type = grade exposure = -1", 188, 92, 44},
          {"type = grade hue_shift = 0.3333", 64, 255, 128},
          {"type = grade contrast = 0", 128, 128, 128},
          {"type = grade gain = (0.5, 1, 1) offset = (0, 0.25, 0) lift = (0, 0, 1)", 128, 192, 255},
          {"type = grade gamma = 0.5", 255, 64, 16},
          {"type = pixel_art levels = 2 dither = 0", 255, 255, 0},
          {"type = exposure auto = false exposure = -1", 188, 92, 44}})
        EXPECT_THAT(through(formatted("[{{ {} }}]", effect)).at(24, 16), Is(red, green, blue)) << effect;
}

TEST(PostEffects, MovePixelsAsTheySay) {
    const auto red = [](std::string_view effect, std::uint32_t x, std::uint32_t y) {
        return through(formatted("[{{ {} }}]", effect)).at(x, y)[0];
    };
    EXPECT_NEAR(to_linear(static_cast<float>(red("type = blur strength = 3", 13, 16)) / 255), 0.2, 0.03);
    EXPECT_EQ(red("type = blur strength = 0", 15, 16), 0);
    EXPECT_EQ(red("type = pixelate size = 10", 10, 16), red("type = pixelate size = 10", 19, 16));
    EXPECT_EQ(red("type = warp strength = 4", 13, 8), 255);
    EXPECT_EQ(red("type = warp strength = 4", 18, 24), 0);
    EXPECT_LT(red("type = vignette strength = 1", 31, 0), 200);
    EXPECT_EQ(red("type = vignette strength = 1", 20, 16), 255);
    EXPECT_EQ(red("type = crt", 31, 0), 0);
    EXPECT_GT(red("type = crt", 22, 16), red("type = crt", 22, 17) + 20);
    EXPECT_GT(red("type = bloom strength = 2", 14, 16), 40);
    EXPECT_EQ(red("type = bloom threshold = 1.1", 14, 16), 0);
}

TEST(PostEffects, TablesInAnyLayout) {
    // Each swaps red and blue.
    const FileMap files{{"row.png", png_of({"kbrm", "gcyw"})}, {"column.png", png_of({"kb", "gc", "rm", "yw"})}};
    EXPECT_THAT(through("[{ type = lut2d texture = \"row.png\" }]", "#ff8040", files).at(24, 16), Is(64, 128, 255));
    EXPECT_THAT(through("[{ type = lut3d texture = \"column.png\" }]", "#ff8040", files).at(24, 16), Is(64, 128, 255));
    EXPECT_THAT(Sheet({8, 8}, camera("[{ type = lut2d texture = \"frame.png\" }]")).problems(),
                ElementsAre(HasSubstr("square tiles")));
}

TEST(PostEffects, KeepTheirOrderInEveryFormAndOneBadOneVoidsAll) {
    for (const char* chain : {"[{ type = bw }, { effect = filter color = (0, 1, 0) }]",
                              "{ p10 = { type = filter color = (0, 1, 0) } p9 = { type = bw } }",
                              "{ bw = {} dye = { type = filter color = (0, 1, 0) } }"})
        EXPECT_THAT(through(chain).at(24, 16), Is(0, 164, 0)) << chain;
    Game game(camera("[{ type = bw }, { type = blurr }]"));
    EXPECT_THAT(game.problems(), ElementsAre(HasSubstr("did you mean 'blur'")));
    EXPECT_EQ(game.field("Eye", "post_processing"), "[]");
}

TEST(PostEffects, BloomSeesLightBeyondWhiteAndUnusedEffectsTakeNoPass) {
    Stage stage(mesh("Lamp", "__quad__", "type = unlit color = (0, 0, 0) emissive_factor = (9, 0, 0)"));
    EXPECT_EQ(stage.passes(), (std::set<std::string_view>{"clear", "opaque", "tone map"}));
    global_effects(stage.world).push_back({post::Bloom{.threshold = 2}});
    stage.draw();
    EXPECT_GT(stage.at(1, 0)[0], 60);
}

TEST(PostEffects, ExposureAdaptsAtItsSpeed) {
    Stage stage(flat("Wall", "#202020", "scale = (20, 20, 1)"), {},
                "post_processing = [{ type = exposure speed_down = 1 }]");
    EXPECT_NEAR(stage.light(0, 0), 0.18, 0.01);
    stage.set("Wall", "material", Map{{"type", "unlit"}, {"color", "#2f2f2f"}});
    stage.draw(0.01);
    EXPECT_GT(stage.light(0, 0), 0.24);
    stage.draw(9);
    EXPECT_NEAR(stage.light(0, 0), 0.18, 0.01);
}

TEST(PostEffects, ACustomOneReadsParamsColourAndDepth) {
    const auto staged = [](std::string_view body) {
        return std::pair(
            "e.wgsl",
            formatted("fn post_process(uv: vec2<f32>, color: vec4<f32>, depth: f32) -> vec4<f32> {{\n{}\n}}", body));
    };
    constexpr std::string_view lens = "post_processing = [{ type = custom shader = \"e.wgsl\" params = [0, 0.5] }]";
    Stage stage(flat("Card", "#00ff00", "position = (0, 0, 6)"),
                {staged("let same = textureLoad(depth_tex, vec2u(uv * post.resolution), 0) == depth;\n"
                        "return vec4f(view_distance(depth) / 10 * custom_params[1].x, color.g, f32(same), 1);")},
                lens);
    EXPECT_THAT(stage.faults, IsEmpty());
    EXPECT_NEAR(stage.light(0, 0), 0.2, 0.01);
    EXPECT_EQ(stage.hue(0, 0), "rgb");
    EXPECT_EQ(stage.hue(4, 0), "rb");

    Stage broken(flat("Card", "#00ff00", ""), {staged("return nothing;")}, lens);
    EXPECT_THAT(broken.faults, ElementsAre(AllOf(::testing::StartsWith("2:"), HasSubstr("nothing"))));
    EXPECT_EQ(broken.hue(0, 0), "g");
    EXPECT_EQ(broken.hue(-6, 0), "rb");
}

TEST(PostEffects, TheUiIsSparedButTheColourFilterCoversAll) {
    Sheet sheet({8, 8}, camera("[{ type = bw }]") + node("UiShape", "size_ratio = (1, 1) color = \"#ff0000\""));
    EXPECT_THAT(sheet.draw().at(4, 4), Is(255, 0, 0));
    using enum post::ColorVision::Kind;
    for (const auto kind : {protan, deuteran}) {
        color_vision(sheet.world) = {kind};
        EXPECT_GT(sheet.draw().at(4, 4)[2], 150);
    }
    color_vision(sheet.world) = {achroma};
    const Pixel grey = sheet.draw().at(4, 4);
    EXPECT_EQ(grey[0], grey[2]);
    color_vision(sheet.world) = {tritan, 0};
    EXPECT_THAT(sheet.draw().at(4, 4), Is(255, 0, 0));
}

TEST(PostEffects, ScriptsReachThemByName) {
    Scripted game(R"(PostProcessing.add({ { type = "blur", name = "haze" }, { type = "bloom" } })
        PostProcessing.add({ type = "bloom", radius = 2 })
        PostProcessing.setting("haze", "strength", 3)
        print(#PostProcessing.list(), PostProcessing.remove("crt"), Graphics.colorVision("protan", 0.5), pcall(PostProcessing.setting, "haze", "strenght"))
        Tween.to(Scene.find("Eye"), "post.hurt.strength", 1, 1))",
                  camera("{ hurt = { type = vignette strength = 0 } }"));
    game.step(0.25);
    EXPECT_THAT(game.problems(), IsEmpty());
    EXPECT_THAT(game.printed(),
                ElementsAre(AllOf(HasSubstr("2\tfalse\tprotan\tfalse"), HasSubstr("did you mean 'strength'"))));
    const post::Chain& chain = draw_list(game.world).views[0].effects;
    ASSERT_EQ(chain.size(), 3);
    EXPECT_EQ(std::get<post::Vignette>(chain[0].settings).strength, 0.25);
    EXPECT_EQ(std::get<post::Blur>(chain[1].settings).strength, 3);
    EXPECT_EQ(std::get<post::Bloom>(chain[2].settings).radius, 2);
}

}  // namespace
}  // namespace osier::testing
