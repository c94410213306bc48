#include "osier/scene/saves.hpp"
#include "support/lua.hpp"
#include "support/scratch_folder.hpp"

namespace osier::testing {
namespace {

TEST(Saves, ReadBackAsTheyWereWritten) {
    expect_passes(R"(
        local state = { name = "Ива", raw = "\0\255", exact = 0.1 + 0.2, big = 1 << 53, off = false, empty = {},
                        at = Vector3(1, 2, 3), tint = Color(1, 0, 0), turn = Quaternion(), list = { 1, { 2 }, "3" },
                        sparse = { [1] = "a", [5] = "b", [0.5] = "c", ["5"] = "d" }, ["$vec2"] = { 1, 2 } }
        Save.write("slots/one", state)
        local read = Save.read("user://slots/one")
        same(read, state)
        assert(read.exact == state.exact and read.big == state.big and read.at == state.at and read.tint == state.tint)
        same(Save.read("absent"), nil) same(Save.read("absent", 5), 5) same(Save.read("absent", false), false)
        for text, bad in pairs({ ["'bad'"] = me, ["function"] = print, NaN = 0 / 0, ["holds itself"] = state }) do
            state.bad = bad
            raises(text, Save.write, "slots/one", state)
        end
        same(Save.read("slots/one").name, "Ива"))");
}

TEST(Saves, ADamagedOneIsAnErrorThatSaysWhy) {
    expect_passes(R"(
        for text, why in pairs({ [""] = "damaged", ["[1]"] = "not a save", ['{"osier_save": 2, "data": 1}'] = "version 2",
                                 ['{"osier_save": 1, "data": {"$vec3": [1]}}'] = "damaged",
                                 ['{"osier_save": 1, "data": {"$bytes": "zz"}}'] = "damaged" }) do
            Files.write("bad", text) raises(why, Save.read, "bad", {})
        end
        Save.write("whole", { a = { 1, "two", Vector2(3, 4) } })
        local whole = Files.read("whole"):gsub("%s+$", "")
        for size = 0, #whole - 1 do Files.write("cut", whole:sub(1, size)) raises("user://cut", Save.read, "cut") end)");
}

TEST(Saves, Version1StillOpens) {
    Files files;
    files.mount("res", folder_mount("tests/samples"));
    EXPECT_EQ(read_save(files, "res://save_v1.json").value_or(Value{}),
              Value(Map{{"name", "Ива"},
                        {"level", 3},
                        {"ratio", 0.1},
                        {"done", false},
                        {"items", List{"rope", Map{{"uses", 2}}}},
                        {"at", Vec3{1, 2.5f, -3}},
                        {"cursor", Vec2{4, 5}},
                        {"facing", Quat{0, 1, 0, 0}},
                        {"tint", Color{1, 0.5f, 0, 1}},
                        {"plane", Vec4{1, 2, 3, 4}},
                        {"raw", std::string("\0\xFF", 2)},
                        {"scores", Map{{"10", "ten", {}, true}, {"$cash", 5}}}}));
}

TEST(Json, IsPlainAndSaysWhereItIsWrong) {
    expect_passes(R"(
        same(JSON.encode({ b = { 1, 2.5, true }, a = Vector2(1, 2), c = 'é"' }), [[{"a":[1,2],"b":[1,2.5,true],"c":"é\""}]])
        same(JSON.decode([[ {"a": [1, null, "\u00e9"], "b": null} ]]), { a = { 1, nil, "é" } })
        same(JSON.decode("-1e3"), -1000) same(JSON.decode("null"), nil)
        raises("text:2:7", JSON.decode, '{\n "é": tru}')
        for _, bad in ipairs({ "", "[1,]", "{1: 2}", "[1] 2", "1 2", "1e999", "nul", '"\255"' }) do
            raises("JSON.decode: text:1:", JSON.decode, bad)
        end
        raises("damaged: a list or an object is not closed", JSON.decode, "{")
        raises("damaged: a value, comma, colon or bracket is missing", JSON.decode, '{"a" 1}')
        raises("damaged: a string is not closed", JSON.decode, '"a')
        raises("128 deep", JSON.decode, ("["):rep(100000) .. ("]"):rep(100000))
        raises("UTF-8", JSON.encode, "\255"))");
}

TEST(UserFiles, AreReadListedAndRemovedOnlyInsideTheirFolder) {
    const ScratchFolder folder;
    folder.write("outside.txt", "kept");
    folder.write("res/main.scn", R"([A] script = "a.lua" [/A])");
    folder.write("res/a.lua", std::string(lua_checks) + R"(
        same(Files.list(), {})
        Files.write("b/deep/x.bin", "\0\1") Files.write("ba.txt", "") Files.write("a.txt", "one")
        same(Files.read("b/deep/x.bin"), "\0\1") same(Files.list("b"), { "user://b/deep/x.bin" })
        same({ Files.exists("ba.txt"), Files.exists("b"), Files.exists("res://a.lua") }, { true, false, true })
        same({ Files.remove("a.txt"), Files.remove("a.txt"), Files.read("a.txt") }, { true, false })
        same(Files.list(), { "user://b/deep/x.bin", "user://ba.txt" })
        raises("Files.write", Files.write, "res://a.lua", "") raises("Files.remove", Files.remove, "res://a.lua")
        for _, path in ipairs({ "../outside.txt", "user://b/../../outside.txt", "res://../outside.txt", "link/outside.txt" }) do
            raises("Files.read", Files.read, path) raises("Files.write", Files.write, path, "lost")
            raises("Files.remove", Files.remove, path) same(Files.exists(path), false)
        end
        Files.write("done", ""))");
    std::filesystem::create_directory(folder / "user");
    std::filesystem::create_directory_symlink(folder / "", folder / "user/link");
    const auto engine =
        Engine::open(ProjectPlace::of(folder / "res").value(), {.threads = 1, .user_folder = folder / "user"}).value();
    ASSERT_TRUE(engine->load("res://main.scn"));
    for (const Diagnostic& problem : engine->diagnostics().all()) ADD_FAILURE() << problem.text();
    EXPECT_TRUE(std::filesystem::exists(folder / "user/done"));
    EXPECT_EQ(os::read_file(folder / "outside.txt").value_or(""), "kept");
}

}  // namespace
}  // namespace osier::testing
