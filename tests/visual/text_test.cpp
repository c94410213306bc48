#include "osier/assets/translations.hpp"
#include "osier/visual/debug.hpp"
#include "osier/visual/labels.hpp"
#include "support/font.hpp"
#include "support/scratch_folder.hpp"
#include "support/scripted.hpp"

namespace osier::testing {
namespace {

using draw::Canvas;

std::vector<draw::Piece> pieces(World& world, Canvas::Layer layer = Canvas::plane) {
    const Canvas& canvas = draw_list(world).canvas;
    std::vector<draw::Piece> found;
    for (const draw::Slot slot : canvas.orders[layer]) found.append_range(canvas.items.find(slot)->pieces);
    return found;
}

/// Around all the pieces: left, right and top.
Vec3 extent(std::span<const draw::Piece> all) {
    Bounds bounds;
    for (const draw::Piece& piece : all)
        for (const Vec2 corner : piece.corners) bounds.include(Vec3{corner.x, corner.y, 0});
    return {bounds.low.x, bounds.high.x, bounds.high.y};
}

TEST(Labels, WrapAndAlignInTheirBox) {
    Game game(R"([L] [Label2D] text = "AAA\nAAAAAAA" font = "a.ttf" size = (64, 100) h_align = right v_align = top
                     [/Label2D] [/L])",
              {{"a.ttf", square_font()}});
    EXPECT_THAT(extent(pieces(game.world)), IsAt(-28, 32, 50));
    game.set("L", "size", Vec2{});
    game.step(0);
    EXPECT_THAT(extent(pieces(game.world)), IsAt(-140, 0, 0));
    EXPECT_THAT(game.problems(), IsEmpty());
}

TEST(Labels, ShrinkRatherThanSplitAWord) {
    Game game(R"([L] [Label2D] text = "AAAAA" font = "a.ttf" size = (64, 100) [/Label2D] [/L])",
              {{"a.ttf", square_font()}});
    const Vec3 shrunk = extent(pieces(game.world));
    EXPECT_NEAR(shrunk.y, 30.5, 1.5);
    EXPECT_NEAR(shrunk.z, shrunk.y / 5, 1e-3) << "it is one line";
}

TEST(Labels, AProjectsDefaultFontIsUsedAndReloaded) {
    for (const std::string_view table : {"graphics", "rendering"}) {
        const ScratchFolder folder;
        folder.write("project.toml", formatted("[project]\nname = 'T'\nmain_scene = 'm.scn'\n[{}]\n"
                                               "default_font = ['res://gone.ttf', 'res://a.ttf']",
                                               table));
        folder.write("res/a.ttf", square_font());
        folder.write("res/m.scn", R"([L] [Label2D] text = "A" [/Label2D] [/L])");
        const auto engine = Engine::open(ProjectPlace::of(folder / "").value(), {.threads = 1}).value();
        ASSERT_EQ(error_of(engine->load()), "");
        EXPECT_THAT(extent(pieces(engine->world())), IsAt(-10, 10, 10));
        ASSERT_EQ(engine->diagnostics().all().size(), 1);
        EXPECT_THAT(engine->diagnostics().all()[0].text(), HasSubstr("project.toml:5:17: warning: cannot load"));

        folder.write("res/a.ttf", square_font(u'B') + ' ');
        for (int call = 0; call < 2; ++call) engine->reload_changes();
        engine->step(0);
        EXPECT_LT(extent(pieces(engine->world())).y, 9);
    }
}

TEST(Labels, OnlyFilesHaveEscapes) {
    Scripted game(R"(Scene.find("B").text = "a\\n")",
                  R"([A] [Label2D] text = "a\nb\\n\q" [/Label2D] [/A] [B] [Label2D/] [/B])");
    EXPECT_EQ(game.world.get<Label2D>(game["A"])->text, "a\nb\\n\\q");
    EXPECT_EQ(game.world.get<Label2D>(game["B"])->text, "a\\n");
    EXPECT_THAT(game.problems(), IsEmpty());
}

TEST(Labels, AFontThatFailsLeavesTheDefault) {
    Game game(R"([L] [Label2D] text = "ab" font = "a.ttf" [/Label2D] [/L] [M] [Label2D/] [/M])", {{"a.ttf", "text"}});
    EXPECT_EQ(pieces(game.world).size(), 2);
    EXPECT_THAT(game.problems(), ElementsAre(HasSubstr("not a TrueType")));
    EXPECT_EQ(game.field("M", "font"), "\"default\"");
    game.set("M", "font", "system://Some Name");
    EXPECT_EQ(game.field("M", "font"), "\"system://Some Name\"");
    EXPECT_EQ(typesetter(game.world).shaped_count(), 1);
}

TEST(Labels, ATypewriterShapesNothing) {
    Scripted game(R"(local l = Scene.find("L") Tween.to(l, "visible_characters", Text.length(l.text), 4))",
                  R"([L] [Label2D] text = "[color=#f00]ab[/color]cd" visible_characters = 0 [/Label2D] [/L])");
    for (std::size_t shown = 0; shown <= 4; ++shown, game.step(1)) EXPECT_EQ(pieces(game.world).size(), shown);
    EXPECT_EQ(typesetter(game.world).shaped_count(), 1);
    EXPECT_THAT(game.problems(), IsEmpty());
}

TEST(Labels, TextShrinksToFitASign) {
    Game game(R"([L] [Label3D] text = "A" font = "a.ttf" font_size = 10 size = (8, 4) padding = 0.25 [/Label3D] [/L])",
              {{"a.ttf", square_font()}});
    EXPECT_THAT(extent(pieces(game.world, Canvas::volume)), IsAt(-0.5f, 0.5f, 0.5f));
    game.set("L", "font_size", 20);
    game.step(0);
    EXPECT_THAT(extent(pieces(game.world, Canvas::volume)), IsAt(-1, 1, 1));
    game.set("L", "text", "AAAAAAAA");
    game.step(0);
    const Vec3 shrunk = extent(pieces(game.world, Canvas::volume));
    EXPECT_NEAR(shrunk.y, 1.9, 0.101);
    EXPECT_LE(shrunk.z, 0.25);

    const std::size_t shaped = typesetter(game.world).shaped_count();
    game.set("L", "backdrop_color", Color{});
    game.set("L", "corner_radii", "full");
    game.step(0);
    EXPECT_EQ(pieces(game.world, Canvas::volume)[0].radii, (Vec4{2, 2, 2, 2}));
    EXPECT_EQ(typesetter(game.world).shaped_count(), shaped);
    game.set("L", "size", Vec2{});
    game.step(0);
    EXPECT_THAT(pieces(game.world, Canvas::volume), IsEmpty());
}

/// The translation of `go` in French, and then each problem's place.
std::string read_table(std::string bytes) {
    Diagnostics diagnostics;
    const auto table = parse_translations(diagnostics.add_source("t.csv", std::move(bytes)).value(), diagnostics);
    std::string found(table ? table->find("go", "fr") : "none");
    for (const Diagnostic& problem : diagnostics.all())
        found += formatted(" {}:{}", problem.where.line, problem.where.column);
    return found;
}

TEST(Localisation, ReadsWhatSpreadsheetsSave) {
    for (const auto& [bytes, wanted] :
         std::map<std::string, std::string>{{"key,en,fr\ngo,Go,\"Prêt, \"\"partez\"\"\"", "Prêt, \"partez\""},
                                            {"\xEF\xBB\xBF;;\r\nKey;EN;FR;\r\n;;\r\n\r\n go ;Go; a, b ;\r\n", "a, b"},
                                            {"sep=;\n\"key\";;\"fr\"\ngo;a note;\"two\nlines\"\n", "two\nlines"},
                                            {"key\ten\tfr\ngo\t\tlast\n", "last"},
                                            {"key,fr\ngo,first\n,skipped\ngo,second", "second"},
                                            {"key,en,fr\ngo,Go,", "Go"},
                                            {"Menus, and more\nSaved;today\n\nkey;en;fr\ngo;Go;a, key, b", "a, key, b"},
                                            {",fr,key\n,Allez,go\n,alone", "Allez"},
                                            {"\" key\",\"fr \"\n\"go \",\" a, b \"", "a, b"},
                                            {"id,en,fr\nitem,Key,Clé", "none 1:1"},
                                            {"key,fr\nstop,Halte", "go"},
                                            {"", "go"},
                                            {"key,fr\ngo,a,b", "a 2:6"},
                                            {"id,fr", "none 1:1"},
                                            {"key,fr,FR", "none 1:8"},
                                            {"key,fr\ngo,\"é\"x", "none 2:7"},
                                            {"key,fr\n\ngo,\"open", "none 3:4"}})
        EXPECT_EQ(read_table(bytes), wanted) << bytes;
}

TEST(Localisation, AMissingTableOrKeyIsWarnedOfOnce) {
    Game game("[A] [Label2D] text = %loc:paly [/Label2D] [/A] [B] [Label2D] text = %loc:play [/Label2D] [/B]");
    EXPECT_THAT(game.problems(), ElementsAre(HasSubstr("needs a localization.csv")));
    set_translations(game.world, std::make_shared<const Translations>(Translations{{"en"}, {{"play", {"Go"}}}}), "en");
    game.step(0, 2);
    EXPECT_EQ(pieces(game.world).size(), 6);
    ASSERT_EQ(game.problems().size(), 2);
    EXPECT_THAT(game.problems()[1], AllOf(HasSubstr("main.scn:1:2"), HasSubstr("did you mean 'play'?")));
}

TEST(Localisation, AChangeOfLocaleIsAnEvent) {
    Scripted game(R"(Events.on("locale_changed", function(code) print(code) end))");
    set_translations(game.world, std::make_shared<const Translations>(Translations{{"en", "fr"}}), "en");
    for (const char* code : {"en", "FR", "fr"}) ASSERT_TRUE(set_locale(game.world, code));
    game.step(0);
    EXPECT_THAT(game.printed(), ElementsAre("fr"));
}

TEST(Localisation, AProjectChangesLocaleAndTableWhileItRuns) {
    const ScratchFolder folder;
    folder.write("project.toml", "[project]\nname = 'T'\nmain_scene = 'm.scn'\n[localization]\ndefault_locale = 'FR'");
    folder.write("locale.csv", "key,en,fr\ngo,Go,Partez");
    folder.write("res/m.scn", "[L] script = \"s.lua\" [Label2D] text = %loc:go [/Label2D] [/L]");
    folder.write("res/s.lua", on_start("print(Locale.get(), Locale.list()[1], Locale.translate('go'), "
                                       "(pcall(Locale.set, 'de'))) Locale.set('fr-CA')"));
    const auto engine = Engine::open(ProjectPlace::of(folder / "").value(), {.threads = 1}).value();
    World& world = engine->world();
    std::string printed;
    world.system<Shell>().on_print = [&](std::string_view line) { printed = line; };
    ASSERT_EQ(error_of(engine->load()), "");
    EXPECT_THAT(printed, ::testing::MatchesRegex("fr.en.Partez.false"));
    EXPECT_EQ(locale(world), "fr-ca");
    EXPECT_EQ(pieces(world).size(), 6);
    EXPECT_EQ(localised(world, "%%loc:go"), "%loc:go");

    const World::Snapshot snapshot = world.snapshot();
    const std::uint64_t hash = world.hash();
    ASSERT_TRUE(set_locale(world, "EN"));
    EXPECT_NE(world.hash(), hash);
    engine->step(0);
    EXPECT_EQ(pieces(world).size(), 2);
    ASSERT_TRUE(world.restore(snapshot));
    EXPECT_EQ(world.hash(), hash);
    engine->step(0);
    EXPECT_EQ(pieces(world).size(), 6);

    for (const char* table : {"key,fr\ngo,Zou", "key,fr\ngo,\"never closed"}) {
        folder.write("locale.csv", table);
        for (int call = 0; call < 2; ++call) engine->reload_changes();
        engine->step(0);
        EXPECT_EQ(pieces(world).size(), 3);
    }
    ASSERT_EQ(engine->diagnostics().all().size(), 1);
    EXPECT_THAT(engine->diagnostics().all()[0].text(), HasSubstr("locale.csv:2:4: error"));
}

TEST(DebugMarks, LastAFrameOrTheirTimeAndAreNoPartOfTheState) {
    Game game;
    const std::uint64_t hash = game.world.hash();
    debug::line(game.world, Vec2{}, Vec2{9, 9});
    debug::box(game.world, Rect::around({}, {9, 9}), {.seconds = 1});
    EXPECT_EQ(game.world.hash(), hash);
    for (const std::size_t count : {5, 4, 0}) {
        game.step(0.5);
        EXPECT_EQ(pieces(game.world, Canvas::plane_debug).size(), count);
    }
    EXPECT_EQ(draw_list(game.world).canvas.items.size(), 0);
}

TEST(DebugMarks, AreProjectedAndCutAtTheNearPlane) {
    Game game("[Eye] [Camera3D] active = true perspective_fov_y_degrees = 90 perspective_near = 1 [/Camera3D] [/Eye]");
    game.world.system<Shell>().window.size = {400, 400};
    debug::line(game.world, Vec3{0.5f, 0, -10}, Vec3{0.5f, 0, 10});
    debug::line(game.world, Vec3{0, 0, 1}, Vec3{1, 1, 5});
    debug::line(game.world, Vec3{}, Vec3{std::numeric_limits<float>::quiet_NaN(), 0, -5});
    debug::text(game.world, Vec3{0, 0, 5}, "behind");
    game.step(0);
    EXPECT_THAT(extent(pieces(game.world, Canvas::screen_debug)), IsAt(9, 101, 1));
}

TEST(DebugMarks, ScriptsChooseTheWorldByThePoint) {
    for (const auto& [call, counts] :
         std::map<std::string, std::pair<std::size_t, std::size_t>>{{"line({0, 0}, {5, 5}, '#f00')", {1, 0}},
                                                                    {"rect({0, 0}, {5, 5})", {4, 0}},
                                                                    {"box({0, 0, -5}, {1, 1, 1})", {0, 12}},
                                                                    {"circle({0, 0}, 9)", {48, 0}},
                                                                    {"sphere({0, 0, -5}, 1, nil, 2)", {0, 144}},
                                                                    {"text({0, 0}, 'ab')", {4, 0}},
                                                                    {"screenText({5, 5}, 'a')", {0, 2}},
                                                                    {"circle({0, 0}, 9) Debug.clear()", {0, 0}}}) {
        Scripted game("Debug." + call);
        EXPECT_EQ(
            std::pair(pieces(game.world, Canvas::plane_debug).size(), pieces(game.world, Canvas::screen_debug).size()),
            counts)
            << call;
        EXPECT_THAT(game.problems(), IsEmpty()) << call;
    }
}

}  // namespace
}  // namespace osier::testing
