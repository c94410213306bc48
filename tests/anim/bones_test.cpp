#include <random>

#include "anim/trees.hpp"
#include "osier/engine/reports.hpp"
#include "support/gltf.hpp"

namespace osier::testing {
namespace {

constexpr const char* flat_skeleton = R"(
[bone Upper] rest_rot_deg = 90 [/bone]
[bone Lower] parent = 0 rest_pos = (1, 0) inv_pos = (-1, 0) inv_rot = 0.5 [/bone]
[bone Hand] parent = 1 rest_pos = (1, 0) rest_scale = (2, 2) [/bone])";

const std::string flat_arm = block("T", "Skeleton2D", R"(skeleton = "arm.pskel2d")");
const FileMap rigs{{"arm.pskel3d", arm_skeleton}, {"arm.pskel2d", flat_skeleton}};

FileMap with_rigs(FileMap files) { return files.insert_range(rigs), files; }

/// A tree that swings Upper by 90° a second and keys the other two bones as well.
FileMap swaying() {
    const auto keys = [](int degrees) {
        return formatted(
            "bone[Upper].rotation_deg = (0, 0, {0}) bone[Lower].rotation_deg = ({0}, 0, 0) bone[Hand].rotation_deg = "
            "(0, {0}, 0)",
            degrees);
    };
    return with_rigs(
        {{"a.panim", moving(keys(0), keys(90), 10, "Skeleton3D")}, {"g.panimtree", graph("Blend", "inputs = [@A]")}});
}

TEST(Skeleton2D, PosesItsBonesAndAttachments) {
    Game game(
        block(
            "T", "Skeleton2D",
            R"(skeleton = "arm.pskel2d" position = (10, 0) bones = { Lower = { rotation_deg = -90 position = (2, 0) } })") +
            block("Socket", "BoneAttachment2D", "skeleton = @T bone = 2") +
            "[Sword] parent = @Socket [Node2D] position = (1, 0) [/Node2D] [/Sword]",
        rigs);
    EXPECT_THAT(game.problems(), IsEmpty());
    EXPECT_THAT(game.position("Sword"), IsAt(13, 2, 0));
    EXPECT_THAT(dump_json(game.world).value(), HasSubstr("\"Lower\""));
    game.set("T", "scale", Vec2{-1, 1});
    game.step(0.1);
    EXPECT_THAT(game.position("Sword"), IsAt(7, 2, 0));
}

TEST(Skeleton2D, KeysTurnFromTheRestAndDoNotWrap) {
    const std::string spin = moving("bone[Upper].rotation_deg = 0 bone[Hand].position = (1, 0)",
                                    "bone[Upper].rotation_deg = 720 bone[Hand].position = (9, 0)", 10, "Skeleton2D");
    for (const std::string& user :
         {block("P", "AnimationPlayer", R"(animation = "a.panim" bindings = { T = @T })"), tree({"a"})}) {
        Game game(flat_arm + user, with_rigs({{"a.panim", spin}, {"g.panimtree", graph("Blend", "inputs = [@A]")}}));
        game.step(0.375);
        EXPECT_THAT(game.problems(), IsEmpty());
        EXPECT_THAT(game.bone("T", "Hand"), IsWithin(Vec3{5, 0, 0}, 3e-3f));
    }
}

TEST(Skeleton2D, WhatIsOfTheOtherDimensionIsReported) {
    Game game(block("T", "Skeleton2D", R"(skeleton = "arm.pskel3d")") +
                  block("A", "BoneAttachment3D", "skeleton = @T bone = 0") +
                  block("U", "Skeleton2D", R"(skeleton = "bad.pskel2d")"),
              with_rigs({{"bad.pskel2d", "[bone A]\nrest_pos = (1, 2, 3)\n[/bone]"}}));
    for (const char* part : {"bad.pskel2d:2:12: error: 'rest_pos' takes (x, y)", "a Skeleton2D takes a .pskel2d",
                             "'T' is neither a Skeleton3D"})
        EXPECT_THAT(game.problems(), Contains(HasSubstr(part)));
}

TEST(Bones, AWriteHoldsOverClipsUntilItIsReleased) {
    Scripted game(R"(
        local rig = Scene.find("T")
        rig:set("bone[Upper].rotation_deg", { 0, 0, 270 })
        rig:set("bone[2].position.y", 3)
        print(table.concat(rig:boneNames(), " "), rig:get("bone[Upper].rotation_deg").z, rig:get('bone["Lower"].position').y)
        Timer.after(0.5, function() Animation.release("T/Upper", 0.2) end)
        Timer.after(0.7, function() Animation.release(rig) end))",
                  arm + tree({"a"}), swaying());
    game.step(0.25, 2);
    EXPECT_THAT(game.printed(), ElementsAre("Upper Lower Hand\t270\t1"));
    EXPECT_THAT(game.bone("T", "Lower"), IsAt(1, 0, 0));
    EXPECT_NEAR(distance(game.bone("T", "Lower"), game.bone("T", "Hand")), 3, 1e-3);
    const auto upper = [&] { return to_degrees(to_euler(bone_pose(game.world, {game["T"], 0}).rotation).z); };
    game.step(0.1);
    EXPECT_NEAR(upper(), (54 - 90) / 2.0, 0.1);
    game.step(0.1, 2);
    EXPECT_NEAR(upper(), 72, 0.1);
    EXPECT_NEAR(distance(game.bone("T", "Lower"), game.bone("T", "Hand")), 1, 1e-3);
    EXPECT_THAT(error_of(game.world.get(game["T"], "bone[Uper].scale")), HasSubstr("did you mean 'Upper'?"));
    EXPECT_THAT(error_of(game.world.get(game["T"], "bone[Upper].colour")), HasSubstr("a bone has .position"));
}

TEST(Bones, TheTypedCallsReadAndPoseAtOnce) {
    Game game(block("T", "Skeleton3D", R"(skeleton = "arm.pskel3d" position = (5, 0, 0))"), rigs);
    const BoneId lower = find_bone(game.world, game["T"], "Lower").value(),
                 hand = find_bone(game.world, game["T"], 2).value();
    const std::uint64_t before = game.world.hash();
    EXPECT_THAT(bone_pose(game.world, hand).position, IsAt(0, 1, 0));
    EXPECT_EQ(game.world.hash(), before);
    pose_bone(game.world, lower, {{0, 2, 0}, from_euler_degrees({0, 0, -90}), {3, 3, 3}});
    EXPECT_THAT(bone_world_matrix(game.world, hand).origin(), IsAt(8, 2, 0));
    EXPECT_NE(game.world.hash(), before);
    EXPECT_FALSE(find_bone(game.world, game["T"], 3));
    game.world.destroy(game["T"]);
    pose_bone(game.world, lower, {});
    EXPECT_EQ(bone_pose(game.world, hand), Transform3D{});
}

TEST(Bones, ALookupGivesANodeThatStandsForTheBone) {
    Scripted game(R"(
        local model = Scene.find("M")
        local root, tip = model:find("node_1"), Scene.find("M/Root/Tip")
        print(root.name, root == model:getBone("Root"), root.id == Game.scene.Find("M.node_1"), tip == model:find("node_2"), model:find("Nothing/Root"))
        print(tip.position.y, tip:worldPosition().y)
        me:reparent(tip)
        Tween.move(root, { 0, 0, 1 }, 1)
        root:setScale(2, 2, 2)
        tip:setPosition(1, 0, 0)
        Movement.lookAt(tip, { 4, 0, 100 }))",
                  R"([M] root_of = "m.glb" [/M])", {{"m.glb", rigged_model()}});
    game.step(1);
    EXPECT_THAT(game.problems(), IsEmpty());
    EXPECT_THAT(game.printed(), ElementsAre("Root\ttrue\ttrue\ttrue\tnil", "1\t2"));
    EXPECT_THAT(game.bone("M", "Tip"), IsAt(4, 0, 2));
    EXPECT_THAT(game.position("Actor"), IsAt(4, 0, 2));
    EXPECT_GT(normalize(-game.world.world_matrix(game["Actor"]).z_axis()).z, 0.99);
}

TEST(Bones, TwoDimensionalOnesTakeAnglesAndPairs) {
    Scripted game(R"(
        local rig = Scene.find("T")
        local upper = rig:getBone(0)
        print(math.floor(upper.rotation_deg + 0.5))
        rig:getBone("Hand").position = { 2, 0 }
        Tween.to(upper, "rotation_deg", 90 + 360, 1)
        Timer.after(1, function() print(upper.rotation_deg) end))",
                  flat_arm, rigs);
    game.step(0.25);
    EXPECT_THAT(game.bone("T", "Hand"), IsAt(-3, 0, 0));
    game.step(0.75);
    EXPECT_THAT(game.printed(), ElementsAre("90", "450"));
}

/// A chain of `count` bones a unit apart along y, named by their indices.
std::string tall_skeleton(int count, bool is_flat) {
    std::string text = "[bone b0] [/bone]\n";
    for (int i = 1; i < count; ++i)
        text += formatted("[bone b{}] parent = {} rest_pos = (0, 1{}) [/bone]\n", i, i - 1, is_flat ? "" : ", 0");
    return text;
}

TEST(IkTarget, ReachesWhatItCanAndKeepsLengthsForAnyTarget) {
    std::mt19937 dice(5);
    const auto any = [&] { return std::uniform_real_distribution(-3.0f, 3.0f)(dice); };
    for (const auto& [dimensions, solver, count] :
         std::views::cartesian_product(std::array{2, 3}, std::array{"ccd", "fabrik"}, std::array{2, 3, 6})) {
        const std::string file = formatted("r.pskel{}d", dimensions);
        Game game(block("T", formatted("Skeleton{}D", dimensions), formatted("skeleton = \"{}\"", file)) +
                      block("Goal", formatted("IKTarget{}D", dimensions),
                            formatted("skeleton = @T bone = {} chain_length = 9 iterations = 64 solver = {}", count - 1,
                                      solver)),
                  {{file, tall_skeleton(count, dimensions == 2)}});
        const auto reach = static_cast<float>(count - 1);
        std::vector<Vec3> targets{{},         {0, 1, 0},   {0, 0.5f, 0}, {0, reach, 0}, {0, -1.5f, 0}, {0, -reach, 0},
                                  {0, 99, 0}, {0, -99, 0}, {1e18f, 0, 0}};
        while (targets.size() < 30) targets.push_back({any(), any(), dimensions == 3 ? any() : 0});
        for (const Vec3 target : targets) {
            SCOPED_TRACE(formatted("{}D {} of {} to {}", dimensions, solver, count, text::print(target)));
            game.set("Goal", "position", target);
            game.step(0.1);
            const auto bones = bone_matrices(game.world, game["T"]);
            for (int i = 1; i < count; ++i) ASSERT_NEAR(distance(bones[i].origin(), bones[i - 1].origin()), 1, 1e-3);
            const Vec3 nearest = count == 2 || length(target) > reach ? normalize(target) * reach : target;
            if (count > 2 || target != Vec3{}) EXPECT_THAT(bones.back().origin(), IsWithin(nearest, 0.02f));
            EXPECT_THAT(bones.back().x_axis(), IsAt(1, 0, 0)) << "it matches the target's rotation";
            if (dimensions == 2) EXPECT_THAT(bones[1].z_axis(), IsAt(0, 0, 1));
        }
    }
}

TEST(IkTarget, HoldsOverATreeAsTheSkeletonMoves) {
    Game game(arm + tree({"a"}) +
                  block("Goal", "IKTarget3D",
                        "skeleton = @T bone = Hand position = (0.5, 1, 0.5) rotation_deg = (20, 30, 40) iters = 32"),
              swaying());
    for (int frame = 0; frame < 8; ++frame) {
        game.set("T", "position", Vec3{0.1f * static_cast<float>(frame), 0, 0});
        game.set("T", "rotation_deg", Vec3{0, 30.0f * static_cast<float>(frame), 0});
        game.step(0.1);
        EXPECT_THAT(bone_world_matrix(game.world, {game["T"], 2}),
                    IsWithin(game.world.world_matrix(game["Goal"]), 0.015f))
            << frame;
    }
    game.set("Tree", "paused", true);
    game.world.destroy(game["Goal"]);
    game.step(0.1);
    EXPECT_NEAR(to_degrees(to_euler(bone_pose(game.world, {game["T"], 0}).rotation).z), 72, 0.1);
}

TEST(IkTarget, AnAdditiveOneRidesOnTheClips) {
    Game plain(arm + tree({"a"}), swaying());
    Game game(arm + tree({"a"}) + block("Base", "Node3D", "position = (5, 6, 7) rotation_deg = (0, 0, 180)") +
                  "[Goal] parent = @Base [IKTarget3D] skeleton = @T bone = Hand additive = true position = (0, 0.3, 0) "
                  "rotation_deg = (0, 0, 90) solver = fabrik iters = 64 tolerance = 0.001 [/IKTarget3D] [/Goal]",
              swaying());
    for (int frame = 0; frame < 6; ++frame) {
        for (Game* each : {&plain, &game}) {
            each->set("T", "rotation_deg", Vec3{0, 30.0f * static_cast<float>(frame), 0});
            each->step(0.1);
        }
        const Affine3 posed = bone_world_matrix(plain.world, {plain["T"], 2});
        const Affine3 moved = bone_world_matrix(game.world, {game["T"], 2});
        EXPECT_THAT(moved.origin(), IsWithin(posed.origin() - Vec3{0, 0.3f, 0}, 0.01f)) << frame;
        const Vec3 axis = posed.x_axis();
        EXPECT_THAT(moved.x_axis(), IsWithin(Vec3{-axis.y, axis.x, axis.z}, 0.01f)) << frame;
    }
}

TEST(IkTarget, HasAWeightAChainLengthAndAPole) {
    const auto solved = [](std::string_view fields, std::string_view bone = "Hand",
                           std::string_view scale = "(1, 1, 1)") {
        Game game(block("T", "Skeleton3D", formatted(R"(skeleton = "arm.pskel3d" scale = {})", scale)) +
                      block("Goal", "IKTarget3D", formatted("skeleton = @T bone = Hand tolerance = 0.0001 {}", fields)),
                  rigs);
        return game.bone("T", bone);
    };
    EXPECT_THAT(solved("position = (9, 0, 0) weight = 0.5"), IsAt(1.4142f, 1.4142f, 0));
    EXPECT_THAT(solved("position = (9, 1, 0) chain_length = 1"), IsAt(1, 1, 0));
    EXPECT_THAT(solved("position = (9, 1, 0) chain_length = 0"), IsAt(0, 2, 0));
    EXPECT_THAT(solved("position = (0, 1.2, 0) pole = (0, 0, -1)", "Lower"), IsAt(0, 0.6f, -0.8f));
    EXPECT_THAT(solved("position = (0, 1.2, 0) pole = (0, 0, -1) rotation_deg = (0, 90, 0) solver = fabrik", "Lower"),
                IsAt(-0.8f, 0.6f, 0));
    EXPECT_THAT(solved("position = (1, 2, 1)", "Hand", "(-2, 2, 2)"), IsAt(1, 2, 1));
    EXPECT_THAT(solved("position = (1, 2, 1)", "Hand", "(0, 0, 0)"), IsAt(0, 0, 0));
}

TEST(IkTarget, FollowsAGripThatHangsFromAnotherBoneInTheSameFrame) {
    Scripted game("",
                  arm + tree({"a"}) + block("Socket", "BoneAttachment3D", "skeleton = @T bone = Lower") +
                      block("U", "Skeleton3D", R"(skeleton = "arm.pskel3d")") +
                      block("Held", "BoneAttachment3D", "skeleton = @U bone = Hand") +
                      "[Grip] parent = @Socket [IKTarget3D] skeleton = @U bone = Hand [/IKTarget3D] [/Grip]",
                  [] {
                      FileMap files = swaying();
                      files["main.lua"] =
                          "return { LateUpdate = function() print((Scene.find('Held'):worldPosition() - "
                          "Scene.find('Socket'):worldPosition()):length() < 0.02) end }";
                      return files;
                  }());
    game.step(0.3, 2);
    EXPECT_THAT(game.printed(), ElementsAre("true", "true"));
}

const std::string leg = R"([Knee] parent = @Actor [Node3D] position = (0, -1, 0) [/Node3D] [/Knee]
                           [Foot] parent = @Knee [Node3D] position = (0, -1, 0) [/Node3D] [/Foot])";

TEST(Ik, BendsNodesTowardThePoleAndClampsWhatIsOutOfReach) {
    for (const auto& [call, knee, foot] : std::vector<std::tuple<std::string, Vec3, Vec3>>{
             {"{ 0, -1.2, 0 }", {0, -0.6f, 0.8f}, {0, -1.2f, 0}},
             {"{ 0, -1.2, 0 }, { pole = { -3, 5, 0 } }", {-0.8f, -0.6f, 0}, {0, -1.2f, 0}},
             {"{ 50, 0, 0 }", {1, 0, 0}, {2, 0, 0}},
             {"{ 0, 50, 0 }", {0, 1, 0}, {0, 2, 0}},
             {"{ 0, 0, 0 }", {0, 0, 1}, {0, 0, 0}},
             {"{ 0, 0, 1.2 }", {0, -0.8f, 0.6f}, {0, 0, 1.2f}},
             {"{ 50, 0, 0 }, { weight = 0.5 }", {0.7071f, -0.7071f, 0}, {1.4142f, -1.4142f, 0}},
             {"{ 50, 0, 0 }, { duration = 2, easing = Ease.InQuad }",
              {0.3827f, -0.9239f, 0},
              {0.7654f, -1.8478f, 0}}}) {
        Scripted game(formatted("Animation.footPlacement(me, 'Knee', 'Foot', {})", call), leg);
        game.step(1);
        EXPECT_THAT(game.position("Knee"), IsAt(knee.x, knee.y, knee.z)) << call;
        EXPECT_THAT(game.position("Foot"), IsAt(foot.x, foot.y, foot.z)) << call;
    }
    Scripted flat("Animation.ik('A', 'B', 'C', { 1.2, 0 }, { pole = { 0, -1 } })",
                  "[A] [Node2D/] [/A] [B] parent = @A [Node2D] position = (1, 0) [/Node2D] [/B] [C] parent = @B "
                  "[Node2D] position = (1, 0) [/Node2D] [/C]");
    flat.step(1);
    EXPECT_THAT(flat.position("B") + flat.position("C"), IsAt(1.8f, -0.8f, 0));
}

TEST(Ik, CanKeepTheTipTurnedAsItWas) {
    Scripted game(R"(Animation.ik(me, "Knee", "Foot", { 1, -1, 0 }, { keepRotation = true })
                     Animation.ik("Upper", "Lower", "Hand", { 1, 1, 0 }, { keepRotation = true, weight = 0.7 }))",
                  leg + arm, rigs);
    game.set("Foot", "rotation_deg", Vec3{0, 90, 0});
    game.step(1);
    EXPECT_THAT(game.position("Foot"), IsAt(1, -1, 0));
    EXPECT_THAT(game.world.world_matrix(game["Foot"]).x_axis(), IsAt(0, 0, -1));
    EXPECT_GT(game.position("Hand").x, 0.5);
    EXPECT_THAT(game.world.world_matrix(game["Hand"]).y_axis(), IsAt(0, 1, 0));
}

TEST(Ik, RefusesWhatIsNoChain) {
    for (const auto& [call, message] : std::map<std::string, std::string>{
             {"ik(me, 'Foot', 'Knee', { 0, 0, 0 })", "'Actor' is not the parent of 'Foot'"},
             {"ik('Upper', 'Hand', 'Lower', { 0, 0, 0 })", "'Upper' is not the parent of 'Hand'"},
             {"ik(me, 'Knee', 'Hand', { 0, 0, 0 })", "'Knee' is not the parent of 'Hand'"},
             {"ik(me, 'Knee', 'Foot', { 0, 0, 0 }, { weight = 2 })", "'weight' takes a number from 0 to 1"},
             {"lookAt(me, { 1, 0, 0 }, 0, nil, { forward = { 0, 0, 0 } })", "isn't zero"},
             {"release('Knee')", "neither a bone nor a skeleton"}})
        EXPECT_THAT(Scripted("Animation." + call, leg + arm, rigs).problems(), ElementsAre(HasSubstr(message))) << call;
}

TEST(Ik, WhatIsAskedLaterEndsAnAimThatIsStillEasing) {
    for (const auto& [later, hand] :
         std::map<std::string, Vec3>{{"Animation.release(bone)", {0, 2, 0}},
                                     {"bone.rotation_deg = { 90, 0, 0 }", {0, 1, 1}},
                                     {"Animation.headTracking(bone, { -5, 1, 0 }, 0, 'Linear', up)", {-1, 1, 0}}}) {
        Scripted game(formatted(R"(
            local bone, up = Scene.find("T/Lower"), {{ forward = {{ 0, 1, 0 }} }}
            Animation.headTracking(bone, {{ 5, 1, 0 }}, 1, "Linear", up)
            Timer.after(0.25, function() {} end))",
                                later),
                      arm, rigs);
        game.step(0.25, 6);
        EXPECT_THAT(game.bone("T", "Hand"), IsWithin(hand, 1e-3f)) << later;
    }
}

TEST(Ik, AFootStaysPlantedAndAHeadKeepsLookingWhileATreeKeysThem) {
    Scripted game(R"(
        Animation.headTracking("T/Hand", { 5, 1, 0 }, 0.2)
        Animation.ik("T/Upper", "T/Lower", "T/Hand", { 0.5, 1, 0.5 }, { duration = 0.2 })
        Timer.after(0.65, function() Animation.release("T") end))",
                  arm + tree({"a"}), swaying());
    game.step(0.1);
    for (int frame = 0; frame < 6; ++frame) {
        game.set("T", "position", Vec3{0.1f * static_cast<float>(frame), 0, 0});
        game.step(0.1);
        const Affine3 hand = game.world.world_matrix(game["Hand"]);
        EXPECT_THAT(hand.origin(), IsAt(0.5f, 1, 0.5f)) << frame;
        EXPECT_THAT(-hand.z_axis(), IsWithin(normalize(Vec3{4.5f, 0, -0.5f}), 1e-3f)) << frame;
        EXPECT_GT(hand.y_axis().y, 0.999);
    }
    game.step(0.1);
    EXPECT_NEAR(to_degrees(to_euler(bone_pose(game.world, {game["T"], 2}).rotation).y), 72, 0.1);
}

TEST(Ik, LookAtTurnsAnyAxisByAWeightAndALaterWriteWins) {
    for (const char* node : {"Actor", "Upper"}) {
        Scripted game(
            formatted("Animation.lookAt('{}', {{ 9, 0, 0 }}, 0, nil, {{ forward = {{ 0, 0, 1 }}, weight = 0.5 }})",
                      node),
            arm, rigs);
        game.step(0.1);
        EXPECT_THAT(game.world.world_matrix(game[node]).z_axis(), IsAt(0.7071f, 0, 0.7071f)) << node;
        game.set(node, "rotation", Quat{});
        game.step(0.1);
        EXPECT_THAT(game.world.world_matrix(game[node]).z_axis(), IsAt(0, 0, 1)) << node;
    }
    Scripted flat("Animation.lookAt('Upper', { -4, 0 })", flat_arm, rigs);
    flat.step(0.1);
    EXPECT_THAT(flat.bone("T", "Hand"), IsAt(-2, 0, 0));
}

TEST(Ik, ARecoilLeavesABoneToItsClip) {
    Scripted game("Animation.recoil('Upper', { 0, 0, -0.7071068, 0.7071068 }, 0.2)", arm + tree({"a"}), swaying());
    for (const float degrees : {(9.0f - 90) / 2, -90.0f, (27.0f - 90) / 2, 36.0f, 45.0f}) {
        game.step(0.1);
        EXPECT_NEAR(to_degrees(to_euler(bone_pose(game.world, {game["T"], 0}).rotation).z), degrees, 0.1);
    }
}

TEST(BoneChain, HangsKeepsItsLengthsAndTrailsBehind) {
    for (const int dimensions : {2, 3}) {
        const std::string file = formatted("r.pskel{}d", dimensions);
        Game game(
            block("T", formatted("Skeleton{}D", dimensions),
                  formatted("skeleton = \"{}\" rotation_deg = {}", file, dimensions == 2 ? "-90" : "(0, 0, -90)")) +
                block("Tail", formatted("PhysicsBoneChain{}D", dimensions),
                      "skeleton = @T bone = 4 chain_length = 3 stiffness = 0"),
            {{file, tall_skeleton(5, dimensions == 2)}});
        game.step(1.0 / 60, 900);
        EXPECT_THAT(game.bone("T", "b1"), IsAt(1, 0, 0));
        EXPECT_THAT(game.bone("T", "b4"), IsWithin(Vec3{1, -3, 0}, 0.02f));
        for (int frame = 1; frame <= 30; ++frame) {
            game.set("T", "position", Vec3{0.05f * static_cast<float>(frame), 0, 0});
            game.step(1.0 / 60);
            EXPECT_NEAR(distance(game.bone("T", "b3"), game.bone("T", "b4")), 1, 1e-3);
        }
        EXPECT_LT(game.bone("T", "b4").x, game.bone("T", "b1").x - 0.5f);

        game.set("T", "position", Vec3{5000, 0, 0});
        game.step(1.0 / 60, 3);
        EXPECT_THAT(game.bone("T", "b4"), IsWithin(Vec3{5004, 0, 0}, 0.1f)) << "a leap doesn't whip it";
        game.step(1.0 / 60, 60);
        game.set("Tail", "enabled", false);
        game.step(1.0 / 60);
        EXPECT_THAT(game.bone("T", "b4"), IsWithin(Vec3{5004, 0, 0}, 1e-2f));
    }
}

TEST(BoneChain, ObeysItsSettingsAndItsClockButNotTheFrameRate) {
    const auto sag = [](std::string_view fields, int frames = 30) {
        Game game(block("T", "Skeleton3D", R"(skeleton = "r.pskel3d" rotation_deg = (0, 0, -90))") +
                      block("Tail", "PhysicsBoneChain3D", formatted("skeleton = @T bone = b4 {}", fields)),
                  {{"r.pskel3d", tall_skeleton(5, false)}});
        game.step(0.5 / frames, frames);
        return -game.bone("T", "b4").y;
    };
    const float free = sag("stiffness = 0 damping = 0");
    EXPECT_NEAR(free, 9.81f / 8, 0.15f);
    EXPECT_NEAR(sag("stiffness = 0 damping = 0", 10), free, 1e-5);
    EXPECT_NEAR(sag("stiffness = 0 damping = 0 time_scale = 0.5"), free / 4, 0.03f);
    EXPECT_NEAR(sag("stiffness = 0 damping = 0 gravity = (0, 9.81, 0)"), -free, 1e-4);
    EXPECT_NE(sag("stiffness = 0 damping = 0 iterations = 40"), free);
    EXPECT_LT(sag("stiffness = 0 damping = 0.5"), free / 4);
    EXPECT_LT(sag(""), 0.02f);
    EXPECT_NEAR(sag("stiffness = 1") + sag("stiffness = 0 suspended = true"), 0, 1e-5);
}

TEST(BlendShapes, OneInstanceOfAMultimeshIsDrivenByScriptsTweensAndClips) {
    Scripted game(
        R"(
        local many = Scene.find("T")
        many:set("instances[0].blend_shape_weights[1]", 7)
        Tween.to(many, "instances[1].blend_shape_weights", { 1, 1 }, 1))",
        block("T", "MultiMeshInstance3D",
              "blend_shape_weights = [0.5] instances = [(0, 0, 0), (1, 0, 0), (2, 0, 0), (3, 0, 0), (4, 0, 0)]") +
            block("P", "AnimationPlayer", R"(animation = "b.panim" bindings = { T = @T })") + tree({"a"}),
        {{"g.panimtree", graph("Blend", "inputs = [@A]")},
         {"a.panim", moving("instances[2].blend_shape_weights = [0, 1]", "instances[2].blend_shape_weights = [1, 0]",
                            10, "MultiMeshInstance3D")},
         {"b.panim",
          moving("instances[3].blend_shape_weights[0].ease = ease_in\ninstances[3].blend_shape_weights[0] = 0",
                 "instances[3].blend_shape_weights[0] = 1", 10, "MultiMeshInstance3D")}});
    game.step(0.5);
    game.engine.check();
    EXPECT_THAT(game.problems(), IsEmpty());
    std::vector<std::vector<float>> weights;
    for (const MeshCopy& copy : game.world.get<MultiMeshInstance3D>(game["T"])->instances)
        weights.push_back(copy.blend_shape_weights.value_or({}));
    EXPECT_EQ(weights, (std::vector<std::vector<float>>{{0.5f, 1}, {0.75f, 0.5f}, {0.5f, 0.5f}, {0.25f}, {}}));
}

}  // namespace
}  // namespace osier::testing
