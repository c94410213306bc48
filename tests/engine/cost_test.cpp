#include "osier/effects/water.hpp"
#include "osier/visual/canvas_nodes.hpp"
#include "support/scripted.hpp"

// The large inputs here take minutes if their parts are compared pairwise, or if each walks up a whole chain.
namespace osier::testing {
namespace {

std::string repeated(int count, const auto& text_of) {
    std::string text;
    for (int i = 0; i < count; ++i) text += text_of(i);
    return text;
}

/// N0 under Top, N1 under that, and so on.
std::string chain_of(int depth, std::string_view top, std::string_view type, std::string_view fields) {
    return formatted("[Top] [{}/] [/Top]\n", top) + repeated(depth, [&](int i) {
               return formatted("[N{0}] parent = @{1} [{2}] {3} [/{2}] [/N{0}]\n", i,
                                i == 0 ? "Top" : formatted("N{}", i - 1), type, fields);
           });
}

TEST(Cost, ADeepChainIsDrawnFromTheTopDown) {
    Game game(chain_of(60'000, "Node2D", "Sprite2D", ""));
    const std::vector<NodeId> chain(std::from_range, game.world.descendants(game["Top"]));
    ASSERT_EQ(chain.size(), 60'000);
    EXPECT_TRUE(std::ranges::equal(drawing_order(game.world), chain));
    game.set("Top/N0", "z_index", -1);
    game.set("Top/N0/N1", "z_index", -1);
    EXPECT_EQ(drawing_order(game.world).back(), chain[0]);
}

TEST(Cost, TreeOrderIsKnownBetweenDeepBranchesAsTheyMove) {
    Game game;
    World& world = game.world;
    std::vector nodes{World::root()};
    for (std::size_t i = 0; i < 200; ++i)
        nodes.push_back(world.create("Node", nodes[i - i * i % 7 % 4 * i / 100]).value());
    const World::Snapshot start = world.snapshot();
    const auto expect_order = [&] {
        const std::vector<NodeId> order(std::from_range, tree::family(world.hierarchy(), World::root()));
        for (std::size_t a = 0; a < order.size(); ++a)
            for (std::size_t b = 0; b < order.size(); ++b) ASSERT_EQ(world.precedes(order[a], order[b]), a < b);
    };
    expect_order();
    ASSERT_TRUE(world.reparent(nodes[150], nodes[3]));
    expect_order();
    ASSERT_TRUE(world.restore(start));
    expect_order();
}

TEST(Cost, EachShapeOfADeepChainIsPlacedInItsBody) {
    Scripted game("for x = 80000, 80001 do print(Physics.raycast({ x, 5, 0 }, { 0, -1, 0 }, 9) ~= nil) end",
                  chain_of(80'000, "StaticBody3D", "CollisionShape3D", "position = (1, 0, 0)"));
    EXPECT_THAT(game.problems(), IsEmpty());
    EXPECT_THAT(game.printed(), ElementsAre("true", "false"));
}

TEST(Cost, PacesMultiplyDownADeepChain) {
    Game game(chain_of(100'000, "Node", "Node", "time_scale = 1.00001"));
    World& world = game.world;
    const std::vector<NodeId> chain(std::from_range, world.descendants(game["Top"]));
    double expected = 1;
    for (const NodeId id : chain) ASSERT_NEAR(world.rate(id), expected *= 1.00001, 1e-6);
    game.set("Top", "time_scale", 2);
    EXPECT_NEAR(world.rate(chain.back()), 2 * expected, 1e-6);
    game.set("Top", "suspended", true);
    EXPECT_TRUE(world.is_suspended(chain.back()));
    ASSERT_TRUE(world.reparent(chain[0], World::root()));
    EXPECT_NEAR(world.rate(chain.back()), expected, 1e-6);
}

TEST(Cost, ANodeTakesManyTagsOnceEach) {
    Game game("[A] tags = [" + repeated(600'000, [](int i) { return formatted("\"t{}\", ", i); }) +
              "\"t99\"] [Node/] [/A]");
    const NodeId id = game["A"];
    EXPECT_EQ(game.world.tags(id).size(), 600'000);
    for (const char* tag : {"t0", "t16", "t99"}) {
        EXPECT_TRUE(game.world.has_tag(id, tag));
        game.world.remove_tag(id, tag);
        EXPECT_FALSE(game.world.has_tag(id, tag));
    }
    EXPECT_EQ(game.world.tags(id)[15], "t17");
    EXPECT_TRUE(game.world.has_tag(id, "t17"));
}

TEST(Cost, ASkeletonPosesManyBonesAndThenOnlyThoseThatChange) {
    constexpr int count = 100'000;
    Scripted game("Animation.play(Scene.find('A'), 'res://a.panim')",
                  "[A] [Skeleton3D] skeleton = \"a.pskel3d\" bones = {" +
                      repeated(count, [](int i) { return formatted("b{0} = {{ position = ({0}, 0, 0) }}\n", i); }) +
                      "} [/Skeleton3D] [/A]",
                  {{"a.pskel3d", repeated(count, [](int i) { return formatted("[bone b{}] [/bone]\n", i); })},
                   {"a.panim", clip("A = Skeleton3D", {{"0", "@A {\nbone[\"b5\"].position = (0, 7, 0)\n}"}})}});
    game.step(0.5, 2);
    EXPECT_THAT(game.problems(), IsEmpty());
    EXPECT_THAT(game.bone("A", "b99999"), IsAt(99'999, 0, 0));
    game.world.edit<Skeleton3D>(game["A"])->bones.pop_back();
    game.step(0.5);
    EXPECT_THAT(game.bone("A", "b99999"), IsAt(0, 0, 0));
    EXPECT_THAT(game.bone("A", "b99998"), IsAt(99'998, 0, 0));
    EXPECT_THAT(game.bone("A", "b5"), IsAt(0, 7, 0)) << "what the clip left stays";
}

TEST(Cost, EachOfManyWatersJoinsTheFirstThreeThatItOverlaps) {
    // Heaps of five, in a row along z. The first three of a heap are at 0, and the other two a little higher.
    Game game(repeated(50'000, [](int i) {
        return formatted(
            "[W{0}] [WaterBody3D] position = (0, {1}, {2}) wave_scale = 0 quality = low shape = {{ type = cube size = "
            "(4, 4, 4) }} "
            "[/WaterBody3D] [/W{0}]\n",
            i,
            i < 30'000   ? 0
            : i < 40'000 ? 0.04
                         : 0.08,
            i % 10'000 * 7 % 10'000 * 10);
    }));
    game.step(0.1);
    for (const auto& [name, level] : {std::pair("W1", 0.01f), {"W30001", 0.01f}, {"W40001", 0.02f}})
        EXPECT_NEAR(water_height(game.world, game[name], Vec3{0, 0, 70}).value().value_or(NAN), level, 1e-4) << name;
}

}  // namespace
}  // namespace osier::testing
