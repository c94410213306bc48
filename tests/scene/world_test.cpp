#include <random>

#include "osier/core/simd.hpp"
#include "osier/scene/compose_job.hpp"
#include "osier/scene/node_type.hpp"
#include "support/game.hpp"

namespace osier::testing {
namespace {

Transform3D random_transform(std::mt19937& dice) {
    const auto any = [&] { return std::uniform_real_distribution(-1.0f, 1.0f)(dice); };
    return {{any(), any(), any()}, {any(), any(), any(), any()}, {1 + any() / 8, 1, 1 + any() / 8}};
}

TEST(World, AStaleIdIsNeverAnotherNode) {
    const Game game;
    World& world = game.world;
    const NodeId parent = world.create<Node3D>().value(),
                 lamp = world.create<PointLight3D>(parent, "Lamp", {.range = 3}).value();
    world.add_tag(lamp, "old");
    EXPECT_EQ(world.get<PointLight3D>(lamp)->range, 3);
    EXPECT_TRUE(world.get<Node3D>(lamp));
    EXPECT_FALSE(world.get<Camera3D>(lamp));

    world.destroy(parent);
    const NodeId next = world.create<PointLight3D>().value();
    ASSERT_EQ(next.index, lamp.index);
    EXPECT_FALSE(world.valid(lamp) || world.edit<PointLight3D>(lamp) || world.has_tag(next, "old"));
    EXPECT_EQ(world.set(lamp, "range", 1).error().code, ErrorCode::stale_node);
    EXPECT_EQ(world.create<Node>(lamp).error().code, ErrorCode::stale_node);
    world.destroy(lamp);
    world.destroy(World::root());
    EXPECT_EQ(world.size(), 1);
}

TEST(World, FindsByPathAndQueriesInTreeOrder) {
    const Game game(R"([Hall] [Node3D/] [/Hall] [Yard] tags = [lit] [/Yard]
        [Lamp] parent = @Yard tags = [lit] [SpotLight3D/] [/Lamp] [Door] parent = @Hall tags = [lit, wood] [Node3D/] [/Door])");
    World& world = game.world;
    EXPECT_EQ(world.path(game["Door"]), "Hall/Door");
    EXPECT_EQ(world.find("../../Yard/Lamp", game["Hall/Door"]), game["Lamp"]);
    EXPECT_FALSE(world.find("Hall/Lamp"));
    EXPECT_THAT(world.query({.base = "Node3D", .tag = "lit"}), ElementsAre(game["Door"], game["Lamp"]));
    EXPECT_THAT(world.query({.type = "Node3D", .under = game["Hall"]}), ElementsAre(game["Door"]));
    EXPECT_THAT(world.query({.type = "Nothing"}), IsEmpty());
    world.remove_tag(game["Door"], "lit");
    world.set_name(game["Door"], "Gate");
    EXPECT_THAT(world.tags(world.query({.name = "Gate"}).at(0)), ElementsAre("wood"));
}

TEST(World, FieldsReadBackAsSetAndRefuseBadValues) {
    const Game game(
        "[A] [Camera3D] rotation_deg = (0, 270, 0) scale = (-1, 2, 0) rotation = (0, 0, 0, 2) rotation_deg = (0, 270, "
        "0) [/Camera3D] [/A]");
    EXPECT_EQ(game.field("A", "rotation_deg"), "(0, 270, 0)");
    EXPECT_EQ(game.field("A", "scale"), "(-1, 2, 0)");
    game.set("A", "rotation", Quat{});
    EXPECT_EQ(game.field("A", "rotation_deg"), "(0, 0, 0)");
    game.set("A", "zoom", 2);
    EXPECT_EQ(game.field("A", "perspective_fov_y_degrees"), "30");
    game.set("A", "perspective_fov_y_degrees", 500);
    EXPECT_EQ(game.field("A", "perspective_fov_y_degrees"), "120");
    EXPECT_THAT(error_of(game.world.set(game["A"], "position", Vec3{NAN, 0, 0})), HasSubstr("'position' takes"));
    EXPECT_THAT(error_of(game.world.get(game["A"], "actve")), HasSubstr("did you mean 'active'"));
}

/// Random edits, held against matrices and colours worked out from the root each time.
TEST(World, InheritedStateAgreesWithANaiveModel) {
    for (const std::size_t size : {12, 400}) {
        const Game game;
        World& world = game.world;
        std::mt19937 dice(size);
        std::vector<NodeId> ids;
        const auto any = [&] { return ids[dice() % ids.size()]; };
        const auto local = [&](NodeId id) {
            return world.get<Node3D>(id) ? world.get<Node3D>(id)->matrix() : world.get<Node2D>(id)->matrix();
        };
        const auto verify = [&](NodeId id) {
            const Space space = world.type_of(id)->space;
            Affine3 matrix = space == Space::none ? Affine3{} : local(id);
            Color color = world.modulation(id).all * world.modulation(id).self;
            bool visible = world.visible(id), inherits = space != Space::none && !world.top_level(id);
            for (const NodeId above : tree::parents(world.hierarchy(), id)) {
                visible &= world.visible(above);
                color = color * world.modulation(above).all * world.modulation(above).children;
                if (!inherits || world.type_of(above)->space != space) continue;
                matrix = local(above) * matrix;
                inherits = !world.top_level(above);
            }
            ASSERT_THAT(world.world_matrix(id), IsWithin(matrix, 1e-3f));
            ASSERT_EQ(world.visible_in_tree(id), visible);
            ASSERT_EQ(world.effective_color(id), color);
        };
        for (int round = 0; round < 3000; ++round) {
            while (ids.size() < size)
                ids.push_back(world
                                  .create(std::array{"Node3D", "Node3D", "Node2D", "Node"}[dice() % 4],
                                          ids.empty() || dice() % 8 == 0 ? World::root() : any())
                                  .value());
            const NodeId id = any(), other = any();
            switch (dice() % 8) {
                case 0: world.set_top_level(id, dice() % 3 == 0); break;
                case 1: world.set_visible(id, dice() % 3 != 0); break;
                case 2:
                    world.set_modulation(id, {{0.5f, 1, 1, 1}, {1, 0.5f, 1, 1}, {1, 1, dice() % 2 == 0 ? 0.5f : 1, 1}});
                    break;
                case 3:
                    world.destroy(id);
                    std::erase_if(ids, [&](NodeId each) { return !world.valid(each); });
                    break;
                case 4:
                case 5:
                    ASSERT_EQ(world.reparent(id, other).has_value(),
                              id != other && !tree::is_deep_child_of(world.hierarchy(), id, other));
                    break;
                default:
                    if (const auto node = world.edit<Node3D>(id)) *node = random_transform(dice);
                    if (const auto node = world.edit<Node2D>(id)) *node = {{1, 2}, static_cast<float>(round)};
            }
            if (dice() % 3 == 0 && !ids.empty()) verify(any());
            if (round % 200 == 0) std::ranges::for_each(ids, verify);
        }
    }
}

/// A tree that was built depth first has its subtrees in runs of rows, which changes of structure then break up.
TEST(World, AMoveReachesJustItsDescendantsHoweverTheRowsLie) {
    ChangeList moves;
    const Game game;
    World& world = game.world;
    world.watch<Node3D>(moves, Change::moved);
    std::mt19937 dice(9);
    std::vector<NodeId> ids;
    const auto grow = [&](NodeId top, int count) {
        for (std::vector path{top}; count-- > 0;) {
            path.resize(std::max<std::size_t>(1, path.size() - std::min<std::size_t>(path.size(), dice() % 3)));
            path.push_back(ids.emplace_back(world.create<Node3D>(path.back(), "", {{1, 0, 0}}).value()));
        }
    };
    const auto any = [&] { return ids[dice() % ids.size()]; };
    for (int round = 0; round < 600; ++round) {
        while (ids.size() < 500) grow(World::root(), 25);
        if (round % 4 == 1) std::ignore = world.reparent(any(), any());
        if (round % 4 == 2) grow(any(), 5);
        if (round % 4 == 3) world.destroy(any());
        std::erase_if(ids, [&](NodeId id) { return !world.valid(id); });
        world.update_transforms();
        moves.drain([](NodeId) {});

        const NodeId moved = any();
        world.edit<Node3D>(moved)->position.y += 1;
        world.update_transforms();
        std::set<NodeId> told;
        moves.drain([&](NodeId id) { told.insert(id); });
        ASSERT_EQ(told, std::set(std::from_range, tree::family(world.hierarchy(), moved))) << round;
    }
}

TEST(World, ReparentingCanKeepTheWorldTransform) {
    const Game game(R"([A] [Node3D] position = (1, 2, 3) rotation_deg = (10, 90, 0) scale = (2, 2, 2) [/Node3D] [/A]
        [B] [Node3D] position = (5, 0, 0) scale = (1, -1, 1) [/Node3D] [/B] [Flat] [Node3D] scale = (0, 0, 0) [/Node3D] [/Flat])");
    World& world = game.world;
    const Affine3 before = world.world_matrix(game["B"]);
    ASSERT_TRUE(world.reparent(game["B"], game["A"], Keep::world));
    EXPECT_THAT(world.world_matrix(game["B"]), IsWithin(before, 1e-4f));
    EXPECT_TRUE(world.set_world_position(game["B"], {7, 8, 9}));
    EXPECT_THAT(game.position("B"), IsAt(7, 8, 9));
    ASSERT_TRUE(world.reparent(game["B"], game["Flat"], Keep::world));
    EXPECT_FALSE(world.set_world_position(game["B"], {7, 8, 9}));
    EXPECT_THAT(game.position("B"), IsAt(0, 0, 0));
}

TEST(World, AChainOfAHundredThousandWorksWhenBuiltFromItsTip) {
    const Game game;
    World& world = game.world;
    const NodeId tip = world.create<Node3D>(World::root(), "", {{1, 0, 0}}).value();
    NodeId top = tip;
    for (int depth = 1; depth < 100'000; ++depth) {
        const NodeId above = world.create<Node3D>(World::root(), "", {{1, 0, 0}}).value();
        world.reparent(std::exchange(top, above), above).value();
    }
    world.set_visible(top, false);
    EXPECT_EQ(world.world_position(tip).x, 100'000);
    EXPECT_FALSE(world.visible_in_tree(tip));
    world.destroy(top);
    EXPECT_EQ(world.size(), 0);
}

TEST(World, EachWatcherHearsEachChangeOnce) {
    ChangeList edits, moves;
    const Game game("[Arm] [Node3D/] [/Arm] [A] parent = @Arm [PointLight3D/] [/A] [B] [PointLight3D/] [/B]");
    World& world = game.world;
    world.watch<PointLight3D>(edits, Change::edited);
    world.watch<PointLight3D>(moves, Change::moved);
    const auto drained = [](ChangeList& list) {
        std::vector<NodeId> ids;
        list.drain([&](NodeId id) { ids.push_back(id); });
        return ids;
    };
    const NodeId b = game["B"];
    world.edit<PointLight3D>(b)->range = 1;
    game.set("B", "range", 2);
    world.edit<Node3D>(game["Arm"])->position.x = 1;
    world.update_transforms();
    EXPECT_THAT(drained(edits), ElementsAre(b));
    EXPECT_THAT(drained(moves), ElementsAre(game["A"]));
    world.destroy(b);
    const NodeId heir = world.create<PointLight3D>().value();
    EXPECT_THAT(drained(edits), ElementsAre(b, heir));
    EXPECT_TRUE(edits.empty());
}

TEST(ComposeJob, MatchesItsScalarTwinOnEveryTarget) {
    std::mt19937 dice(4);
    std::vector<Transform3D> locals{{}, {.rotation = {0, 0, 0, 0}}, {.scale = {}}};
    std::vector<std::uint32_t> parents{0, 0, 0}, rows{1, 2};
    for (std::uint32_t row = 3; row < 45; ++row) {
        locals.push_back(random_transform(dice));
        parents.push_back(dice() % row);
        rows.push_back(row);
    }
    std::vector<Affine3> plain(45);
    ComposeJob{locals, parents, rows, plain}.run_scalar();
    for_each_simd_target([&](std::string_view target) {
        std::vector<Affine3> batched(45), singly(45);
        ComposeJob{locals, parents, rows, batched}.run();
        for (const std::uint32_t& row : rows) ComposeJob{locals, parents, {&row, 1}, singly}.run();
        EXPECT_EQ(batched, singly) << target;
        for (const std::uint32_t row : rows) EXPECT_THAT(batched[row], IsWithin(plain[row], 1e-4f)) << target;
    });
}

TEST(Events, AListenerMayChangeAnything) {
    Game game("", {}, {.threads = 1}, {.limits = {.queued_events = 2}});
    Events& events = game.world.events();
    std::string heard;
    Connection first{}, second{};
    first = *events.connect("ping", [&] {
        events.disconnect(first);
        events.disconnect(second);
        EXPECT_TRUE(events.connect("ping", [&] { heard += "new "; }));
        EXPECT_TRUE(events.emit("ping"));
        heard += "first ";
    });
    second = *events.connect("ping", [&] { heard += "second "; });
    EXPECT_TRUE(events.emit("ping"));
    events.deliver();
    EXPECT_EQ(heard, "first ");
    EXPECT_TRUE(events.emit("ping"));
    EXPECT_THAT(error_of(events.emit("ping")), HasSubstr("max_queued_events"));
    events.deliver();
    EXPECT_EQ(heard, "first new new ");
}

struct Machine {
    int teeth = 8;
};
struct Fan {
    float speed = 1;
};
void describe(NodeType<Machine>& type) {
    type.base<Node3D>().abstract().field("teeth", &Machine::teeth, "", {.range = at_least(3)});
}
void describe(NodeType<Fan>& type) {
    type.base<Machine>().alias("Blower").field("speed", &Fan::speed, "", {.aliases = {"rate"}});
}

TEST(Registry, AHostsTypeWorksInScenesAndClips) {
    const EngineOptions options{.threads = 1, .extend = [](Registry& registry) {
                                    registry.add_type<Machine>("Machine");
                                    registry.add_type<Fan>("Fan");
                                }};
    Game game(R"([F] [Blower] rate = 4 teeth = 1.9 position = (1, 0, 0) [/Blower] [/F]
                 [P] [AnimationPlayer] animation = "a.panim" bindings = { F = @F } [/AnimationPlayer] [/P])",
              {{"a.panim", clip("F = Fan", {{"0", "@F { teeth = 10 }"}, {"10", "@F { teeth = 13 }"}})}}, options);
    EXPECT_EQ(std::pair(game.world.get<Fan>(game["F"])->speed, game.world.get<Machine>(game["F"])->teeth),
              std::pair(4.0f, 3));
    game.step(0.25);
    EXPECT_EQ(game.field("F", "teeth"), "11");
    EXPECT_THAT(Game("[M] [Machine/] [/M]", {}, options).problems(),
                ElementsAre("main.scn:1:6: error: Machine is abstract"));
}

TEST(World, APathMaySkipLevelsButPrefersAChild) {
    const Game game(R"([Hall] [/Hall] [Shelf] parent = @Hall [/Shelf] [Jar] parent = @Shelf [/Jar]
        [High] parent = @Shelf name = "Lamp" [/High] [Low] parent = @Hall name = "Lamp" [/Low])");
    EXPECT_EQ(game.world.path(game.world.find("Hall/Jar")), "Hall/Shelf/Jar");
    EXPECT_EQ(game.world.path(game.world.find("Hall/Lamp")), "Hall/Lamp");
    EXPECT_FALSE(game.world.find("Jar/Hall"));
}

}  // namespace
}  // namespace osier::testing
