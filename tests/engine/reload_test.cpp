#include "support/fbx.hpp"
#include "support/gltf.hpp"
#include "support/lua.hpp"

namespace osier::testing {
namespace {

struct Edited : Scripted {
    using Scripted::Scripted;

    /// Saves a file and runs a frame of a second. Returns the problems that this brought.
    std::vector<std::string> save(std::string_view name, std::string_view text) {
        const std::ptrdiff_t known = std::ssize(problems());
        EXPECT_TRUE(engine.assets().files().write(full_path(name), text));
        engine.reload_changes();
        engine.reload_changes();
        step(1);
        return {std::from_range, problems() | std::views::drop(known)};
    }
    [[nodiscard]] const draw::MeshItem& first_mesh() { return *draw_list(world).meshes.find(0); }
};

std::string printing(std::string_view what) { return formatted("function Update() print({}) end", what); }

TEST(Reload, AScriptIsReplacedWithWhatItOwned) {
    Edited game("", R"([A] script = ["a.lua", "b.lua"] [/A])",
                {{"a.lua", announcing("OnStop") + " Timer.every(1, print) Scene.self():setVar('kept', 5)"},
                 {"b.lua", printing("'b'")}});
    EXPECT_THAT(game.save("a.lua", announcing("Start") + ' ' + printing("Scene.self():getVar('kept')")), IsEmpty());
    EXPECT_EQ(output(game), "A Start|5|b");
}

TEST(Reload, WaitsUntilAFileHasStoppedChanging) {
    Edited game("");
    for (const char* text : {"print(", "print('whole')"}) {
        ASSERT_TRUE(game.engine.assets().files().write("res://main.lua", text));
        game.engine.reload_changes();
    }
    game.engine.reload_changes();
    EXPECT_EQ(output(game), "whole");
    EXPECT_THAT(game.problems(), IsEmpty());
}

TEST(Reload, ABadScriptOrModuleLeavesTheOldOneRunning) {
    for (const char* file : {"main.lua", "word.lua"}) {
        Edited game("", "",
                    {{"main.lua", "local word = require('word') " + printing("word")}, {"word.lua", "return 'old'"}});
        for (const char* bad : {"\nx = = 1", "Timer.every(1, print)\nerror('no')"}) {
            EXPECT_THAT(game.save(file, bad), Contains(HasSubstr(formatted("{}:2:1: error", file))));
            EXPECT_EQ(output(game), "old") << file << bad;
        }
        EXPECT_THAT(game.save(file, file[0] == 'm' ? printing("'new'") : "return 'new'"), IsEmpty());
        EXPECT_EQ(output(game), "new");
    }
}

TEST(Reload, ABadFileIsKeptFromWhatWillNeedItLater) {
    Edited game("", "",
                {{"main.lua", R"(function Update()
                      local shot = Scene.create("Node", nil, { script = "shot.lua" }) shot:destroy() end)"},
                 {"shot.lua", "print(require('word'))"},
                 {"word.lua", "return 'old'"}});
    game.step(1);
    for (const char* file : {"shot.lua", "word.lua"})
        EXPECT_THAT(game.save(file, "x = = 1"), Contains(HasSubstr(file)));
    EXPECT_EQ(output(game), "old|old|old");
}

TEST(Reload, AnEditMaySpanAScriptAndItsModule) {
    Edited game("", "", {{"main.lua", "print(require('m').a())"}, {"m.lua", "return { a = function() return 1 end }"}});
    EXPECT_EQ(game.save("main.lua", "print(require('m').b())").size(), 1);
    EXPECT_THAT(game.save("m.lua", "return { b = function() return 2 end }"), IsEmpty());
    EXPECT_EQ(output(game), "1|2");
}

TEST(Reload, OneBrokenScriptHoldsUpNoOther) {
    Edited game("", R"([A] script = "a.lua" [/A])", {{"a.lua", ""}});
    game.save("a.lua", "x = = 1");
    game.save("main.lua", "print('new')");
    EXPECT_EQ(output(game), "new");
}

TEST(Reload, RevivesAScriptThatFailedOrWasMissing) {
    Edited game("error('no')", R"([A] script = "a.lua" [/A] [B] script = "b.lua" [/B])", {{"b.lua", "x = = 1"}});
    for (const char* file : {"main.lua", "a.lua", "b.lua"}) game.save(file, announcing("Start"));
    EXPECT_EQ(output(game), "Actor Start|A Start|B Start");
}

TEST(Reload, ASceneChangesOnlyWhatItsFileChanged) {
    const auto scene = [](std::string_view height, std::string_view rest) {
        return formatted(R"([Actor] script = "main.lua" script_vars = {{ a = {0}, b = 1 }}
            [Node3D] position = (0, {0}, 0) [/Node3D] [/Actor] {1})",
                         height, rest);
    };
    Edited game("print('started') me:setScale(3, 3, 3) me:setVar('b', 9) Scene.find('Shot'):destroy()", "",
                {{"main.scn", scene("1", "[Gone] [/Gone] [Moved] parent = @Gone [/Moved] [Shot] [/Shot]")}});
    const NodeId actor = game["Actor"], moved = game["Moved"];
    EXPECT_THAT(game.save("main.scn", scene("2", R"([Moved] parent = @New [/Moved] [Shot] [/Shot]
        [New] parent = @Actor script = "main.lua" [Nod3D/] [/New])")),
                ElementsAre(HasSubstr("Nod3D")));
    EXPECT_THAT(game.position("Actor"), IsAt(0, 1, 0));

    EXPECT_THAT(
        game.save("main.scn", scene("2", "[Moved] parent = @New [/Moved] [Shot] [/Shot] [New] parent = @Actor [/New]")),
        IsEmpty());
    EXPECT_EQ(game["Actor/New/Moved"], moved);
    EXPECT_EQ(game["Actor"], actor);
    EXPECT_FALSE(game.world.find("Gone") || game.world.find("Shot"));
    EXPECT_THAT(game.position("Actor"), IsAt(0, 2, 0));
    EXPECT_EQ(game.field("Actor", "scale"), "(3, 3, 3)");
    EXPECT_EQ(game.world.scripts(actor)->variables, (Map{{"a", 2}, {"b", 9}}));
    EXPECT_EQ(output(game), "started");
}

TEST(Reload, ARetypedNodeKeepsItsChildrenAndItsPlace) {
    const auto scene = [](std::string_view type) {
        return formatted(R"($root = @Top [Top] [{}/] [/Top] [Actor] parent = @Top script = "main.lua" [/Actor])", type);
    };
    Edited game("Scene.create('Node', 'Top', { name = 'Made' }) wait() print(Scene.root():type())", "",
                {{"main.scn", scene("Node3D")}});
    const NodeId made = game["Top/Made"];
    EXPECT_THAT(game.save("main.scn", scene("Node2D")), IsEmpty());
    EXPECT_EQ(output(game), "Node2D");
    EXPECT_EQ(game["Top/Made"], made);
}

TEST(Reload, EveryInstanceOfASceneFollowsIt) {
    const auto lamp = [](int range) {
        return formatted("$root = @L [L] [PointLight3D] range = {} [/PointLight3D] [/L]", range);
    };
    Edited game("Scene.spawn('lamp.scn', me, { name = 'Spawned' })",
                R"([Plain] root_of = "lamp.scn" [/Plain]
                   [Own] root_of = "lamp.scn" [PointLight3D] range = 7 [/PointLight3D] [/Own])",
                {{"lamp.scn", lamp(1)}});
    for (const int range : {2, 3}) {
        EXPECT_THAT(game.save("lamp.scn", "[L"), Contains(HasSubstr("lamp.scn:1:")));
        EXPECT_THAT(game.save("lamp.scn", lamp(range)), IsEmpty());
        EXPECT_EQ(game.field("Spawned", "range") + game.field("Plain", "range") + game.field("Own", "range"),
                  formatted("{0}{0}7", range));
    }
}

TEST(Reload, AClipPlaysOnFromWhereItWas) {
    const auto rising = [](int top) {
        return clip("T = PointLight3D", {{"0", "@T { range = 0 }"}, {"100", formatted("@T {{ range = {} }}", top)}});
    };
    Edited game("", R"([T] [PointLight3D/] [/T]
        [P] [AnimationPlayer] animation = "a.panim" bindings = { T = @T } [/AnimationPlayer] [/P])",
                {{"a.panim", rising(10)}});
    EXPECT_THAT(game.save("a.panim", "[Animation"), Contains(HasSubstr("a.panim:1:")));
    EXPECT_NEAR(game.world.get<PointLight3D>(game["T"])->range, 1, 1e-3);
    EXPECT_THAT(game.save("a.panim", rising(20)), IsEmpty());
    EXPECT_NEAR(game.world.get<PointLight3D>(game["T"])->range, 4, 1e-3);
}

TEST(Reload, MaterialsAndTexturesReachTheDrawList) {
    const auto png = [](std::uint32_t width) { return encode_png({{width, 1}, std::vector<Pixel>(width)}).value(); };
    for (const char* material : {R"("a.pmat")", R"({ roughness = 0.5, base_color_texture = "a.png" })"}) {
        Edited game(
            "", formatted(R"([M] [MeshInstance3D] mesh = "__cube__" material = {} [/MeshInstance3D] [/M])", material),
            {{"a.pmat", "roughness = 0.5\nbase_color_texture = \"a.png\""}, {"a.png", png(1)}});
        const auto shown = [&] { return game.first_mesh().surfaces.at(0).material; };
        const auto width = [&] { return shown()->maps[Material::base_color_map].texture.image->size.width; };
        EXPECT_THAT(game.save("a.png", "damaged"), Contains(HasSubstr("a.png")));
        EXPECT_EQ(width(), 1) << material;
        for (const std::uint32_t wanted : {5u, 6u}) {
            EXPECT_THAT(game.save("a.png", png(wanted)), IsEmpty());
            EXPECT_EQ(width(), wanted) << material;
        }
        if (material[0] == '{') continue;
        EXPECT_THAT(game.save("a.pmat", "roughness = = 1"), Contains(HasSubstr("a.pmat:1:")));
        EXPECT_EQ(shown()->roughness, 0.5f);
        EXPECT_THAT(game.save("a.pmat", "roughness = 1"), IsEmpty());
        EXPECT_EQ(shown()->roughness, 1);
    }
}

TEST(Reload, AModelUpdatesItsNodesMeshesAndClips) {
    const auto model = [](float size) {
        Gltf file;
        file.add(3, {0, 0, 0, size, 0, 0, 0, 1, 0});
        file.add(1, {0, 100});
        file.add(3, {size, size, size, size, size, size});
        return file.glb(
            formatted(R"("nodes": [{{"name": "Fin", "mesh": 0}}, {{"name": "Tip", "translation": [0, {}, 0]}}],
            "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
            "animations": [{{"name": "Grow", "samplers": [{{"input": 1, "output": 2}}],
                             "channels": [{{"sampler": 0, "target": {{"node": 1, "path": "scale"}}}}]}}])",
                      size));
    };
    Edited game("while true do wait() Animation.play('M', 'Grow') end", R"([M] root_of = "m.glb" [/M])",
                {{"m.glb", model(1)}});
    const NodeId tip = game["Tip"];
    EXPECT_THAT(game.save("m.glb", "damaged"), Contains(HasSubstr("m.glb")));
    EXPECT_EQ(game["Tip"], tip);
    EXPECT_THAT(game.save("m.glb", model(4)), IsEmpty());
    game.step(1);
    EXPECT_THAT(game.world.world_position(tip), IsAt(0, 4, 0));
    EXPECT_EQ(game.field("Tip", "scale"), "(4, 4, 4)");
    EXPECT_EQ(game.first_mesh().bounds.high.x, 4);
}

TEST(Reload, ARetargetFileIsNoticedAsItComesChangesAndGoes) {
    Edited game("", R"([Arm] [Skeleton3D] skeleton = "arm.pskel3d" [/Skeleton3D] [/Arm]
        [M] root_of = "m.fbx" [/M]
        [P] parent = @Arm [AnimationPlayer] animation = "m.fbx:anim[Bend]" playback = once [/AnimationPlayer] [/P]
        [Q] parent = @M [AnimationPlayer] animation = "m.fbx:anim[Bend]" playback = once [/AnimationPlayer] [/Q])",
                {{"m.fbx", rigged_fbx().binary()}, {"arm.pskel3d", arm_skeleton}});
    EXPECT_THAT(game.save("m.pretarget", "Tip => Hand"), IsEmpty());
    EXPECT_THAT(game.bone("Arm", "Hand"), IsAt(1, 2, 0));
    EXPECT_THAT(game.bone("M", "Socket"), IsAt(1, 1.5f, 0));

    EXPECT_THAT(game.save("m.pretarget", "Tip = Lower"), Contains(HasSubstr("m.pretarget:1:1: error")));
    EXPECT_THAT(game.bone("Arm", "Hand"), IsAt(1, 2, 0));
    EXPECT_THAT(game.bone("M", "Socket"), IsAt(1, 1.5f, 0));
    EXPECT_THAT(game.save("m.pretarget", "Tip => Lower"), IsEmpty());
    EXPECT_THAT(game.bone("Arm", "Lower"), IsAt(1, 1, 0));

    EXPECT_TRUE(game.engine.assets().files().remove("res://m.pretarget"));
    EXPECT_THAT(game.save("unused.txt", ""), ElementsAre(HasSubstr("matches no bone or node of 'Arm'")));
    EXPECT_EQ(game.world.get<AnimationPlayer>(game["P"])->animation->channels.size(), 1);
}

TEST(Reload, ARetargetFileReachesThePanimBesideIt) {
    Edited game("", R"([Arm] [Skeleton3D] skeleton = "arm.pskel3d" [/Skeleton3D] [/Arm]
        [P] [AnimationPlayer] animation = "a.panim" bindings = { T = @Arm } [/AnimationPlayer] [/P])",
                {{"a.panim", clip("T = Skeleton3D", {{"0", "@T {\nbone[Hand].position = (5, 0, 0)\n}"}})},
                 {"arm.pskel3d", arm_skeleton}});
    EXPECT_THAT(game.save("a.pretarget", "source = T\ntarget = T\nHand => Upper"), IsEmpty());
    EXPECT_THAT(game.bone("Arm", "Upper"), IsAt(5, 0, 0));
}

TEST(Reload, NewMarkersReachPlayersAndScripts) {
    Edited game(
        "Events.on('step', function() print('heard') end) "
        "wait(1.5) Animation.play('N', 'Turn').onMarker('hit', function() print('hit') end)",
        R"([M] root_of = "m.fbx" [/M] [N] root_of = "m.fbx" [/N]
        [P] parent = @M [AnimationPlayer] animation = "m.fbx:anim[Bend]" [/AnimationPlayer] [/P])",
        {{"m.fbx", rigged_fbx().ascii()}});
    EXPECT_THAT(game.save("m.pmarkers",
                          "[clip Bend] marker = { name = step, time = 0.004 } [/clip]\n"
                          "[clip Turn] marker = { name = hit, time = 0.5 } [/clip]"),
                IsEmpty());
    game.step(0.25, 10);
    EXPECT_THAT(game.printed(), AllOf(Contains("heard").Times(4), Contains("hit").Times(1)));
}

TEST(Reload, ABrokenScriptIsNotReportedAgainForAnotherScriptsSave) {
    Scripted game("", R"([Other] script = "other.lua" [Node/] [/Other])", {{"other.lua", ""}});
    for (const char* path : {"main.lua", "other.lua"}) {
        ASSERT_TRUE(game.engine.assets().files().write(path, "x = = 1"));
        game.engine.reload_changes();
        game.engine.reload_changes();
    }
    EXPECT_THAT(game.problems(), ElementsAre(HasSubstr("main.lua:1:"), HasSubstr("other.lua:1:")));
}

TEST(Reload, ARejectedScriptIsNotRunAgainForAnotherScriptsSave) {
    Scripted game("", R"([Other] script = "other.lua" [Node/] [/Other])", {{"other.lua", ""}});
    for (const auto& [path, text] :
         {std::pair("main.lua", "print('tried') error('no')"), {"other.lua", "print('other')"}}) {
        ASSERT_TRUE(game.engine.assets().files().write(path, on_start(text)));
        game.engine.reload_changes();
        game.engine.reload_changes();
    }
    EXPECT_THAT(game.printed(), ElementsAre("tried", "other"));
}

}  // namespace
}  // namespace osier::testing
