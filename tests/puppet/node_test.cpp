#include "osier/puppet/nodes.hpp"
#include "support/allocations.hpp"
#include "support/puppets.hpp"
#include "support/scripted.hpp"

namespace osier::testing {
namespace {

/// `Turn`, of two axes, moves `Head` by 100 pixels along each. `Open` pulls a corner of `Lip`, and `Swing` is driven.
/// `Nod` takes Turn's y from 0 to 1 over a second, and has its loop from 0.2 to 0.6. `Gasp` adds a half to `Open`.
std::string doll_file(float reach = 100) {
    using namespace puppet;
    using puppet::Channel, puppet::Interpolation;
    Puppet model;
    auto& head = model.add<puppet::Node>(model.root(), "Head");
    const Part& lip = add_part(model, head, "Lip");
    auto& path = model.add<PathDeform>(head, "Path");
    path.joints = {{}, {10, 0}};
    Parameter& turn = model.add_parameter("Head:: Turn");
    turn.uuid = 7;
    turn.is_vec2 = true;
    turn.axis_points[1] = {0, 1};
    turn.bindings = {{head.uuid, Channel::translation_x, Interpolation::linear, {0, 0, reach, reach}},
                     {head.uuid, Channel::translation_y, Interpolation::linear, {0, reach, 0, reach}}};
    Parameter& open = model.add_parameter("Open");
    open.bindings = {{lip.uuid, Channel::deform, Interpolation::linear, std::vector<float>(16)}};
    open.bindings[0].values.back() = 40;
    model.animations = {
        {"Nod", 0.1f, 11, 2, 6, {{7, 1, Interpolation::linear, Merge::forced, {{0, 0}, {10, 1}}}}},
        {"Gasp", 0.1f, 11, -1, -1, {{open.uuid, 0, Interpolation::linear, Merge::additive, {{0, 0.5f}}}}}};
    model.add<SimplePhysics>(head, "Hair").parameter = model.add_parameter("Swing").uuid;
    return save(model).value();
}

struct Doll : Scripted {
    explicit Doll(std::string_view body = "", std::string_view fields = "", std::string_view nodes = "",
                  FileMap files = {})
        : Scripted(formatted("local doll = Scene.find('Doll') {}", body),
                   formatted("[Doll] [Puppet2D] puppet = \"d.inp\" {} [/Puppet2D] [/Doll]\n{}", fields, nodes),
                   (files.emplace("d.inp", doll_file()), std::move(files))) {}

    [[nodiscard]] Vec3 head() const { return puppet::part_matrix(world, (*this)["Doll"], "Head").value().origin(); }
    [[nodiscard]] float lip() const { return puppet::pose_of(world, (*this)["Doll"])->vertices(2)[3].y + head().y; }
    [[nodiscard]] Vec2 param(const char* name) const { return puppet::parameter(world, (*this)["Doll"], name).value(); }
    [[nodiscard]] const draw::Puppet& drawn() const { return *draw_list(world).puppets.find(0); }
};

TEST(Puppets, TakeParametersFromScenesScriptsAndTweens) {
    Doll game(
        R"(doll:setParam(7, 0.5) print(doll:getParam("Head:: Turn"), doll:listParams()[1].axes, doll:listParts()[3].type)
        Tween.to(doll, "param[Open]", 1, 1) Tween.to(doll, 'param["Head:: Turn"].y', 1, 1))",
        R"(position = (0, 1000) params = { "Head:: Turn" = (0, 0.2) })");
    EXPECT_THAT(game.head(), IsAt(50, 980, 0));
    game.step(0.25, 2);
    EXPECT_THAT(game.head(), IsAt(50, 940, 0));
    EXPECT_NEAR(game.drawn().bounds.high.y, 90, 1e-3);
    EXPECT_THAT(game.printed(), ElementsAre("(0.5, 0.2)\t2\tPart"));
    EXPECT_THAT(game.problems(), IsEmpty());
}

TEST(Puppets, AreCreatedWithTheirParameters) {
    Doll game(R"(local made = Scene.create("Puppet2D", nil, { params = { Open = 0.5 }, puppet = "res://d.inp",
        parts = { Lip = { opacity = 0.25 } } }) print(made:get("param[Open]"), made:get("part[Lip].opacity")))");
    EXPECT_THAT(game.printed(), ElementsAre("0.5\t0.25"));
}

TEST(Puppets, AreKeyedInClips) {
    Doll game(
        "", "",
        R"([Player] [AnimationPlayer] animation = "c.panim" bindings = { D = @Doll } [/AnimationPlayer] [/Player])",
        {{"c.panim",
          clip("D = Puppet2D", {{"0", "@D { param[Head:: Turn] = (0, 0) param[Open] = 0 part[Lip].opacity = 1 }"},
                                {"10", "@D { param[Head:: Turn] = (1, 0) param[Open] = 1 part[Lip].opacity = 0 }"}})}});
    game.step(0.25);
    EXPECT_THAT(game.problems(), IsEmpty());
    EXPECT_THAT(game.head(), IsAt(25, 0, 0));
    EXPECT_NEAR(game.lip(), 20, 1e-3);
    EXPECT_EQ(game.drawn().layers.at(0).opacity, 0.75f);
}

TEST(Puppets, PartsAreChangedForOneInstance) {
    Doll game(R"(doll:set("part[Path].joint_1", {0, 10}) doll:set("part[Head].position.x", 5))",
              "parts = { Lip = { enabled = false } }", R"([Twin] [Puppet2D] puppet = "d.inp" [/Puppet2D] [/Twin])");
    game.step(0.1);
    EXPECT_EQ(game.field("Doll", "parts"),
              "{ Head = { position = (5, 0) }, Lip = { enabled = false }, Path = { joint_1 = (0, 10) } }");
    EXPECT_THAT(game.drawn().layers, IsEmpty());
    const draw::Puppet& twin = *draw_list(game.world).puppets.find(1);
    EXPECT_EQ(twin.layers.size(), 1);
    EXPECT_EQ(twin.art, game.drawn().art);
    const NodeId copy = game.world.clone(game["Doll"], World::root()).value();
    EXPECT_EQ(text::print(game.world.get(copy, "parts").value()), game.field("Doll", "parts"));
}

TEST(Puppets, ExplainMistakes) {
    Doll game(R"(for _, call in ipairs({ function() doll:setParam("Opn", 1) end, function() me:getParam(1) end,
                    function() doll:set("part[Head].opacity", 1) end, function() Animation.play(doll, "Nod", { mask = { "a" } }) end,
                    function() Animation.play(doll, "Nodd") end }) do print(select(2, pcall(call))) end)",
              "params = { Opn = 1, Open = (1, 2) }",
              R"([Hat] parent = @Doll [PuppetAttachment2D] part = Hed [/PuppetAttachment2D] [/Hat])");
    EXPECT_THAT(game.printed(),
                ElementsAre(HasSubstr("did you mean 'Open'"), HasSubstr("is no Puppet2D"),
                            HasSubstr("has no 'opacity'"), HasSubstr("'mask'"), HasSubstr("did you mean 'Nod'")));
    EXPECT_THAT(game.problems(),
                ElementsAre(AllOf(HasSubstr("main.scn:2:"), HasSubstr("did you mean 'Open'")), HasSubstr("main.scn:2:"),
                            AllOf(HasSubstr("main.scn:3:"), HasSubstr("did you mean 'Head'"))));
}

TEST(Puppets, AnAnimationPushesNothingBeforeItAdvancesAndHoldsItsEnd) {
    Doll game(R"(doll:setParam(7, 0, 0.9) print(table.concat(Animation.clips(doll), " "))
        Sequence.new():animation(doll, "Nod"):call(function() print(osier.frame()) end):play())");
    EXPECT_THAT(game.head(), IsAt(0, -90, 0));
    game.step(0.1, 3);
    EXPECT_THAT(game.head(), IsAt(0, -30, 0));
    game.step(0.1, 12);
    EXPECT_THAT(game.head(), IsAt(0, -100, 0));
    EXPECT_THAT(game.printed(), ElementsAre("Gasp Nod", "10"));
}

TEST(Puppets, ALoopKeepsBetweenItsLeadsAndStopsGently) {
    Doll game(R"(local nod = Animation.play(doll, "Nod", { loop = true, weight = 0.5 })
        Timer.after(1.25, function() nod:loop(false) end))");
    game.step(0.25, 5);
    EXPECT_NEAR(game.param("Head:: Turn").y, 0.45 / 2, 1e-5);
    game.step(0.25);
    EXPECT_NEAR(game.param("Head:: Turn").y, 0.7 / 2, 1e-5);
}

TEST(Puppets, APausedAnimationKeepsAddingAndACancelledOneStops) {
    Doll game(
        R"(local gasp = Animation.play(doll, "Gasp", { blendIn = 0.2 }) Timer.after(0.3, gasp.pause) Timer.after(0.6, gasp.cancel))");
    game.step(0.1);
    EXPECT_NEAR(game.lip(), 20, 1e-3);
    game.step(0.1, 4);
    EXPECT_NEAR(game.lip(), 30, 1e-3);
    game.step(0.1, 2);
    EXPECT_NEAR(game.lip(), 10, 1e-3);
}

TEST(Puppets, BlendBetweenAnimations) {
    Doll game(R"(Animation.blend(doll, "Gasp", "Nod", { duration = 0.4 }))");
    game.step(0.1, 2);
    EXPECT_THAT(game.head(), IsAt(0, -10, 0));
    EXPECT_NEAR(game.lip(), 30, 1e-3);
    game.step(0.1, 3);
    EXPECT_THAT(game.head(), IsAt(0, -50, 0));
    EXPECT_NEAR(game.lip(), 10, 1e-3);
}

TEST(Puppets, AttachmentsFollowPartsAndVertices) {
    Doll game("", "scale = (2, 2) params = { Open = 1 }",
              R"([Hat] parent = @Doll [PuppetAttachment2D] part = Head [/PuppetAttachment2D] [/Hat]
        [Ring] [PuppetAttachment2D] puppet = @Doll part = "Lip" vertex = 3 [/PuppetAttachment2D] [/Ring])");
    EXPECT_THAT(game.position("Ring"), IsAt(20, -100, 0));
    game.set("Doll", "param[7]", Vec2{1, 0.5f});
    game.set("Doll", "part[Head].rotation", pi / 2);
    game.step(0.1);
    EXPECT_THAT(game.position("Hat"), IsAt(200, -100, 0));
    EXPECT_THAT(game.world.world_matrix(game["Hat"]).x_axis(), IsAt(0, -2, 0));
    game.step(1, 30);
    game.set("Doll", "position", Vec2{1000, 0});
    game.step(0.1);
    EXPECT_THAT(game.position("Ring"), IsAt(1100, -120, 0));
}

TEST(Puppets, OwnMotionSwingsThemOnlyWithInertia) {
    const auto swing_with = [](std::string_view fields) {
        Doll game("", fields);
        game.step(0.1, 5);
        game.set("Doll", "position", Vec2{20, 0});
        game.step(1e-4);
        return game.param("Swing").x * pi;
    };
    EXPECT_EQ(swing_with(""), 0);
    EXPECT_NEAR(swing_with("inertia = 1"), std::atan(0.2), 1e-3);
    EXPECT_NEAR(swing_with("inertia = 0.5 scale = (-1, 1)"), -std::atan(0.1), 1e-3);
    EXPECT_EQ(swing_with("inertia = 1 physics = false"), 0);
}

TEST(Puppets, AtRestAreNotRecomputedAndInMotionAllocateNothing) {
    Doll game(
        R"(Timer.after(2, function() Animation.play(doll, "Nod", { loop = true }) Tween.to(doll, "param[Open]", 1, 9) end))",
        "", R"([Hat] parent = @Doll [PuppetAttachment2D] part = Head [/PuppetAttachment2D] [/Hat])");
    game.step(0.1, 5);
    draw_list(game.world).puppets.take_changes([](draw::Slot) {});
    const std::uint64_t updates = puppet::updates_run(game.world);
    game.step(0.1, 10);
    EXPECT_EQ(puppet::updates_run(game.world), updates);
    draw_list(game.world).puppets.take_changes([](draw::Slot) { ADD_FAILURE() << "it was drawn again"; });
    game.step(0.1, 10);
    EXPECT_EQ(allocations_during([&] { game.step(0.1, 10); }), 0);
    EXPECT_GE(puppet::updates_run(game.world), updates + 15);
}

TEST(Puppets, KeepTheirNodesClock) {
    Doll game(R"(doll:setParam(7, 1) Clock.pause())");
    game.step(0.1, 5);
    EXPECT_THAT(game.head(), IsAt(100, 0, 0));
    EXPECT_NEAR(game.param("Swing").x, 0.25, 1e-5);
}

TEST(Puppets, GoBackWithASnapshot) {
    Doll game(
        R"(Animation.play(doll, "Gasp", { loop = true }) Tween.move(doll, {90, 0}, 1) Tween.to(doll, "param[7].x", 1, 1))",
        "inertia = 1",
        R"([Hat] [PuppetAttachment2D] puppet = @Doll part = Lip vertex = 3 [/PuppetAttachment2D] [/Hat])");
    game.step(0.05, 5);
    const World::Snapshot snapshot = game.world.snapshot();
    const float lip = game.lip();
    game.step(0.05, 20);
    const std::uint64_t hash = game.world.hash();
    game.world.restore(snapshot).value();
    EXPECT_EQ(game.lip(), lip);
    EXPECT_NE(game.world.hash(), hash);
    game.step(0.05, 20);
    EXPECT_EQ(game.world.hash(), hash);
}

TEST(Puppets, KeepWhatWasSetWhenTheFileIsReloaded) {
    Doll game(R"(doll:setParam(7, 0.5))", "",
              R"([Hat] parent = @Doll [PuppetAttachment2D] part = Head [/PuppetAttachment2D] [/Hat])");
    game.step(0.1);
    game.engine.assets().files().write("d.inp", doll_file(300)).value();
    for (int look = 0; look < 2; ++look) game.engine.reload_changes();
    game.step(0.1);
    EXPECT_THAT(game.position("Hat"), IsAt(150, 0, 0));
    game.world.destroy(game["Doll"]);
    game.step(0.1);
    EXPECT_EQ(draw_list(game.world).puppets.size(), 0);
}

TEST(Puppets, SayWhatAMissingFileCosts) {
    Doll game(R"(print(select(2, pcall(me.set, Scene.find("Lost"), "parts", { Head = { enabled = false } })))
                 Scene.find("Lost").params = {})",
              "", R"([Lost] [Puppet2D] puppet = "gone.inp" params = { Open = 1 } [/Puppet2D] [/Lost])");
    EXPECT_THAT(game.printed(), ElementsAre(HasSubstr("'Lost' has no puppet, so its 'parts' are not set")));
    EXPECT_THAT(game.problems(), ElementsAre(HasSubstr("cannot load"),
                                             AllOf(HasSubstr("main.scn:3:"), HasSubstr("'params' are not set"))));
}

}  // namespace
}  // namespace osier::testing
