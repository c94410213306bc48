#include "actions/stage.hpp"

namespace osier::testing {
namespace {

constexpr const char* props = R"([Cube] [MeshInstance3D] mesh = "__cube__" [/MeshInstance3D] [/Cube]
    [Lamp] [PointLight3D/] [/Lamp] [Flat] [Node2D/] [/Flat] [Plain] [Node/] [/Plain]
    [Eye] [Camera3D] fov = 1 [/Camera3D] [/Eye] [Plan] [Camera3D] projection = orthographic [/Camera3D] [/Plan])";

TEST(Tween, TakesAnyFieldOrPartOfOne) {
    struct Case {
        const char *node, *property;
        Value goal;
        const char *field, *halfway, *at_end;
    };
    for (const auto& [node, property, goal, field, halfway, at_end] : std::vector<Case>{
             {"A", "POSITION", List{2, 4, 6}, "position", "(1, 2, 3)", "(2, 4, 6)"},
             {"A", "position.y", 8, "position", "(0, 4, 0)", "(0, 8, 0)"},
             {"A", "scale[2]", 3, "scale", "(1, 1, 2)", "(1, 1, 3)"},
             {"A", "Size", Vec3{3, 3, 3}, "scale", "(2, 2, 2)", "(3, 3, 3)"},
             {"A", "rotation_deg.y", 720, "rotation_deg", "(0, 360, 0)", "(0, 720, 0)"},
             {"A", "Color", Vec3{0, 0.5f, 7}, "modulate", "(0.5, 0.75, 1, 1)", "(0, 0.5, 1, 1)"},
             {"A", "Color", "#000", "modulate", "(0.5, 0.5, 0.5, 1)", "(0, 0, 0, 1)"},
             {"A", "Opacity", -1, "modulate", "(1, 1, 1, 0.5)", "(1, 1, 1, 0)"},
             {"A", "visible", false, "visible", "true", "false"},
             {"Eye", "Fov", 2, "fov", "1.5", "2"},
             {"Lamp", "intensity", 4, "intensity", "2.5", "4"},
             {"Lamp", "color.g", 0, "color", "(1, 0.5, 1, 1)", "(1, 0, 1, 1)"},
             {"Cube", "skin", 5, "skin", "3", "5"},
             {"Cube", "mesh", "__cone__", "mesh", "\"res://__cube__\"", "\"res://__cone__\""},
             {"Cube", "blend_shape_weights[1]", 1, "blend_shape_weights", "[0, 0.5]", "[0, 1]"},
             {"Cube", "blend_shape_weights", List{1, 0.5}, "blend_shape_weights", "[0.5, 0.25]", "[1, 0.5]"},
             {"Cube", "surfaces[0].modulate", "#F00", "surfaces[0].modulate", "(1, 0.5, 0.5, 1)", "(1, 0, 0, 1)"},
             {"Cube", "surfaces[1].modulate.a", 0, "surfaces[1].modulate", "(1, 1, 1, 0.5)", "(1, 1, 1, 0)"},
             {"Flat", "position", Vec2{2, 4}, "position", "(1, 2)", "(2, 4)"},
             {"Flat", "Scale", Vec3{3, 5, 7}, "scale", "(2, 3)", "(3, 5)"},
             {"Flat", "rotation", 10, "rotation", "5", "10"}}) {
        SCOPED_TRACE(property);
        Stage stage(props);
        const Operation tween = stage.play(tween::to(stage[node], property, goal, 1));
        stage.step(0.25, 2);
        ASSERT_EQ(failure_of(tween), "");
        EXPECT_EQ(stage.field(node, field), halfway);
        stage.step(0.25, 2);
        EXPECT_EQ(stage.field(node, field), at_end);
        EXPECT_EQ(status_of(tween), finished);
    }
}

TEST(Tween, FailsOnABadPropertyOrValueAndSaysWhy) {
    for (const auto& [node, property, goal, why] :
         std::vector<std::tuple<const char*, const char*, Value, const char*>>{
             {"Lamp", "intensty", 1, "'intensity'"},
             {"A", "position", "far", "'position' takes"},
             {"A", "position.w", 1, "3 components"},
             {"A", "position[", 1, ".member or [index]"},
             {"A", "Opacity", Vec3{}, "takes a number"},
             {"A", "rotation", List{0, 0, 0, 0}, "isn't zero"},
             {"A", "position.x", NAN, "finite"},
             {"Cube", "surfaces[0].modulat", 1, "'modulate'"},
             {"Cube", "surfaces[99999].modulate", "#F00", "the list has"},
             {"Cube", "blend_shape_weights[-1]", 1, "the list has"},
             {"Plan", "Fov", 1, "perspective"},
             {"Plain", "Position", Vec3{}, "Position"}}) {
        Stage stage(props);
        const Operation tween = stage.play(tween::to(stage[node], property, goal, 1)).on_finished(stage.note('f'));
        stage.step(1);
        EXPECT_THAT(failure_of(tween), HasSubstr(why)) << property;
        EXPECT_EQ(std::pair(stage.log, stage.problems().size()), std::pair(std::string(), 1uz)) << property;
    }
}

TEST(Tween, OvershootsOnlyWhereTheFieldAllows) {
    Stage stage(props);
    stage.play(tween::move(stage.a, {1, 0, 0}, {1, Ease::out_back}));
    stage.play(effects::fade(stage.a, 0, {1, Ease::out_back}));
    stage.play(tween::to(stage["Lamp"], "range", 0, {1, Ease::out_back}));
    stage.step(0.25, 2);
    EXPECT_NEAR(stage.x(), 1.0877, 1e-4);
    EXPECT_EQ(stage.field("A", "Opacity") + stage.field("Lamp", "range"), "00");
}

TEST(Tween, ReadsItsStartWhenItFirstAdvancesAndTurnsTheShortWay) {
    Stage stage;
    stage.play(movement::move_by(stage.a, {2, 0, 0}, 1));
    stage.play(tween::rotate(stage.a, axis_angle({0, 1, 0}, 1.5f * pi), 1));
    stage.set("A", "position", Vec3{10, 0, 0});
    stage.step(0.5);
    EXPECT_EQ(stage.x(), 11);
    EXPECT_THAT(stage.forward(), IsAt(0.7071f, 0, -0.7071f));
}

TEST(Tween, ASpeedGivesTheDuration) {
    Stage stage;
    const Timing speed = Timing::at_speed(2, Ease::in_quad);
    for (const Action& two_seconds :
         {tween::move(stage.a, {0, 2.4f, 3.2f}, speed), tween::value(7, 3, speed, {}),
          tween::rotate(stage.a, axis_angle({1, 0, 0}, 1), Timing::at_speed(0.5)),
          movement::orbit(stage.a, {}, 2 / pi, -1, speed), effects::pulse(stage.a, {3, 1, 1}, speed)}) {
        const Operation operation = stage.play(two_seconds);
        stage.step(1.99);
        EXPECT_EQ(status_of(operation), running);
        stage.step(0.02);
        EXPECT_EQ(status_of(operation), finished);
    }
}

TEST(Tween, HandsValuesAndKeysToACallback) {
    Stage stage;
    List values, keyed;
    stage.play(tween::value(0, 16, {1, Ease::in_quad}, [&](const Value& value) { values.push_back(value); }));
    stage.play(
        tween::keys({{0, 0, Ease::in_quad}, {0.5, 4}, {1, 2}}, [&](const Value& value) { keyed.push_back(value); }));
    stage.step(0.25, 6);
    EXPECT_EQ(values, (List{1, 4, 9, 16}));
    EXPECT_EQ(keyed, (List{1, 4, 3, 2}));
}

TEST(Effects, GoThereAndBack) {
    Stage stage;
    stage.set("A", "modulate", Color{0, 0, 1, 0.5f});
    stage.play(effects::pulse(stage.a, {3, 3, 3}, 1));
    stage.play(effects::flash(stage.a, {1, 0, 0, 1}, 1));
    const auto shown = [&](double dt) {
        stage.step(dt);
        return stage.field("A", "scale.x") + stage.field("A", "modulate") + stage.field("A", "overlay");
    };
    EXPECT_EQ(shown(0.5), "2(0.5, 0, 0.5, 0.5)(1, 0, 0, 0.5)");
    EXPECT_EQ(shown(0.5), "3(1, 0, 0, 0.5)(1, 0, 0, 1)");
    EXPECT_EQ(shown(0.75), "1.5(0.25, 0, 0.75, 0.5)(1, 0, 0, 0.25)");
}

TEST(Effects, AShakeDiesAway) {
    Stage stage;
    stage.set("A", "position", Vec3{5, 0, 0});
    stage.play(effects::shake(stage.a, 2, 1));
    stage.step(0.25, 2);
    EXPECT_THAT(stage.position("A"), IsAt(5 + std::sin(18.5f), std::sin(18.5f * 1.37f), std::sin(18.5f * 0.73f)));
}

TEST(Effects, ReturnToRestThoughTheyOverlapOrAreCancelled) {
    for (const int cancelled_one : {-1, 0, 1}) {
        Stage stage(R"([Flat] [Node2D] position = (3, 4) [/Node2D] [/Flat]
            [C] [Node3D] position = (1, 2, 3) scale = (2, 2, 2) modulate = (0.5, 0.5, 0.5, 0.5) [/Node3D] [/C])");
        const NodeId c = stage["C"];
        const auto shown = [&] {
            std::string text = stage.field("Flat", "position");
            for (const char* field : {"position", "scale", "modulate", "overlay"}) text += stage.field("C", field);
            return text + stage.field("C", "self_modulate") + stage.field("B", "scale");
        };
        stage.set("B", "scale", Vec3{1, 2, 3});
        const std::string rest = shown();
        const Action all = parallel(std::array{
            effects::shake(c, 1, 1), effects::shake(stage["Flat"], 1, 1), effects::pulse(c, {5, 5, 5}, 0.5),
            effects::flash(c, {1, 1, 1, 1}, 0.5), effects::there_and_back(c, "Opacity", 1, 0.5),
            effects::there_and_back(stage.b, "scale.x", 9, 0.5), effects::there_and_back(stage.b, "scale.y", 9, 0.5)});
        std::vector<Operation> started;
        for (int i = 0; i < 2; ++i) {
            started.push_back(stage.play(all));
            stage.step(0.1, 3);
        }
        EXPECT_NE(shown(), rest);
        if (cancelled_one >= 0) started[static_cast<std::size_t>(cancelled_one)].cancel();
        stage.step(0.1, 10);
        EXPECT_EQ(shown(), rest) << cancelled_one;
    }
}

TEST(Effects, RoundAWholeNumber) {
    Stage stage(props);
    stage.play(effects::there_and_back(stage["Cube"], "skin", 5, 1));
    stage.step(0.55);
    EXPECT_EQ(stage.field("Cube", "skin"), "3");
}

TEST(Smooth, DampingDoesNotDependOnTheFrameRate) {
    smooth::Damped stepped{10, -3};
    for (int i = 0; i < 50; ++i) stepped = smooth::damp(stepped, 2, 0.5, 0.01);
    // x(t) = 2 + (8 + 29 t) exp(-4 t)
    EXPECT_NEAR(stepped.value, 2 + 22.5 * std::exp(-2), 1e-9);
    EXPECT_NEAR(stepped.velocity, (29 - 90) * std::exp(-2), 1e-9);
}

}  // namespace
}  // namespace osier::testing
