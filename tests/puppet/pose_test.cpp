#include "osier/core/simd.hpp"
#include "support/allocations.hpp"
#include "support/matchers.hpp"
#include "support/puppets.hpp"

namespace osier::puppet {
namespace {

using osier::testing::add_part, osier::testing::grid_mesh, osier::testing::rig_of;
using ::testing::ElementsAre;

MATCHER_P2(IsNear, x, y, "") { return std::abs(arg.x - x) < 2e-3f && std::abs(arg.y - y) < 2e-3f; }

/// A model to build, and then to play.
class Posing : public ::testing::Test {
protected:
    Parameter& bind(std::string name, const Node& node, Channel channel, std::vector<float> values,
                    Interpolation how = Interpolation::linear) {
        Parameter& parameter = model.add_parameter(std::move(name));
        parameter.bindings.emplace_back(node.uuid, channel, how, std::move(values));
        return parameter;
    }
    /// At 1 it moves the top right corner of a mesh of four vertices.
    Parameter& bind_corner(std::string name, const Node& node, Vec2 by) {
        std::vector<float> values(16);
        values[10] = by.x;
        values[11] = by.y;
        return bind(std::move(name), node, Channel::deform, values);
    }

    void start() {
        state = State(rig_of(std::move(model)));
        pose = std::make_unique<Pose>(state);
    }
    void set(const char* name, float x, float y = 0) {
        state.set_parameter(find_parameter(*state.rig, name).value(), {x, y});
    }
    void update(int frames = 1, double dt = 1.0 / 60) {
        for (int frame = 0; frame < frames; ++frame) pose->update(state, dt);
    }
    std::uint32_t index(const char* name) const { return find_node(*state.rig, name).value(); }
    Vec2 vertex(const char* name, std::size_t which) { return pose->vertices(index(name))[which]; }
    Vec2 origin(const char* name) {
        return {pose->matrix(index(name)).origin().x, pose->matrix(index(name)).origin().y};
    }
    /// Each layer's opacity, in percent, which tests use to tell them apart.
    std::vector<int> layers() {
        std::vector<int> marks;
        for (const auto& layer : pose->picture().layers)
            marks.push_back(static_cast<int>(std::lround(layer.opacity * 100)));
        return marks;
    }

    Puppet model;
    Node& root = model.root();
    State state;
    std::unique_ptr<Pose> pose;
};

TEST_F(Posing, InheritsTransformsAndForeshortens) {
    Node& arm = model.add<Node>(root, "Arm");
    arm.transform = {{100, 0, 0}, {0, 0, pi / 2}, {2, 1}};
    Part& hand = add_part(model, arm, "Hand");
    hand.transform = {{10, 0, 0}, {0, pi / 3, 0}};
    hand.mesh.origin = {-10, -10};
    add_part(model, arm, "Locked").lock_to_root = true;
    root.transform.translation.y = 7;
    bind("Slide", root, Channel::translation_x, {0, 50});
    start();
    set("Slide", 1);
    update();
    EXPECT_THAT(vertex("Hand", 0), IsNear(150, 27));
    EXPECT_THAT(vertex("Hand", 3), IsNear(130, 47));
    EXPECT_THAT(origin("Locked"), IsNear(0, 7));
}

TEST_F(Posing, InterpolatesOverUnevenAxesAndClamps) {
    for (const auto& [name, how] : {std::pair("Nearest", Interpolation::nearest),
                                    {"Linear", Interpolation::linear},
                                    {"Cubic", Interpolation::cubic}}) {
        Parameter& parameter = bind(name, model.add<Node>(root, name), Channel::translation_x, {0, 16, 64}, how);
        parameter.axis_points[0] = {0, 0.2f, 1};
        parameter.max.x = 10;
    }
    Parameter& both = bind("Both", model.add<Node>(root, "Both"), Channel::translation_y, {0, 10, 100, 1000});
    both.is_vec2 = true;
    both.axis_points[1] = {0, 1};
    start();
    for (const char* name : {"Nearest", "Linear", "Cubic"}) set(name, 6.4f);
    set("Both", 0.5f, 0.25f);
    update();
    EXPECT_THAT(origin("Nearest"), IsNear(64, 0));
    EXPECT_THAT(origin("Linear"), IsNear(42.4f, 0));
    EXPECT_THAT(origin("Cubic"), IsNear(43.885f, 0));
    EXPECT_THAT(origin("Both"), IsNear(0, 163.75f));
    set("Linear", 99);
    set("Cubic", -99);
    update();
    EXPECT_THAT(origin("Linear"), IsNear(64, 0));
    EXPECT_THAT(origin("Cubic"), IsNear(0, 0));
}

TEST_F(Posing, AddsOffsetsAndMultipliesFactors) {
    Part& part = add_part(model, root, "A");
    part.opacity = 0.8f;
    part.screen_tint.x = 0.5f;
    for (const char* name : {"P", "Q"}) {
        std::vector<Binding>& bindings = bind_corner(name, part, {3, 4}).bindings;
        bindings.push_back({part.uuid, Channel::opacity, Interpolation::linear, {1, 0.5f}});
        bindings.push_back({part.uuid, Channel::screen_tint_r, Interpolation::linear, {0, 0.4f}});
        bindings.push_back({part.uuid, Channel::scale_x, Interpolation::linear, {1, 2}});
    }
    start();
    set("P", 1);
    set("Q", 1);
    update();
    EXPECT_THAT(vertex("A", 1), IsNear(64, -2));
    EXPECT_THAT(layers(), ElementsAre(20));
    EXPECT_EQ(pose->picture().layers[0].screen_tint.x, 1);
    EXPECT_EQ(pose->picture().bounds, (Rect{{-40, -10}, {64, 10}}));
}

TEST_F(Posing, SortsFromTheLargestZAndKeepsTies) {
    auto& group = model.add<Composite>(root, "Group");
    std::tie(group.opacity, group.zsort) = std::pair(0.5f, -1.0f);
    for (const int mark : {1, 2, 3, 4, 5}) {
        Part& part = add_part(model, mark < 4 ? root : group, std::to_string(mark));
        part.opacity = static_cast<float>(mark) / 100;
        part.zsort = mark == 5 ? 9 : 0;
        part.enabled = mark != 3;
        if (mark == 2) bind("Back", part, Channel::zsort, {0, 1});
    }
    start();
    EXPECT_THAT(layers(), ElementsAre(1, 2, 50, 5, 4));
    EXPECT_EQ(pose->picture().layers[2].members, 2);
    for (const float back : {1.0f, 0.0f}) {
        set("Back", back);
        update();
        EXPECT_THAT(layers(), ElementsAre(2, 1, 50, 5, 4));
    }
    state.enabled[index("Group")] = 0;
    update();
    EXPECT_THAT(layers(), ElementsAre(2, 1));
}

TEST_F(Posing, TheFirstTiesKeepTheStoredOrder) {
    add_part(model, root, "Front").opacity = 0.01f;
    Part& back = add_part(model, root, "Back");
    std::tie(back.opacity, back.zsort) = std::pair(0.02f, 1.0f);
    bind("Level", back, Channel::zsort, {-1, 0});
    start();
    EXPECT_THAT(layers(), ElementsAre(2, 1));
}

TEST_F(Posing, MasksNameTheirSourcesTriangles) {
    Part &owner = add_part(model, root, "Owner"), &hidden = add_part(model, root, "Hidden");
    auto& mask = model.add<Mask>(root, "Mask");
    mask.mesh = grid_mesh(4);
    std::tie(hidden.enabled, hidden.mask_threshold) = std::pair(false, 0.25f);
    owner.masks = {{hidden.uuid}, {12'345}, {mask.uuid, true}};
    bind_corner("Ignored", mask, {5, 5}).defaults.x = 1;
    bind_corner("Pull", hidden, {5, 5}).defaults.x = 1;
    start();
    const draw::Puppet& picture = pose->picture();
    ASSERT_EQ(picture.layers.at(0).mask_count, 2);
    const auto second_corner = [&](std::size_t at) {
        return picture.vertices[picture.art->indices[picture.masks[at].triangles.first_index + 1]];
    };
    EXPECT_THAT(second_corner(0), IsNear(15, -5));
    EXPECT_THAT(second_corner(1), IsNear(2, -2));
    EXPECT_EQ(std::tuple(picture.masks[0].threshold, picture.masks[1].dodges, picture.masks[1].triangles.texture),
              std::tuple(0.25f, true, draw::Puppet::no_texture));
}

/// The cage is 200 wide, or too large for a table; its top right corner moves by a tenth of that.
class Warping : public Posing, public ::testing::WithParamInterface<float> {};
INSTANTIATE_TEST_SUITE_P(Sizes, Warping, ::testing::Values(1.0f, 100.0f));

TEST_P(Warping, MovesMeshesAndNodesByTheirTriangle) {
    const float unit = GetParam();
    for (const bool is_dynamic : {false, true}) {
        const std::string tag = is_dynamic ? "Dynamic" : "Static";
        auto& group = model.add<MeshGroup>(root, tag);
        group.mesh = grid_mesh(200 * unit);
        std::tie(group.dynamic_deformation, group.translate_children) = std::pair(is_dynamic, true);
        bind_corner(tag, group, {20 * unit, 0}).defaults.x = 1;
        Part& part = add_part(model, group, tag + "Part", 50 * unit);
        part.transform.scale = {2, 2};
        bind_corner(tag + "Pull", part, {10 * unit, 0}).defaults.x = 1;
        add_part(model, part, tag + "Outside", 400 * unit);
        Node& node = model.add<Node>(group, tag + "Node");
        node.transform.translation = {50 * unit, -50 * unit, 0};
        add_part(model, node, tag + "Rigid", 20 * unit);
    }
    start();
    const auto at = [&](const char* name, std::size_t which) { return vertex(name, which) * (1 / unit); };
    // The corner's weight is 3/4 at (50, -50) and, at (70, -50), where the second triangle begins, likewise.
    EXPECT_THAT(at("StaticPart", 1), IsNear(85, -50));
    EXPECT_THAT(at("DynamicPart", 1), IsNear(85, -50));
    EXPECT_THAT(at("StaticPart", 0), IsNear(-45, -50));
    EXPECT_THAT(at("StaticOutside", 1), IsNear(400, -400));
    EXPECT_THAT(at("StaticRigid", 0), IsNear(55, -60));
    EXPECT_THAT(at("DynamicRigid", 3), IsNear(75, -40));
    state.channels[index("StaticPart")][Channel::translation_x] = -40 * unit;
    state.channels[index("DynamicPart")][Channel::translation_x] = -40 * unit;
    update();
    // At rest the corner is at x = 10, of weight 0.55; deformed it is at 30, of weight 0.65.
    EXPECT_THAT(at("StaticPart", 1), IsNear(41, -50));
    EXPECT_THAT(at("DynamicPart", 1), IsNear(43, -50));
}

TEST_F(Posing, AFineCageTooLargeForATableFindsEveryTriangle) {
    auto& group = model.add<MeshGroup>(root, "Group");
    group.mesh = grid_mesh(6400, 129);
    std::vector<float> values;
    for (const Vec2 corner : group.mesh.vertices) values.append_range(std::array{std::abs(corner.y) / 10, 0.0f});
    values.resize(2 * values.size());
    bind("Bend", group, Channel::deform, values);
    const std::vector<Vec2> rest = add_part(model, group, "Part", 6144, 129).mesh.vertices;
    start();
    for (const auto [from, to] : std::views::zip(rest, pose->vertices(index("Part"))))
        ASSERT_THAT(to, IsNear(from.x + std::abs(from.y) / 10, from.y));
}

TEST_F(Posing, AStaticGroupWarpsTheCageInsideIt) {
    auto& outer = model.add<MeshGroup>(root, "Outer");
    auto& inner = model.add<MeshGroup>(outer, "Inner");
    outer.mesh = grid_mesh(200);
    inner.mesh = grid_mesh(100);
    add_part(model, inner, "Part", 50);
    bind_corner("Pull", outer, {20, 0}).defaults.x = 1;
    start();
    EXPECT_THAT(vertex("Part", 1), IsNear(37.5f, -25));
}

TEST_F(Posing, ACompositeIsCarriedOrPassesTheWarpOnButNotBoth) {
    auto& group = model.add<MeshGroup>(root, "Group");
    group.mesh = grid_mesh(200);
    group.translate_children = true;
    bind_corner("Pull", group, {20, 0}).defaults.x = 1;
    for (const std::string name : {"Carried", "Passing"}) {
        auto& composite = model.add<Composite>(group, name);
        composite.propagate_meshgroup = name == "Passing";
        composite.transform.translation = {40, -50, 0};
        add_part(model, composite, name + "Part");
    }
    start();
    EXPECT_THAT(origin("Carried"), IsNear(54, -50));
    EXPECT_THAT(vertex("CarriedPart", 1), IsNear(64, -60));
    EXPECT_THAT(origin("Passing"), IsNear(40, -50));
    EXPECT_THAT(vertex("PassingPart", 1), IsNear(65, -60));
}

TEST_F(Posing, PushesMergeAsTheirModesSay) {
    const std::array modes{Merge::forced, Merge::additive, Merge::multiplicative, Merge::passthrough};
    Animation& animation = model.animations.emplace_back("Push", 0.1f, 10);
    for (const Merge merge : modes) {
        const std::string name = std::to_string(std::to_underlying(merge));
        Parameter& parameter = bind("P" + name, model.add<Node>(root, "N" + name), Channel::translation_x, {0, 100});
        std::tie(parameter.defaults.x, parameter.merge) = std::pair(0.4f, Merge::multiplicative);
        for (const float value : {0.1f, 0.3f})
            animation.lanes.push_back({parameter.uuid, 0, Interpolation::linear, merge, {{0, value}}});
    }
    start();
    const auto places = [&] { return std::vector{origin("N0").x, origin("N1").x, origin("N2").x, origin("N4").x}; };
    state.set_play({.is_last = true});
    update();
    EXPECT_THAT(places(), ::testing::Pointwise(::testing::FloatNear(1e-3f), {30, 80, 8, 8}));
    update();
    EXPECT_THAT(places(), ::testing::Pointwise(::testing::FloatNear(1e-3f), {30, 40, 40, 40}));
    EXPECT_TRUE(state.is_at_rest());
}

TEST_F(Posing, LanesInterpolate) {
    using enum Interpolation;
    Animation& animation = model.animations.emplace_back("Curves", 0.1f, 40);
    for (const Interpolation how : {nearest, stepped, linear, cubic, bezier})
        animation.lanes.push_back(
            {model.add_parameter("P").uuid, 0, how, Merge::forced, {{0, 0}, {10, 16}, {20, 64, 0}, {30, 0}}});
    start();
    const auto values_at = [&](float frame) {
        state.set_play({.frame = frame});
        update();
        return state.values | std::views::transform(&Vec2::x) | std::ranges::to<std::vector>();
    };
    EXPECT_THAT(values_at(17.5f),
                ::testing::Pointwise(::testing::FloatNear(1e-3f), {64.0f, 16.0f, 52.0f, 59.125f, 56.5f}));
    EXPECT_THAT(values_at(35), ::testing::Each(0));
}

TEST_F(Posing, ASineWithARangeKeepsMoving) {
    bind("Breath", model.add<Node>(root, "Chest"), Channel::translation_y, {0, 100});
    model.automation.push_back({.targets = {{"Breath", 0, {0.2f, 0.6f}}}, .speed = pi});
    start();
    update(1, 0.5);
    EXPECT_THAT(origin("Chest"), IsNear(0, 60));
    update(1, 1);
    EXPECT_THAT(origin("Chest"), IsNear(0, 20));
    EXPECT_FALSE(state.is_at_rest());
}

TEST_F(Posing, APendulumSwingsAtItsPeriodAndComesToRest) {
    for (const auto kind : {SimplePhysics::Model::pendulum, SimplePhysics::Model::spring_pendulum}) {
        auto& physics = model.add<SimplePhysics>(root, "Hair");
        physics.transform.translation = {30, 40, 0};
        std::tie(physics.model, physics.length, physics.angle_damping) = std::tuple(kind, 980.0f, 0.05f);
        physics.parameter = model.add_parameter("Swing").uuid;
    }
    bind("Step", root, Channel::translation_x, {0, 9.8f});
    start();
    update(30);
    EXPECT_TRUE(state.is_at_rest());
    EXPECT_THAT(state.values, ElementsAre(IsNear(0, 1), IsNear(0, 1), IsNear(0, 0)));

    set("Step", 1);
    const double half_period = std::numbers::pi * std::sqrt(0.1 / (1 - 0.05 * 0.05)),
                 kept = std::exp(-0.05 * std::sqrt(10) * half_period);
    update(1, half_period);
    EXPECT_NEAR(state.values[0].x * pi, -0.01 * kept, 2e-5);
    EXPECT_LT(state.values[1].x, 0);
    EXPECT_FALSE(state.is_at_rest());
    update(100, 1);
    EXPECT_TRUE(state.is_at_rest());
}

TEST_F(Posing, PhysicsMapsItsOutput) {
    using enum SimplePhysics::MapMode;
    for (const auto mode : {angle_length, xy, length_angle, yx}) {
        auto& physics = model.add<SimplePhysics>(root);
        std::tie(physics.map_mode, physics.output_scale) = std::pair(mode, Vec2{2, 1});
        physics.parameter = model.add_parameter("Out").uuid;
    }
    bind("Step", root, Channel::translation_x, {0, 100}).defaults.x = 1;
    start();
    update(1, 0);
    EXPECT_THAT(std::span(state.values).first(4),
                ElementsAre(IsNear(0.5f, 1), IsNear(-1.4142f, 0.2929f), IsNear(2, 0.25f), IsNear(0.5858f, -0.7071f)));
}

TEST_F(Posing, AParameterAppliesForEachDriverAndOnceWithoutPhysics) {
    const Part& part = add_part(model, root, "Part");
    Parameter& swing = bind_corner("Swing", part, {3, 0});
    swing.bindings.push_back({part.uuid, Channel::translation_y, Interpolation::linear, {0, 20}});
    for (int driver = 0; driver < 2; ++driver) {
        auto& physics = model.add<SimplePhysics>(root);
        std::tie(physics.parameter, physics.map_mode) = std::pair(swing.uuid, SimplePhysics::MapMode::length_angle);
    }
    start();
    update();
    EXPECT_THAT(vertex("Part", 1), IsNear(16, 30));
    state.has_physics = false;
    update();
    EXPECT_THAT(vertex("Part", 1), IsNear(13, 10));
}

TEST_F(Posing, PhysicsDrivesALimitedNumberOfBindings) {
    Parameter& swing = bind("Swing", root, Channel::zsort, {0, 1});
    swing.bindings.resize(1024, Binding(swing.bindings[0]));
    for (int driver = 0; driver < 1024; ++driver) model.add<SimplePhysics>(root).parameter = swing.uuid;
    EXPECT_TRUE(model.check());
    model.add<SimplePhysics>(root, "Last").parameter = swing.uuid;
    EXPECT_THAT(model.check().error().message, ::testing::ContainsRegex("Last.*over 1048576 bindings"));
}

TEST_F(Posing, TheWholePuppetsMotionSwingsNoLocalPendulum) {
    for (const bool is_local : {false, true}) {
        auto& physics = model.add<SimplePhysics>(root);
        std::tie(physics.parameter, physics.local_only) = std::pair(model.add_parameter("Swing").uuid, is_local);
    }
    start();
    pose->swing(state, Transform{{-100, 0, 0}}.matrix(), 1);
    update(1, 0);
    EXPECT_THAT(state.values, ElementsAre(IsNear(0.25f, 1), IsNear(0, 1)));
}

TEST_F(Posing, APathDeformCarriesVerticesWithItsJoints) {
    Part& tail = add_part(model, root, "Tail");
    tail.transform = {{10, 0, 0}, {}, {2, 2}};
    auto& path = model.add<PathDeform>(root, "Path");
    path.joints = {{-10, 0}, {30, 0}};
    path.bindings = {{tail.uuid, {{0}, {3}}}};
    start();
    EXPECT_THAT(vertex("Tail", 3), IsNear(30, 20));
    state.joints_of(index("Path"))[1] = {-10, 40};
    update();
    EXPECT_THAT(vertex("Tail", 0), IsNear(10, 0));
    EXPECT_THAT(vertex("Tail", 3), IsNear(-30, 40));
    EXPECT_THAT(vertex("Tail", 1), IsNear(30, -20));
}

TEST_F(Posing, StaysFiniteWhenScaledToNothing) {
    auto& group = model.add<MeshGroup>(root, "Group");
    group.mesh = grid_mesh(100);
    add_part(model, group, "Part");
    auto& physics = model.add<SimplePhysics>(group);
    physics.length = 0;
    physics.parameter = bind_corner("Pull", group, {9, 9}).uuid;
    root.transform.scale = {};
    start();
    update(3);
    EXPECT_THAT(vertex("Part", 2), IsNear(0, 0));
}

TEST(PuppetKernels, AgreeWithTheirScalarTwinAndAllocateNothing) {
    const auto rig = rig_of(osier::testing::busy_puppet());
    for_each_simd_target([&](std::string_view target) {
        State state(rig), twin_state(rig);
        Pose pose(state), twin(twin_state, Pose::Kernels::scalar);
        std::size_t apart = 0;
        const auto play = [&] {
            for (int frame = 0; frame < 4; ++frame) {
                for (std::uint32_t i = 0; i < state.values.size(); ++i)
                    state.values[i] = twin_state.values[i] = {std::sin(static_cast<float>(i * 7 + frame)),
                                                              std::cos(static_cast<float>(i + frame))};
                pose.update(state, 0.02);
                twin.update(twin_state, 0.02);
                for (const auto [a, b] : std::views::zip(pose.picture().vertices, twin.picture().vertices))
                    apart += dot(a - b, a - b) < 1e-5f ? 0 : 1;
            }
        };
        EXPECT_EQ(osier::testing::allocations_during(play), 0) << target;
        EXPECT_LT(apart, 3) << target;  // One may round into the next triangle.
        EXPECT_THAT(pose.picture().bounds.low, IsNear(twin.picture().bounds.low.x, twin.picture().bounds.low.y));
    });
}

}  // namespace
}  // namespace osier::puppet
