#pragma once

#include "osier/core/os.hpp"
#include "support/game.hpp"
#include "support/sound.hpp"

namespace osier::testing {

/// A game whose scripts are in any language. What they print is kept.
struct Polyglot : Game {
    /// Each of `scripts` gets a Node3D, from `A`. `nodes` is more of the scene.
    Polyglot(const std::vector<std::string>& scripts, FileMap files, std::string_view nodes = "",
             ProjectSettings settings = {})
        : Game("", with_scene(scripts, nodes, std::move(files)), {.threads = 1}, std::move(settings)) {
        engine.assets().files().mount("user", memory_mount({}));
        world.system<Shell>().on_print = [this](std::string_view line) { lines_.emplace_back(line); };
        engine.watch();
        loaded = engine.load("res://main.scn");
    }

    /// The lines printed since this was last called.
    [[nodiscard]] std::vector<std::string> printed() { return std::exchange(lines_, {}); }

    /// Saves a file, and lets the game see that.
    void save(std::string_view path, std::string_view text) {
        engine.assets().files().write(path, text).value();
        for (int look = 0; look < 2; ++look) engine.reload_changes();
    }

private:
    static FileMap with_scene(const std::vector<std::string>& scripts, std::string_view nodes, FileMap files) {
        std::string scene;
        for (char name = 'A'; const std::string& script : scripts)
            scene +=
                formatted("[{0}] script = \"{1}\" script_vars = {{ speed = 1.5 }} [Node3D/] [/{0}]\n", name++, script);
        files.emplace("main.scn", scene + std::string(nodes));
        return files;
    }

    std::vector<std::string> lines_;
};

inline std::string scenario_file(const std::string& name) {
    return os::read_file("tests/languages/scenario/" + name).value();
}

/// Plays one file of tests/languages/scenario, and compares what it prints with the trace.
inline void expect_the_scenario_from(const std::string& name) {
    Polyglot game(
        {name},
        {{name, scenario_file(name)},
         {"scenario.js", scenario_file("scenario.js")},  // The page has it as a script.
         {"friend.lua", R"(function double(x) return 2 * x end
                        function Start()
                          Events.on("bye", function(...) print("bye", ...) end)
                          Timer.after(0.25, function() Events.emit("hello", { "Lua", 3 }) Events.emit("hello", { "again", 4 }) end)
                        end)"},
         {"beep.wav", wav_file(tone(440, 4800))},
         {"ring.panim", clip("B = Node3D", {{"0", "@B { position = (0, 0, 0) }"},
                                            {"6", "@B { position = (0, 7, 0) }\nemit_signal = { name = \"ding\" }"}})}},
        R"([Friend] script = "friend.lua" [Node/] [/Friend] [Cart] [Node3D/] [/Cart] [Bell] [Node3D/] [/Bell]
                     [Lamp] [Node3D/] [/Lamp] [Eye] [Camera3D] active = true [/Camera3D] [/Eye]
                     [Floor] [StaticBody3D/] [/Floor] [Slab] parent = @Floor [CollisionShape3D/] [/Slab])");
    game.step(0.25, 6);
    game.engine.stop();
    EXPECT_THAT(game.problems(), IsEmpty());
    std::string trace;
    for (const std::string& line : game.printed()) trace += line + '\n';
    EXPECT_EQ(trace, scenario_file("trace.txt"));
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

/// What every language must do. On starting, `source` adds 1 to a static that begins at 0, prints "old" and that
/// number, and starts a timer that prints "timer" each second. Its `twice` doubles a number. It has the word BODY on a
/// line of its own in `Update`, for which `raise` is a statement that fails, and `nonsense` one that does not compile.
inline void expect_the_life_of_a_script(const std::string& file, const std::string& source, std::string_view nothing,
                                        std::string_view raise, std::string_view nonsense) {
    const std::string sound = replaced(source, "BODY", nothing);
    const auto line = std::ranges::count(source.substr(0, source.find("BODY")), '\n') + 1;
    const auto is_at_body = AllOf(HasSubstr(formatted("{}:{}:", file, line)), HasSubstr("error"));

    Polyglot game({file, file}, {{file, sound}});
    EXPECT_THAT(game.problems(), IsEmpty());
    EXPECT_THAT(game.printed(), ElementsAre("old\t1", "old\t1"));
    EXPECT_EQ(game.world.script_runner()->call(game["A"], "twice", std::array{Value(21)}).value_or(List()), List{42});
    EXPECT_THAT(error_of(game.world.script_runner()->call(game["A"], "thrice", {})), HasSubstr("no function"));

    game.save(file, replaced(source, "BODY", nonsense));
    EXPECT_THAT(game.problems(), Contains(is_at_body));
    game.step(1);
    EXPECT_THAT(game.printed(), ElementsAre("timer", "timer")) << "the old version goes on";

    game.save(file, replaced(sound, "old", "new"));
    game.world.destroy(game["B"]);
    game.step(1);
    EXPECT_THAT(game.printed(), ElementsAre("new\t1", "new\t1", "timer"));

    std::string saved_elsewhere = "\xEF\xBB\xBF";
    for (const char byte : replaced(source, "BODY", raise))
        saved_elsewhere += byte == '\n' ? "\r\n" : std::string{byte};
    const std::string odd_path = "моя папка $(x)/" + file;
    Polyglot failing({odd_path, file}, {{odd_path, saved_elsewhere}, {file, sound}});
    failing.step(0.5, 2);
    EXPECT_THAT(failing.problems(), ElementsAre(AllOf(is_at_body, HasSubstr(odd_path))));
    EXPECT_THAT(failing.printed(), ElementsAre("old\t1", "old\t1", "timer")) << "only the script that failed stops";

    // It is the same text once read, so what was compiled above serves.
    std::string utf16 = "\xFF\xFE";
    for (const char byte : saved_elsewhere.substr(3)) utf16 += {byte, '\0'};
    Polyglot wide({odd_path}, {{odd_path, utf16}});
    wide.step(0.5, 2);
    EXPECT_THAT(wide.problems(), ElementsAre(AllOf(is_at_body, HasSubstr(odd_path))));
    EXPECT_THAT(wide.printed(), ElementsAre("old\t1"));
}

/// For the languages that have limits. Each source's `Update` runs away on its first line, catching what is raised.
inline void expect_to_be_stopped(const std::string& file, const std::string& endless, const std::string& greedy) {
    for (const bool is_greedy : {false, true}) {
        ProjectSettings settings;
        settings.limits.script_seconds = is_greedy ? 60 : 0.05;
        settings.limits.script_bytes = 16 << 20;
        Polyglot game({file, "b.lua"},
                      {{file, is_greedy ? greedy : endless}, {"b.lua", "function Update() print('b') end"}}, "",
                      settings);
        game.step(1, 2);
        EXPECT_THAT(game.problems(),
                    ElementsAre(AllOf(HasSubstr(file + ":1:"),
                                      HasSubstr(is_greedy ? "max_script_heap_mib" : "max_script_seconds"))));
        EXPECT_THAT(game.printed(), ElementsAre("b", "b"));
    }
}

}  // namespace osier::testing
