#include "support/game.hpp"
#include "support/gltf.hpp"

namespace osier::testing {
namespace {

std::vector<draw::Slot> changed_meshes(Game& game) {
    game.step(0);
    std::vector<draw::Slot> slots;
    draw_list(game.world).meshes.take_changes([&](draw::Slot slot) { slots.push_back(slot); });
    return slots;
}

TEST(DrawList, KeepsSlotsAndListsOnlyChanges) {
    Game game(R"([Group] [Node3D/] [/Group] [A] [MeshInstance3D] mesh = "__cube__" [/MeshInstance3D] [/A]
        [B] parent = @Group [MeshInstance3D] mesh = "__cube__" flip_x = true [/MeshInstance3D] [/B])");
    const auto& meshes = draw_list(game.world).meshes;
    EXPECT_EQ(changed_meshes(game).size(), 2);
    EXPECT_THAT(changed_meshes(game), IsEmpty());

    game.set("Group", "position", Vec3{4, 0, 0});
    game.set("Group", "children_modulate", Color{1, 0, 0, 0.5f});
    const std::vector<draw::Slot> changed = changed_meshes(game);
    ASSERT_EQ(changed.size(), 1);
    const draw::MeshItem& item = *meshes.find(changed[0]);
    EXPECT_THAT(item.transform.point({1, 0, 0}), IsAt(3, 0, 0));
    EXPECT_THAT(item.bounds.high, IsAt(4.5f, 0.5f, 0.5f));
    EXPECT_EQ(item.color, (Color{1, 0, 0, 0.5f}));

    game.world.destroy(game["Group"]);
    EXPECT_EQ(changed_meshes(game), changed);
    EXPECT_FALSE(meshes.find(changed[0]));
}

TEST(Meshes, ModelBeatsSurfacesWhichBeatMaterial) {
    Game game(R"($blue = { color = (0, 0, 1) }
        [A] [MeshInstance3D] mesh = "m.glb:mesh[Gem]" mesh = "__cube__" [/MeshInstance3D] [/A]
        [B] [MeshInstance3D] mesh = "__cube__" surfaces = [{ material = $blue, modulate = (1, 0, 1), overrides = [{ name = "shade_flat", value = true }] }] material = "m.glb:mat[0]" [/MeshInstance3D] [/B]
        [C] [MeshInstance3D] model = "m.glb" mesh = "__cube__" material = $blue [/MeshInstance3D] [/C]
        [D] [MeshInstance3D] mesh = "__cube__" material = { color = (0, 0, 1) } [/MeshInstance3D] [/D])",
              {{"m.glb", rigged_model()}});
    ASSERT_THAT(game.problems(), IsEmpty());
    const auto style = [&](draw::Slot slot) { return draw_list(game.world).meshes.find(slot)->surfaces.at(0); };
    EXPECT_EQ(style(0).material->name, "Green");
    EXPECT_EQ(std::tuple(style(1).material, style(1).color.g, style(1).flat_shading),
              std::tuple(style(3).material, 0.0f, true));
    EXPECT_EQ(style(2).material->name, "Red");
}

TEST(Meshes, AGridFollowsItsFormulaAndItsLimit) {
    Game game(R"([G] [MultiMeshInstance3D] mesh = "__cube__" instances = [(9, 9, 9)] instance_scale = 2
        instance_grid = { counts = (2, 2, 3), spacing = (1, 10, 100), origin = (5, 0, 0), height_wave = 1, rotation_step_deg = (0, 90, 0) } [/MultiMeshInstance3D] [/G]
        [Huge] [MultiMeshInstance3D] mesh = "__cube__" instance_grid = { counts = (5000, 5000, 5000) } [/MultiMeshInstance3D] [/Huge])");
    const auto& transforms = draw_list(game.world).meshes.find(0)->instances->transforms;
    ASSERT_EQ(transforms.size(), 12);
    EXPECT_THAT(transforms[9].origin(), IsAt(6, 10 + std::sin(1.04f), 100));
    EXPECT_THAT(transforms[9].x_axis(), IsAt(0, 0, 2));
    EXPECT_THAT(game.problems(), ElementsAre(HasSubstr("16,777,216")));
}

TEST(Models, InstanceTheirHierarchyAndBoundTheirPose) {
    Game game(
        R"([M] root_of = "m.glb" [/M] [P] parent = @M [AnimationPlayer] animation = "m.glb:anim[Bend]" [/AnimationPlayer] [/P]
        [Twin] [MeshInstance3D] mesh = "m.glb:mesh[0]" skeleton = @M position = (0, 0, 7) [/MeshInstance3D] [/Twin])",
        {{"m.glb", rigged_model()}});
    game.step(0.5);
    EXPECT_EQ(game.world.path(game["Gem"]), "M/Skeleton/Tip/Gem");
    EXPECT_EQ(game.field("Lamp", "range") + game.field("node_6", "orthographic_size"), "76");
    draw::DrawList& list = draw_list(game.world);
    EXPECT_EQ(list.palettes.size(), 1);
    EXPECT_THAT(list.meshes.find(1)->bounds.high, IsAt(3, 2, 0));
    EXPECT_THAT(list.meshes.find(2)->bounds.high, IsAt(3, 2, 7));

    game.world.destroy(game["M"]);
    game.step(0);
    EXPECT_EQ(std::pair(list.palettes.size(), list.lights.size()), std::pair(0uz, 0uz));
    EXPECT_THAT(list.meshes.find(2)->bounds.high, IsAt(1, 1, 7));
}

TEST(Models, KeepMorphWeightsThatASceneWouldClamp) {
    Gltf file;
    file.add(3, {1, 1, 1});
    const Game game(
        R"([A] root_of = "m.glb" [/A] [B] root_of = "m.glb" [/B] [B/N] [MeshInstance3D] morph_weights = [3] [/MeshInstance3D] [/B/N])",
        {{"m.glb", file.glb(R"("nodes": [{"name": "N", "mesh": 0}],
            "meshes": [{"weights": [-2], "primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}]}]}])")}});
    EXPECT_EQ(game.field("A/N", "morph_weights") + game.field("B/N", "morph_weights"), "[-2][1]");
}

TEST(Cameras, TheLastActivatedVisibleOneWins) {
    Game game(
        "[A] [Camera3D] active = true [/Camera3D] [/A] [B] [Camera3D] active = true [/Camera3D] [/B] [C] [Camera3D/] "
        "[/C]");
    const auto after = [&](const char* name, const char* field, bool value) {
        game.set(name, field, value);
        game.step(0);
        return game.world.name(active_camera(game.world));
    };
    EXPECT_EQ(after("A", "active", true), "B");
    EXPECT_EQ(after("B", "active", false), "A");
    game.set("C", "active", true);
    EXPECT_EQ(after("B", "active", true), "B");
    EXPECT_EQ(after("B", "active", false), "C");
    EXPECT_EQ(after("A", "active", false), "C");
    EXPECT_EQ(after("A", "active", true), "A");
    EXPECT_EQ(after("A", "visible", false), "C");
}

}  // namespace
}  // namespace osier::testing
