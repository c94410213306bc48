#include <random>

#include "anim/trees.hpp"
#include "support/allocations.hpp"
#include "support/gltf.hpp"

namespace osier::testing {
namespace {

/// The same keys and graph drive a node and a bone, whose local transforms must both come out right.
std::array<Transform3D, 2> outcomes(const std::string& text, const std::vector<std::array<std::string, 2>>& keys,
                                    double time = 1) {
    std::array<Transform3D, 2> found;
    for (const bool is_bone : {false, true}) {
        FileMap files{{"g.panimtree", text}, {"arm.pskel3d", arm_skeleton}};
        for (const auto& [letter, ends] : std::views::zip(std::string_view("abc"), keys)) {
            std::array<std::string, 2> written = ends;
            for (std::string& line : written)
                for (std::size_t at = 0; (at = line.find('#', at)) != std::string::npos;)
                    line.replace(at, 1, is_bone ? "bone[Upper]." : "");
            files[formatted("{}.panim", letter)] = moving(written[0], written[1], 10, "Skeleton3D");
        }
        Game game(arm + (keys.size() == 2 ? tree({"a playback = once", "b playback = once"})
                                          : tree({"a playback = once", "b playback = once", "c playback = once"})),
                  files);
        game.step(time);
        EXPECT_THAT(game.problems(), IsEmpty());
        found[is_bone] = is_bone ? bone_pose(game.world, {game["T"], 0})
                                 : Transform3D::from_matrix(game.world.world_matrix(game["T"]));
    }
    return found;
}

void expect_both(const std::array<Transform3D, 2>& found, const Transform3D& wanted, float tolerance = 3e-3f) {
    EXPECT_THAT(found[0].matrix(), IsWithin(wanted.matrix(), tolerance)) << "the node";
    EXPECT_THAT(found[1].matrix(), IsWithin(wanted.matrix(), tolerance)) << "the bone";
}

std::array<std::string, 2> held(const std::string& keys) { return {keys, keys}; }
Quat about_y(float degrees) { return from_euler_degrees({0, degrees, 0}); }

TEST(Tree, BlendNormalisesOverTheInputsThatKeyEachPart) {
    const std::vector keys{held("#position = (0, 0, 0) #scale = (3, 3, 3)"),
                           held("#position = (8, 0, 0) #rotation_deg = (0, 40, 0)"),
                           held("#position = (0, 4, 0) #rotation_deg = (0, 20, 0)")};
    expect_both(outcomes(graph("Blend", "inputs = [@A @B @C] weights = [2 1 1]"), keys),
                {{2, 1, 0}, about_y(30), {3, 3, 3}});
    expect_both(outcomes(graph("Blend", "inputs = [@A, @B, @C] weights = [-1, 0, 5]"), keys), {{0, 4, 0}, about_y(20)});
    expect_both(outcomes(graph("BlendN", "inputs = [@B, @C] weights = [0, 0]"), keys), {{8, 0, 0}, about_y(40)});
    expect_both(outcomes(graph("Blend", "inputs = [@B, @C]"), keys), {{4, 2, 0}, about_y(30)});
    // A blend space fades what one side lacks toward the rest instead.
    expect_both(outcomes(graph("BlendSpace1D", "inputs = [@A, @B] positions = [0, 4] parameter = x",
                               "[Parameters] x = 2 [/Parameters]"),
                         keys),
                {{4, 0, 0}, about_y(20), {2, 2, 2}});
}

TEST(Tree, OutsideItsMaskABlendPassesItsFirstInput) {
    const std::vector keys{held("#position = (1, 0, 0) #rotation_deg = (0, 10, 0) #scale = (2, 2, 2)"),
                           held("#position = (5, 0, 0) #rotation_deg = (0, 50, 0) #scale = (4, 4, 4)")};
    const auto masked = [&](std::string_view mask) {
        return outcomes(graph("Blend", formatted("inputs = [@A, @B] weights = [0, 1] mask = {{ {} }}", mask)), keys);
    };
    expect_both(masked("fields = [ROTATION]"), {{1, 0, 0}, about_y(50), {2, 2, 2}});
    expect_both(masked("objects = [T] fields = [position, scale]"), {{5, 0, 0}, about_y(10), {4, 4, 4}});
    EXPECT_THAT(masked("bones = [Upper]")[0].position, IsAt(1, 0, 0));
    EXPECT_THAT(masked("bones = [\"0\"]")[1].position, IsAt(5, 0, 0));
}

TEST(Tree, AMaskTakesABoneAloneOrWithThoseBelow) {
    const auto stretch = [](int length) {
        return still(formatted("bone[Upper].position = (0, {0}, 0) bone[Lower].position = (0, {0}, 0) "
                               "bone[Hand].position = (0, {0}, 0)",
                               length),
                     "Skeleton3D");
    };
    for (const auto& [bones, height] :
         std::map<std::string, float>{{"Lower", 12}, {"\"Lower/*\"", 21}, {"\"Upper/*\"", 30}, {"0, 2", 21}}) {
        Game game(arm + tree({"a", "b"}),
                  {{"arm.pskel3d", arm_skeleton},
                   {"a.panim", stretch(1)},
                   {"b.panim", stretch(10)},
                   {"g.panimtree",
                    graph("Blend", formatted("inputs = [@A, @B] weights = [0, 1] mask = {{ bones = [{}] }}", bones))}});
        game.step(0.1);
        EXPECT_THAT(game.bone("T", "Hand"), IsAt(0, height, 0)) << bones;
    }
}

TEST(Tree, AddTakesTheDeltaFromTheFirstFrameOrTheRest) {
    const std::vector<std::array<std::string, 2>> keys{
        held("#position = (1, 0, 0) #rotation_deg = (0, 40, 0) #scale = (2, 2, 2)"),
        {"#position = (5, 0, 0) #rotation_deg = (0, 10, 0) #scale = (2, 2, 2)",
         "#position = (5, 4, 0) #rotation_deg = (0, 70, 0) #scale = (6, 6, 6)"}};
    const std::string less = block("Less", "Invert", "input = @B");
    const auto added = [&](std::string_view fields, std::string_view more = "") {
        return outcomes(graph("Add", formatted("base = @A {}", fields), more), keys);
    };
    const auto all = [](float scale) { return Vec3{scale, scale, scale}; };
    expect_both(added("inputs = [@B] weights = [0.25]"), {{1, 1, 0}, about_y(55), all(3)});
    expect_both(added("inputs = [@B, @B] weights = [1, 0.5]"), {{1, 6, 0}, about_y(130), all(12)}, 0.02f);
    expect_both(added("inputs = [@B] weights = [-1]"), {{1, -4, 0}, about_y(-20), all(2.0f / 3)});
    expect_both(added("inputs = [@Less]", less), {{1, -4, 0}, about_y(-20), all(2.0f / 3)});
    expect_both(added("inputs = [@B] reference = rest"), {{6, 4, 0}, about_y(110), all(12)}, 0.02f);
    expect_both(added("inputs = [@Less] reference = rest", less), {{-4, -4, 0}, about_y(-30), all(1.0f / 3)});
    expect_both(added("inputs = [@Less]", block("Less", "Invert", "input = @B mask = { fields = [position] }")),
                {{1, -4, 0}, about_y(100), all(6)}, 0.01f);
    expect_both(added("inputs = [@B] mask = { fields = [scale] }"), {{1, 0, 0}, about_y(40), all(6)}, 0.01f);
}

class Dice {
public:
    float any() { return std::uniform_real_distribution(-1.0f, 1.0f)(engine_); }
    Transform3D transform() {
        return {{any(), any(), any()},
                unit_quat({any(), any(), any(), any()}),
                {1 + any() / 2, 1 + any() / 2, 1 + any() / 2}};
    }

private:
    std::mt19937 engine_{3};
};

std::string keys_of(const Transform3D& pose, float sign = 1) {
    return formatted("#position = {} #rotation = {} #scale = {}", text::print(pose.position),
                     text::print(pose.rotation.xyzw() * sign), text::print(pose.scale));
}

TEST(Tree, AnAdditiveLayerIsNothingAtZeroAndItsSourceOverItsReference) {
    Dice dice;
    for (int round = 0; round < 8; ++round) {
        const Transform3D base = dice.transform(), first = dice.transform(), last = dice.transform();
        const std::array<std::string, 2> layer{keys_of(first), keys_of(last)};
        expect_both(outcomes(graph("Add", "base = @A inputs = [@B] weights = [0]"), {held(keys_of(base)), layer}),
                    base);
        expect_both(outcomes(graph("Add", "base = @A inputs = [@B]"), {held(keys_of(first)), layer}), last);
        expect_both(outcomes(graph("Add", "base = @A inputs = [@B, @Less]", block("Less", "Invert", "input = @B")),
                             {held(keys_of(base)), layer}),
                    base);
    }
}

TEST(Tree, NegatingAnyQuaternionChangesNoPose) {
    Dice dice;
    const std::string text = graph(
        "Add", "base = @Two inputs = [@C, @Less] weights = [0.7, 0.2]",
        block("Two", "Blend", "inputs = [@A, @B] weights = [0.4, 0.6]") + block("Less", "Invert", "input = @Two"));
    for (int round = 0; round < 3; ++round) {
        std::array<Transform3D, 6> poses;
        std::ranges::generate(poses, [&] { return dice.transform(); });
        const auto with_negated = [&](std::size_t which) {
            std::vector<std::array<std::string, 2>> keys(3);
            for (std::size_t i = 0; i < poses.size(); ++i) keys[i / 2][i % 2] = keys_of(poses[i], i == which ? -1 : 1);
            return outcomes(text, keys, 0.37);
        };
        const auto plain = with_negated(poses.size());
        for (std::size_t which = 0; which < poses.size(); ++which)
            for (const auto& [got, wanted] : std::views::zip(with_negated(which), plain))
                EXPECT_THAT(got.matrix(), IsWithin(wanted.matrix(), 1e-4f)) << which;
    }
}

TEST(Tree, AHalfTurnGoesTheSameWayWithEitherSign) {
    const std::string none = keys_of({}, 1);
    for (const char* weights : {"1, 0", "0, 1", "1, 1"}) {
        const auto with_sign = [&](float sign) {
            const std::string half = keys_of({{}, {0, 1, 0, 0}}, sign);
            return outcomes(graph("Blend", formatted("inputs = [@A, @B] weights = [{}]", weights)),
                            {{none, none}, {weights[0] == '0' ? none : half, half}}, 0.37);
        };
        for (const auto& [got, wanted] : std::views::zip(with_sign(-1), with_sign(1)))
            EXPECT_THAT(got.matrix(), IsWithin(wanted.matrix(), 1e-4f)) << weights;
    }
}

TEST(Tree, MixesFieldsOfEveryKind) {
    Game game(block("T", "MeshInstance3D", "") + tree({"a", "b"}, "parameters = { \"Mix.B\" = 0.25 }"),
              {{"g.panimtree", graph("Blend", "inputs = [@A, @B]")},
               {"a.panim",
                still("modulate = (0, 0, 0, 1) mesh = \"__cube__\" skin = 2 visible = true blend_shape_weights = [1]",
                      "MeshInstance3D")},
               {"b.panim", still("modulate = (1, 1, 1, 1) mesh = \"__sphere__\" skin = 7 visible = false "
                                 "blend_shape_weights = [0, 0, 0, 0, 1]",
                                 "MeshInstance3D")}});
    const auto shown = [&] {
        game.step(0.1);
        std::string text;
        for (const char* name : {"modulate.r", "mesh", "skin", "visible", "blend_shape_weights"})
            text += game.field("T", name) + ' ';
        return text;
    };
    EXPECT_EQ(shown(), "0.2 \"res://__cube__\" 2 true [0.8, 0, 0, 0, 0.2] ");
    game.set("Tree", "parameters.Mix.B", 3);
    EXPECT_EQ(shown(), "0.75 \"res://__sphere__\" 7 false [0.25, 0, 0, 0, 0.75] ");
}

TEST(Tree, BlendsAnglesTheShortWayIn2D) {
    Game game(block("T", "Node2D", "") + tree({"a", "b"}),
              {{"g.panimtree", graph("Blend", "inputs = [@A, @B]")},
               {"a.panim", still("rotation_deg = 170 position = (2, 0)", "Node2D")},
               {"b.panim", still("rotation_deg = -170 scale = (3, 3)", "Node2D")}});
    game.step(0.1);
    EXPECT_THAT(game.world.world_matrix(game["T"]).point({1, 0, 0}), IsAt(-1, 0, 0));
}

TEST(Tree, EachSlotHasItsOwnBindingsCursorAndSpeed) {
    const std::string sliding = moving("position = (0, 0, 0)", "position = (10, 0, 0)");
    Game game(lamp + block("U", "PointLight3D", "") + block("V", "PointLight3D", "") +
                  tree({"a playback = boomerang", "a bindings = { T = @U } speed = -0.5",
                        "a bindings = { T = @V } paused = true time = 0.3"},
                       "speed = 2"),
              {{"a.panim", sliding}, {"g.panimtree", graph("Blend", "inputs = [@A, @B, @C]")}});
    game.step(0.2, 3);
    EXPECT_THAT((Vec3{game.position("T").x, game.position("U").x, game.position("V").x}), IsAt(8, 4, 3));
    game.world.destroy(game["Tree"]);
    game.step(0.1);
    EXPECT_THAT(game.position("T"), IsAt(0, 0, 0));
}

TEST(Tree, EveryCallWorksFromAScriptAndABadNameIsFalse) {
    Scripted game(R"(
        local tree = Scene.find("Tree")
        print(tree:setSlotClip("C", "b.panim"), tree:bindSlot(2, "T", "T"), tree:pauseSlot("A"), tree:seekSlotFrame("A", 5),
              tree:seekSlotTime(2, 0.25), tree:setSlotSpeed("C", 2), tree:setSlotPlayback("C", "once"),
              tree:setWeight("Mix", "B", 0), tree:setWeight("Mix", 2, 3), tree:setParameter("on", true))
        print(tree:setSlotClip("X", "b.panim"), tree:setSlotClip("A", "no.panim"), tree:bindSlot("A", "X", me), tree:playSlot(3),
              tree:playSlot("Mix"), tree:seekSlotFrame(-1, 0), tree:setWeight("X", "A", 1), tree:setWeight("Mix", "X", 1),
              tree:setWeight("A", 0, 1), tree:setTrigger("X"), tree:setState("A"), me:playSlot(0), me:setWeight("Mix", "A", 1))
        print(tree:getParameter("on"), tree:getParameter("Mix.C"), tree:getParameter("X"), tree:slotTime("A"), tree:slotTime("X"), tree:getState())
        Timer.after(0.6, function()
          print(tree:getInfluence("C"), tree:slotTime("C"), tree:playSlot("C"), tree:slotTime("C"), tree:pause(), tree.paused)
        end))",
                  lamp + tree({"a", "a"}),
                  {{"a.panim", moving("range = 0", "range = 10")},
                   {"b.panim", moving("range = 100", "range = 200")},
                   {"g.panimtree", graph("Blend", "inputs = [@A, @B, @C]", "[Parameters] on = false [/Parameters]")}});
    game.step(0.125);
    EXPECT_EQ(game.field("T", "range"), "113.75");
    game.step(0.5);
    const auto times = [](std::string_view word, int count) {
        return std::views::repeat(word, count) | std::views::join_with('\t') | std::ranges::to<std::string>();
    };
    EXPECT_THAT(game.printed(), ElementsAre(times("true", 10), times("false", 13), "true\t3\tnil\t0.5\tnil\tnil",
                                            "0.75\t1\ttrue\t0\ttrue\ttrue"));
    game.step(0.5);
    EXPECT_EQ(game.field("T", "range"), "76.25");
}

TEST(Tree, AParameterCanBeTweenedAndBeAWeight) {
    Scripted game("Tween.to('Tree', 'parameters.aim', 3, 1)", lamp + tree({"a", "b"}),
                  {{"a.panim", still("range = 0")},
                   {"b.panim", still("range = 10")},
                   {"g.panimtree",
                    graph("Blend", "inputs = [@A, @B] weights = [1, aim]", "[Parameters] aim = 0 [/Parameters]")}});
    game.step(0.5);
    EXPECT_EQ(game.field("T", "range"), "6");
    EXPECT_THAT(error_of(game.world.set(game["Tree"], "parameters.aimm", 1)), HasSubstr("did you mean 'aim'"));
}

TEST(Tree, EventsFireOnceAPassInBothDirectionsAndOnlyWithWeight) {
    const auto marked = [](std::string_view first, std::string_view second) {
        return clip("T = Node3D",
                    {{"0", formatted("emit_signal = {{ name = {} }}", first)},
                     {"6", formatted("emit_signal = {{ name = {} }}", second)}},
                    "length = 10");
    };
    for (const auto& [fields, wanted] :
         std::map<std::string, std::string>{{"a", "zero six zero six zero"},
                                            {"a speed = -1", "zero six zero six zero"},
                                            {"a playback = boomerang", "zero six six zero"},
                                            {"a playback = once", "zero six"},
                                            {"a playback = once speed = -1 time = 1", "six zero"}}) {
        for (const int frames : {1, 7, 23, 460}) {
            Game game(lamp + tree({fields, "b"}),
                      {{"a.panim", marked("zero", "six")},
                       {"b.panim", marked("never", "never")},
                       {"g.panimtree", graph("Blend", "inputs = [@A, @B] weights = [1, 0]")}});
            Heard events(game.world, {"zero", "six", "never"}), own(game.world, {"zero", "six", "never"}, game["Tree"]),
                ends(game.world, {"clip_ended", "clip_looped"}, game["Tree"]);
            game.step(2.3 / frames, frames);
            EXPECT_EQ(own.take(), wanted) << "as the tree's own signals";
            EXPECT_EQ(events.take(), wanted) << fields << ' ' << frames;
            EXPECT_EQ(ends.take(), fields.contains("once")   ? "clip_ended:A"
                                   : fields.contains("boom") ? "clip_looped:A"
                                                             : "clip_looped:A clip_looped:A");
            EXPECT_NEAR(anim_tree::slot(game.world, game["Tree"], "B")->time, 0.3, 1e-9);
        }
    }
}

TEST(Tree, APlayerAlsoSignalsItsEnd) {
    Game game(lamp + block("P", "AnimationPlayer", R"(animation = "a.panim" bindings = { T = @T } playback = once)"),
              {{"a.panim", moving("range = 0", "range = 1")}});
    Heard own(game.world, {"clip_ended"}, game["P"]), global(game.world, {"P_clip_ended"});
    game.step(0.4, 5);
    EXPECT_EQ(own.take() + ' ' + global.take(), "clip_ended:Animation P_clip_ended:Animation");
}

TEST(Tree, LiesOverPlayersAndOverridesAndUnderScriptedClips) {
    const auto at = [](std::string_view bone, int x) {
        return still(formatted("bone[{}].position = ({}, 0, 0)", bone, x), "Skeleton3D");
    };
    Game game(block("T", "Skeleton3D", R"(skeleton = "arm.pskel3d" bones = { Hand = { position = (100, 0, 0) } })") +
                  tree({"a", "b"}) + block("P", "AnimationPlayer", R"(animation = "c.panim" bindings = { T = @T })"),
              {{"arm.pskel3d", arm_skeleton},
               {"a.panim", at("Lower", 10)},
               {"b.panim", at("Lower", 30)},
               {"c.panim", at("Upper", 1)},
               {"d.panim", at("Lower", 50)},
               {"g.panimtree", graph("Blend", "inputs = [@A, @B]")}});
    game.step(0.1);
    EXPECT_THAT(game.bone("T", "Hand"), IsAt(121, 0, 0));
    play(game.world, animation::clip(game.world, game["T"], "d.panim", {.loop = true, .weight = 0.5, .layered = true}));
    game.step(0.1);
    EXPECT_THAT(game.bone("T", "Hand"), IsAt(136, 0, 0));
}

TEST(Tree, BlendsAModelsBonesNodesAndMorphs) {
    Game game(R"([M] root_of = "m.glb" [/M] [Tree] parent = @M [AnimationTree] tree = "g.panimtree"
                 animations = [{ clip = "m.glb:anim[Bend]" playback = once }, { source = "m.glb:anim[Swell]" playback_type = once }] [/AnimationTree] [/Tree])",
              {{"m.glb", rigged_model()},
               {"g.panimtree", graph("BlendSpace1D", "inputs = [@A, @B] positions = [0, 1] parameter = x",
                                     "[Parameters] x = 0.25 [/Parameters]")}});
    game.step(1);
    EXPECT_THAT(game.problems(), IsEmpty());
    EXPECT_THAT(game.bone("M", "Tip"), IsAt(1.5f, 2, 0));
    EXPECT_THAT(game.position("Lamp"), IsAt(0.25f, 0.25f, 0));
    EXPECT_EQ(game.field("Gem", "blend_shape_weights"), "[0.25]");
    game.set("Tree", "parameters.x", 0);
    game.step(1);
    EXPECT_EQ(game.field("Gem", "blend_shape_weights"), "[0]");
}

TEST(Tree, ABlendSpaceGivesBackItsPlace) {
    const std::vector<Vec2> points{{0, 0},  {1, 0},   {0, 1},  {1, 1},  {-1, 0},
                                   {0, -1}, {-1, -1}, {1, -1}, {-1, 1}, {0.5f, 0.5f}};
    FileMap files;
    std::string slots, inputs, positions, clips;
    for (const auto& [i, point] : std::views::enumerate(points)) {
        files[formatted("{}.panim", i)] = still(formatted("position = ({}, {}, 0)", point.x, point.y));
        slots += formatted("S{} ", i);
        inputs += formatted("@S{} ", i);
        positions += text::print(point) + ' ';
        clips += formatted(R"({{ animation = "{}.panim" bindings = {{ T = @T }} }},)", i);
    }
    files["g.panimtree"] = formatted(
                               "[AnimationSlots] {} [/AnimationSlots] [Parameters] x = 0 y = 0 [/Parameters] [Output] "
                               "input = @Mix [/Output]",
                               slots) +
                           block("Mix", "BlendSpace2D",
                                 formatted("parameters = [x, y] inputs = [{}] positions = [{}]", inputs, positions));
    Game game(lamp + block("Tree", "AnimationTree", formatted(R"(tree = "g.panimtree" animations = [{}])", clips)),
              files);
    Dice dice;
    for (int round = 0; round < 200; ++round) {
        const Vec2 place = round < 10    ? points[round]
                           : round == 10 ? Vec2{3e38f, 0.5f}
                                         : Vec2{dice.any() * 1.5f, dice.any() * 1.5f};
        game.set("Tree", "parameters", Map{{"x", place.x}, {"y", place.y}});
        game.step(0.01);
        EXPECT_NEAR(game.position("T").x, std::clamp(place.x, -1.0f, 1.0f), 1e-5);
        if (round != 10) EXPECT_NEAR(game.position("T").y, std::clamp(place.y, -1.0f, 1.0f), 1e-5);
        EXPECT_LE(std::ranges::count_if(
                      std::views::iota(0, 10),
                      [&](int i) { return anim_tree::influence(game.world, game["Tree"], formatted("S{}", i)) > 0; }),
                  3);
    }
}

TEST(Tree, FollowsItsClockAndItsSkeletonsNewBones) {
    Game game(
        arm + tree({"a"}, "time_scale = 0.5"),
        {{"arm.pskel3d", arm_skeleton},
         {"other.pskel3d", "[bone X] [/bone] [bone Lower] [/bone] [bone Hand] parent = 1 [/bone]"},
         {"a.panim", moving("bone[Lower].position = (0, 0, 0)", "bone[Lower].position = (10, 0, 0)", 10, "Skeleton3D")},
         {"g.panimtree", graph("Blend", "inputs = [@A]")}});
    game.step(0.4);
    game.set("Tree", "suspended", true);
    game.step(0.4);
    EXPECT_THAT(game.bone("T", "Hand"), IsAt(2, 1, 0));
    game.set("Tree", "suspended", false);
    game.set("T", "skeleton", "other.pskel3d");
    game.step(0.4);
    EXPECT_THAT(game.bone("T", "Hand"), IsAt(4, 0, 0));
}

/// Many characters with every feature, stepped for a while.
struct Crowd : Game {
    explicit Crowd(unsigned threads)
        : Game("[All] [Node3D/] [/All]",
               {{"arm.pskel3d", arm_skeleton},
                {"one.scn",
                 "$root = @T\n" + arm + tree({"a", "b", "c"}, "root_bone = Upper root_motion_target = @T") +
                     block("Goal", "IKTarget3D", "skeleton = @T bone = Hand position = (1, 1, 0) weight = 0.5") +
                     block("Tail", "PhysicsBoneChain3D", "skeleton = @T bone = Hand chain_length = 1") +
                     block("Socket", "BoneAttachment3D", "skeleton = @T bone = Hand")},
                {"a.panim", moving("bone[Upper].position = (0, 0, 0) scale = (1, 1, 1)",
                                   "bone[Upper].position = (0, 0, 1) scale = (2, 2, 2)", 10, "Skeleton3D")},
                {"b.panim", moving("bone[Lower].rotation_deg = (0, 0, 0)", "bone[Lower].rotation_deg = (0, 0, 80)", 7,
                                   "Skeleton3D")},
                {"c.panim", moving("bone[Hand].scale = (1, 1, 1)", "bone[Hand].scale = (2, 2, 2)", 3, "Skeleton3D")},
                {"g.panimtree",
                 graph("Add", "base = @States inputs = [@C] weights = [0.5]",
                       block("Two", "Blend", "inputs = [@A, @B]") + block("Gait", "SyncGroup", "slots = [@A, @B]") +
                           block("States", "StateMachine",
                                 "states = [@Two, @C] transitions = [{ from = @Two to = @C fade = 0.2 }, { from = @C "
                                 "to = @Two fade = 0.1 }]"))}},
               {.threads = threads}) {
        for (int i = 0; i < 200; ++i) {
            const NodeId made = spawn(world, "one.scn", (*this)["All"]).value();
            EXPECT_TRUE(world.set(made, "time_scale", 1 + i / 100.0));
        }
        step(1.0 / 30, 45);
    }

    [[nodiscard]] Vec3 sockets() const {
        Vec3 sum;
        for (const NodeId node : world.query({.name = "Socket"})) sum = sum + world.world_position(node);
        return sum;
    }
};

TEST(Tree, ACrowdIsRepeatableOnAnyThreadsAndAllocatesNothing) {
    Crowd one(1), three(3);
    EXPECT_THAT(one.problems(), IsEmpty());
    EXPECT_EQ(one.world.hash(), three.world.hash());
    EXPECT_EQ(one.sockets(), three.sockets());

    const World::Snapshot snapshot = one.world.snapshot();
    one.step(1.0 / 30, 20);
    const auto later = std::pair(one.world.hash(), one.sockets());
    EXPECT_EQ(allocations_during([&] { one.step(1.0 / 30, 10); }), 0);
    ASSERT_TRUE(one.world.restore(snapshot));
    one.step(1.0 / 30, 20);
    EXPECT_EQ(std::pair(one.world.hash(), one.sockets()), later);
    EXPECT_NE(later.first, three.world.hash());
}

}  // namespace
}  // namespace osier::testing
