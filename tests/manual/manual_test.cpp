// Compiles and runs the manual's pieces of C and C++, which snippets.py writes out.
#include "includes.inc"
#include "osier/actions/actions.hpp"
#include "osier/audio/mixer.hpp"
#include "osier/osier.h"
#include "osier/render/renderer.hpp"
#include "support/game.hpp"
#include "support/scratch_folder.hpp"

namespace osier::testing {
namespace {

namespace extension {
#include "node_type.inc"
}

/// A project named `game` in the working folder, which quits in its third frame.
class Manual : public ::testing::Test {
protected:
    Manual() {
        folder_.write("game/project.toml", "[project]\nname = 'Manual'\nmain_scene = 'res://main.scn'");
        folder_.write("game/res/main.scn", R"([Hall] script = "a.lua" [Node3D/] [/Hall] [Door] [Node3D/] [/Door])");
        folder_.write("game/res/a.lua",
                      "Window.setSize(8, 8) function Update() if osier.frame() == 3 then osier.quit() end end");
        folder_.write("game/res/hero.glb", os::read_file("examples/showcase/res/walker.glb").value());
        std::filesystem::current_path(folder_ / "");
    }
    ~Manual() override { std::filesystem::current_path(before_); }

    static std::unique_ptr<Engine> started() {
        auto engine = Engine::open(ProjectPlace::of("game").value()).value();
        EXPECT_TRUE(engine->load());
        return engine;
    }

private:
    std::filesystem::path before_ = std::filesystem::current_path();
    ScratchFolder folder_;
};

TEST_F(Manual, OwnLoop) {
    int frames = 0;
    const auto my_input = [] { return std::vector<InputEvent>(); };
    const auto my_output = [&](const Image& picture, const audio::Mixer&) { frames += picture.pixels.empty() ? 0 : 1; };
#include "own_loop.inc"
    EXPECT_EQ(frames, 3);
}

TEST_F(Manual, NodesActionsAndEvents) {
    const auto engine = started();
    World& world = engine->world();
    const NodeId hero = spawn(world, "hero.glb").value(), door = world.find("Door");
    bool is_lit = false;
    Value opener;
#include "edit_nodes.inc"

#include "actions_and_events.inc"

#include "door_sequence.inc"
    ASSERT_TRUE(world.events().emit("opened", std::array{Value(7)}));
    engine->step(1);
    engine->step(0);
    EXPECT_THAT(world.world_position(lamp), IsAt(0, 2, 0));
    EXPECT_THAT(world.world_position(door), IsAt(10, 5, 0));
    EXPECT_TRUE(is_lit);
    EXPECT_EQ(opener, Value(7));
}

TEST_F(Manual, PullingSound) {
    const auto opened = started();
    Engine& engine = *opened;
    World& world = engine.world();
    const double dt = 0.01;
#include "pull_sound.inc"
    EXPECT_EQ(samples.size(), 960);
}

TEST_F(Manual, ANodeTypeAndAFunction) {
    const auto extend = [](Registry& registry) {
        extension::options.extend(registry);
#include "script_function.inc"
    };
    Game game(R"([A] script = "a.lua" [Fan/] [/A])", {{"a.lua", "Fans.spin(Scene.self(), 4)"}}, {.extend = extend});
    EXPECT_EQ(game.field("A", "speed"), "4");
}

TEST_F(Manual, FromC) {
#include "from_c.inc"
    EXPECT_EQ(door.kind, OSIER_NODE);
}

TEST_F(Manual, TheTreeAlone) {
    std::vector<tree::Node<unsigned, float>> nodes(3);
    const unsigned arm = 1, hand = 2;
    int drawn = 0;
    const auto draw = [&](const auto&) { ++drawn; };
#include "tree_alone.inc"
    EXPECT_TRUE(moved);
    EXPECT_EQ(drawn, 2);
}

TEST_F(Manual, Puppets) {
    const auto premultiplied_image = std::make_shared<const Image>(placeholder_image());
    Assets assets;
#include "build_puppet.inc"

#include "puppet_node_type.inc"
    EXPECT_THAT(bytes.value(), HasSubstr("\"Fade\""));
}

}  // namespace
}  // namespace osier::testing
