#include <random>

#include "osier/anim/packed_clip.hpp"
#include "osier/core/os.hpp"
#include "osier/engine/reports.hpp"
#include "osier/scene/api.hpp"
#include "osier/scene/scene_writer.hpp"
#include "osier/text/layout.hpp"
#include "support/allocations.hpp"
#include "support/everything.hpp"

namespace osier::testing {
namespace {

/// What the draw list shows, whichever slots it uses.
std::multiset<std::string> drawn(World& world) {
    std::multiset<std::string> items;
    draw_list(world).meshes.for_each([&](draw::Slot, const draw::MeshItem& item) {
        items.insert(::testing::PrintToString(item.bounds.high) + item.mesh->name);
    });
    draw_list(world).lights.for_each(
        [&](draw::Slot, const draw::Light& light) { items.insert(::testing::PrintToString(light.color)); });
    return items;
}

TEST(State, EveryTypeIsInTheSharedScene) {
    Game game(everything, everything_files());
    game.world.create<Node>().value();
    EXPECT_THAT(game.problems(), IsEmpty());
    for (const TypeInfo& type : game.engine.registry().types())
        EXPECT_FALSE(game.world.query({.type = type.name}).empty()) << type.name;
}

TEST(State, NoMethodOfNodesHidesAField) {
    const Game game;
    const Registry& registry = game.engine.registry();
    for (const TypeInfo& type : registry.types())
        for (const Field& field : type.fields) EXPECT_FALSE(registry.api().find("Node." + field.name)) << field.name;
}

TEST(State, SnapshotStepRestoreStepGivesTheSameHash) {
    Game game(everything, everything_files());
    World& world = game.world;
    game.step(0.1, 3);
    game.set("Bend", "speed", 2);  // A change that no system has seen yet.
    std::ignore = world.events().post([] {}, {}, {});
    const std::uint64_t before = world.hash();
    const World::Snapshot snapshot = world.snapshot();

    const auto play = [&] {
        game.step(0.13, 20);
        world.destroy(game["Spare"]);
        world.reparent(game["Arm"], spawn(world, "m.glb").value()).value();
        game.step(0.13, 5);
        return std::tuple(world.hash(), dump_json(world).value(), drawn(world));
    };
    const auto first = play();
    EXPECT_NE(world.hash(), before);
    world.destroy(game["Top"]);
    game.step(1);
    for (int repeat = 0; repeat < 2; ++repeat) {
        ASSERT_TRUE(world.restore(snapshot));
        EXPECT_EQ(world.hash(), before);
        EXPECT_EQ(play(), first);
    }
    EXPECT_FALSE(game.engine.make_world()->restore(snapshot));
}

TEST(State, ASavedWorldLoadsBackEqual) {
    Game game(everything, everything_files());
    game.step(0.1, 7);
    const std::vector tops(std::from_range, game.world.children(World::root()));
    const std::string saved = scene_text(game.world, tops).value();
    EXPECT_EQ(text::laid_out({1, "a", saved}, ".scn"), saved);
    Game copy("", [&] {
        FileMap files = everything_files();
        files["saved.scn"] = saved;
        return files;
    }());
    spawn(copy.world, "saved.scn").value();
    EXPECT_THAT(copy.problems(), IsEmpty());
    const auto fields_of = [](const World& world) {
        std::vector<std::string> lines;
        for (const NodeId id : world.descendants())
            for (const TypeInfo* type = world.type_of(id); type; type = type->base)
                for (const Field& field : type->fields)
                    if (const Value value = field.get(world, id); field.stored)
                        lines.push_back(formatted("{}.{} = {}", world.path(id), field.name,
                                                  value.as<NodeId>() ? world.path(*value.as<NodeId>())
                                                                     : text::print(with_nodes_mapped(
                                                                           value, [](NodeId) { return NodeId(); }))));
        return lines;
    };
    EXPECT_THAT(fields_of(copy.world), ::testing::ContainerEq(fields_of(game.world)));
}

TEST(State, EveryFieldReadsBackAndTheHashSeesEveryChange) {
    Game game(everything, everything_files());
    World& world = game.world;
    for (const NodeId id : world.query({})) {
        for (const TypeInfo* type = world.type_of(id); type; type = type->base) {
            for (const Field& field : type->fields) {
                const Value value = field.get(world, id);
                // By name, the transform of an attachment in a model is its bone's.
                if (!field.stored || &Accessor::bind(world, id, field.name)->field() != &field) continue;
                const std::uint64_t before = world.hash();
                if (const bool* flag = value.as<bool>()) world.set(id, field.name, !*flag).value();
                if (const double* number = value.as<double>())
                    world.set(id, field.name, *number == 0 ? 1 : *number / 2).value();
                EXPECT_EQ(world.hash() == before, field.get(world, id) == value) << field.name;
                EXPECT_EQ(error_of(world.set(id, field.name, value)), "");
                EXPECT_EQ(world.hash(), before) << field.name;
            }
        }
    }
}

TEST(State, ThreadsAndOtherWorldsChangeNothing) {
    std::set<std::string> dumps;
    for (const unsigned threads : {1, 2, 5}) {
        Game game(everything, everything_files(), {.threads = threads});
        const auto other = game.engine.make_world();
        for (unsigned i = 0; i < threads; ++i) spawn(*other, "main.scn").value();
        for (int i = 0; i < 40; ++i) {
            spawn(game.world, "main.scn").value();
            game.step(0.03);
            step(*other, 1);
        }
        dumps.insert(dump_json(game.world).value());
    }
    EXPECT_EQ(dumps.size(), 1);
}

TEST(Frame, ASteadyOneAllocatesNothing) {
    Game game(everything, everything_files());
    game.step(0.01, 400);
    EXPECT_EQ(allocations_during([&] { game.step(0.01, 100); }), 0);
}

TEST(Check, FindsProblemsInFilesThatNoSceneUses) {
    Game game("", {{"a.pmat", "colour = 1"},
                   {"b.panim", clip("T = Nod3D\nU = Node3D", {{"0", "@U { range = 1 }"}})},
                   {"c/d.glb", "x"},
                   {"c/e.png", ""},
                   {"notes.txt", "?"}});
    game.engine.check("res://c/");
    EXPECT_THAT(game.problems(), ElementsAre(HasSubstr("c/d.glb: error"), HasSubstr("c/e.png: error")));
    game.engine.check();
    EXPECT_THAT(game.problems(),
                ::testing::IsSupersetOf({HasSubstr("a.pmat:1:1: warning"), HasSubstr("no node type 'Nod3D'"),
                                         HasSubstr("no field 'range'"), HasSubstr("no nodes")}));
}

/// `./dev deep` runs many more rounds.
TEST(DamagedFiles, AreReadOrRefusedButNeverCrash) {
    const int rounds = parse_number<int>(os::variable("OSIER_DAMAGE_ROUNDS").value_or("")).value_or(48);
    FileMap whole = everything_files();
    whole["main.scn"] = everything;
    std::mt19937 dice(1);
    for (const auto& [name, bytes] : whole) {
        int reported = 0;
        for (int round = 0; round < rounds; ++round) {
            FileMap files = whole;
            std::string& damaged = files[name];
            constexpr std::string_view marks = "0129-e[]{}()/@$\"\n \xFF";
            if (round % 4 == 0) damaged.resize(dice() % damaged.size());
            for (int change = 0; change < round % 4; ++change)
                damaged[dice() % damaged.size()] = marks[dice() % marks.size()];
            Game game("", files);
            if (game.engine.load("main.scn")) game.step(0.7, 3);
            EXPECT_TRUE(dump_json(game.world));
            reported += game.problems().empty() ? 0 : 1;
        }
        EXPECT_GT(reported, 0) << name;
    }
}

TEST(Examples, FirefliesIsCleanAndItsJarCatchesSome) {
    const auto engine = Engine::open(ProjectPlace::of("examples/fireflies").value(), {.threads = 1}).value();
    engine->assets().files().mount("user", memory_mount({}));
    engine->check();
    engine->load().value();
    World& world = engine->world();
    for (const char* key : {"KeyD", "KeyW", "KeyA", "KeyS", "KeyD", "KeyW", "KeyA", "KeyS"}) {
        for (const float down : {1.0f, 0.0f}) {
            world.system<Input>().feed({.control = control_named(key).value(), .value = down});
            for (int frame = 0; frame < 8; ++frame) engine->step(1.0 / 20);
        }
    }
    EXPECT_EQ(engine->diagnostics().all().size(), 0);
    EXPECT_THAT(world.system<Shell>().window.title, HasSubstr("caught"));
}

TEST(Showcase, IsCleanAndItsClipsAreAllOnThePackedPath) {
    const auto engine = Engine::open(ProjectPlace::of("examples/showcase").value(), {.threads = 1}).value();
    engine->check();
    EXPECT_EQ(engine->diagnostics().all().size(), 0);
    const Handle<Model> model = engine->assets().load<Model>("walker.glb").value();
    const Skeleton skeleton = model->skeleton(0, 1);
    for (const Clip& clip : model->clips) {
        std::vector<BoneCurve> curves;
        curves.reserve(clip.channels.size());
        for (const Channel& channel : clip.channels)
            curves.push_back(
                {static_cast<std::uint32_t>(skeleton.find(channel.target)), channel.property, &channel.curve});
        EXPECT_EQ(PackedClip(Rig(skeleton), curves, clip.cycle).exact.size(), 0) << clip.name;
    }
}

}  // namespace
}  // namespace osier::testing
