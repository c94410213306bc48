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

}  // namespace osier::testing
