#include "osier/effects/water.hpp"
#include "render/sheet.hpp"

namespace osier::testing {
namespace {

/// One particle, which stays as it is.
std::string speck(std::string_view type, std::string_view color, std::string_view profile,
                  std::string_view fields = "") {
    return node(
        type,
        formatted("spawn_rate = 0.01 {2} profile = {{ lifetime_min = 1 lifetime_max = 1 size_min = 1 size_max = 1 "
                  "color_start = \"{0}\" color_end = \"{0}\" {1} }}",
                  color, profile, fields));
}

TEST(ParticlePictures, SizesAreInPixelsOrUnits) {
    const auto lit = [](std::string_view profile, std::string_view fields) {
        Stage stage(speck("ParticleEmitter3D", "#ff0000", profile, fields), {}, "");
        return std::ranges::count_if(stage.picture.pixels, [](const Pixel& pixel) { return pixel[0] > 180; });
    };
    EXPECT_EQ(lit("size = 10", "render_mode = billboard"), 100);
    EXPECT_EQ(lit("size = 10 z = -20", "render_mode = billboard"), 100);
    EXPECT_NEAR(lit("size = 10", ""), 55, 12);
    EXPECT_EQ(lit("size = 2.165 size_unit = world", "render_mode = billboard"), 144);
    EXPECT_EQ(lit("size = 2.165 size_unit = world z = -10", "render_mode = billboard"), 36);
}

TEST(ParticlePictures, BlendSortAndHide) {
    const std::string red = speck("ParticleEmitter3D", "#ff0000", "size = 20 z = 1");
    EXPECT_EQ(Stage(red + speck("ParticleEmitter3D", "#00ff00", "size = 20")).hue(0, 0), "r");
    EXPECT_EQ(Stage(red + flat("Card", "#0000ff", "position = (0, 0, 2)")).hue(0, 0), "b");
    const Stage added(red + speck("ParticleEmitter3D", "#00ff00", "size = 60 z = 2 blend = add"));
    EXPECT_EQ(added.hue(0, 0), "rg");
    EXPECT_EQ(added.hue(1.8f, 0), "g");
    EXPECT_EQ(Stage(speck("ParticleEmitter3D", "#ff0000", "size = 20 emissive = (0, 0, 1)")).hue(0, 0), "rb");
}

TEST(ParticlePictures, FlipbooksPlayInBothDimensions) {
    constexpr std::string_view book = "texture = \"four.png\" columns = 2 rows = 2";
    Stage stage(speck("ParticleEmitter3D", "#ffffff", formatted("size = 16 {}", book)), Sheet::images());
    Sheet sheet({4, 2}, speck("ParticleEmitter2D", "#ffffff", formatted("size = 2 x = 1 {}", book),
                              "rotation_deg = 180 scale = (3, 3)"));
    for (const auto& [hue, letters] :
         {std::pair("r", "rr.. rr.."), {"g", "gg.. gg.."}, {"b", "bb.. bb.."}, {"rg", "yy.. yy.."}}) {
        EXPECT_EQ(stage.hue(0, 0), hue);
        EXPECT_EQ(sheet.letters(), letters);
        stage.draw(0.26);
        sheet.step(0.26);
    }
}

TEST(ParticlePictures, PixelsAreThoseOfTheirSubView) {
    std::string dot = speck("ParticleEmitter2D", "#ffffff", "size = 2 texture = \"white.png\"");
    dot.insert(dot.find(']') + 1, " parent = @View");
    EXPECT_EQ(
        Sheet({4, 4}, keyed("View", "SubView2D", "size = (4, 4) resolution = (4, 4) view_2d_zoom = 5") + dot).letters(),
        ".... .ww. .ww. ....");
}

/// Seen from above.
Stage lagoon(std::string_view fields, std::string_view more = "") {
    return Stage(
        keyed("Sea", "WaterBody3D",
              formatted(
                  "shape = {{ type = cube size = (10, 9, 7) }} shallow_color = (0, 1, 0, 1) deep_color = (0, 0, 1, 1) "
                  "shallow_depth = 3 {}",
                  fields)) +
            node("AmbientLight3D", "") + node("RayLight3D", "rotation_deg = (-70, 20, 0) cast_shadows = false") +
            mesh("Bank", "__cube__", "color = (1, 0, 0)",
                 "scale = (8, 0.2, 9) position = (-2, -1.5, 0) rotation_deg = (0, 0, -35)") +
            std::string(more),
        {}, "projection = orthographic orthographic_size = 8 position = (0, 10, 0) rotation_deg = (-90, 0, 0)");
}

TEST(WaterPictures, DeepenFromTheShoreWithinTheirShape) {
    const Stage stage = lagoon("wave_scale = 0");
    EXPECT_EQ(stage.hue(5.5f, 0), "");
    EXPECT_EQ(stage.hue(4, 0), "b");
    EXPECT_GT(stage.at(-2, 0)[1], stage.at(4, 0)[1] + 30);
    EXPECT_GT(stage.at(-4.8f, 0)[0], 2 * stage.at(-4.8f, 0)[2]);
    EXPECT_EQ(lagoon("shape = { type = cylinder radius = 4 half_height = 4 }").hue(3.5f, 3.3f), "");
}

TEST(WaterPictures, ShowWhatIsTranslucentUnderThemTheLessTheDeeper) {
    const auto red_at = [](std::string_view height) {
        const std::string fields = formatted("position = (4, {}, 2)", height);
        const Stage stage = lagoon(
            "wave_scale = 0", speck("ParticleEmitter3D", "#ff0000", "size = 12", fields) +
                                  mesh("Glass", "__cube__", "type = unlit color = (1, 0, 0, 0.9) alpha_mode = blend",
                                       formatted("position = (4, {}, -2) scale = (1, 0.1, 1)", height)));
        return std::pair(stage.at(4, -2)[0], stage.at(4, 2)[0]);
    };
    const auto near = red_at("-0.3"), deep = red_at("-3");
    EXPECT_GT(std::min(near.first, near.second), std::max(deep.first, deep.second) + 60);
}

constexpr std::array look_fields{"transparency",
                                 "reflectivity",
                                 "roughness",
                                 "fresnel_power",
                                 "normal_strength",
                                 "ripple_scale",
                                 "foam_strength",
                                 "foam_amount",
                                 "crest_foam_threshold",
                                 "caustic_strength",
                                 "refraction_strength",
                                 "scattering_strength",
                                 "distance_fog_strength",
                                 "sky_bias",
                                 "shallow_depth",
                                 "coast_foam_strength",
                                 "coast_foam_width",
                                 "coast_cutoff_softness",
                                 "coast_wave_reflection",
                                 "coast_wave_damping",
                                 "coast_edge_noise",
                                 "wave_scale",
                                 "wave_length"};
constexpr std::string_view lively =
    "idle = chop wave_length = 5 foam_amount = 0.6 crest_foam_threshold = 0.4 caustic_strength = 0.3";

void expect_every_field_to_show(const Game& game, const std::function<Image()>& drawn) {
    const Image first = drawn();
    for (const char* field : look_fields) {
        const Value old = game.world.get(game["Sea"], field).value();
        game.set("Sea", field, 1);
        EXPECT_NE(drawn().pixels, first.pixels) << field;
        game.set("Sea", field, old);
    }
    game.set("Sea", "debug", true);
    EXPECT_NE(drawn().pixels, first.pixels);
}

TEST(WaterPictures, EveryFieldShowsInBothDimensions) {
    Stage stage = lagoon(lively);
    expect_every_field_to_show(stage, [&] { return stage.draw(), stage.picture; });
    Sheet sheet({96, 64},
                keyed("Sea", "WaterBody2D",
                      formatted("shape = {{ type = quad width = 7 height = 3 }} wave_scale = 0.8 {}", lively)) +
                    node("Camera2D", "active = true zoom = 12"));
    expect_every_field_to_show(sheet, [&] { return sheet.draw(); });
}

TEST(WaterPictures, TheSurfaceThatIsDrawnIsTheOneThatBodiesFeel) {
    Sheet sheet({96, 64},
                keyed("Sea", "WaterBody2D",
                      "shape = { type = quad width = 20 height = 4 } position = (0, -2) idle = storm wave_length = 14 "
                      "normal_strength = 0 coast_foam_width = 0") +
                    node("Camera2D", "active = true zoom = 10"));
    sheet.step(0.05, 7);
    const Image picture = sheet.draw();
    for (std::uint32_t x = 2; x < 96; x += 7) {
        std::uint32_t top = 0;
        while (top < 63 && picture.at(x, top)[2] < 60) ++top;
        const Vec2 place{(static_cast<float>(x) - 47.5f) / 10, 0};
        EXPECT_NEAR(32.0 - top, 10 * water_height(sheet.world, sheet["Sea"], place).value().value_or(99), 1.1) << x;
    }
}

TEST(WaterPictures, WakesShowAndTheEyeCanDive) {
    Stage calm = lagoon("wave_scale = 0"),
          stirred =
              lagoon("wave_scale = 0", node("PhysicsForceEmitter3D", "position = (3, 0, 0) radius = 3 strength = 9"));
    for (Stage* stage : {&calm, &stirred}) stage->step(0.05, 4), stage->draw();
    EXPECT_GT(stirred.at(3, 0)[0], calm.at(3, 0)[0] + 60);
    EXPECT_THAT(stirred.passes(), Contains("wakes"));

    const Stage diving(
        node("WaterBody3D", "position = (0, 9, 0) deep_color = (0, 0, 1, 1) shallow_color = (0, 0, 1, 1)") +
            node("AmbientLight3D", "") + flat("Far", "#ff0000", "position = (0, 0, -200) scale = (300, 9, 1)") +
            flat("Near", "#ff0000", "position = (0.5, 0, 9) scale = (0.2, 0.2, 1)"),
        {}, "");
    EXPECT_EQ(diving.hue(0, 0), "b");
    EXPECT_GT(diving.at(3.4f, 0)[0], 150);
}

}  // namespace
}  // namespace osier::testing
